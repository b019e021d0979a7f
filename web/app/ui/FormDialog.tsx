import { Button, Dialog, DialogBody, DialogFooter, type Intent } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { Failure } from "./Failure.tsx";
import { useSubmission } from "./form.ts";
import { SubmitButton } from "./SubmitButton.tsx";
import { useCommonText } from "./text.ts";

export interface FormDialogProps {
  title: string;
  /** The dialog closes when it succeeds. What it throws is shown, and nothing typed is lost. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  /** The `check` of the dialog's `useForm`. */
  check?: () => boolean;
  /** What the user is to confirm has not arrived yet, so the button waits too. */
  isLoading?: boolean;
  submitText?: string;
  intent?: Intent;
  width?: number;
  children: ReactNode;
}

/** Open for as long as it is rendered. Enter submits and Escape cancels. */
export function FormDialog(props: FormDialogProps): ReactElement {
  const { title, onClose, isLoading = false, submitText, intent = "primary", width = 480 } = props;
  const t = useCommonText();
  const check = (): boolean => (props.check?.() ?? true) && !isLoading;
  const { pending, failure, onSubmit } = useSubmission(() => props.onSubmit().then(onClose), check);
  return (
    <Dialog
      isOpen
      title={title}
      style={{ width, maxWidth: "calc(100vw - 16px)" }}
      isCloseButtonShown={false}
      canOutsideClickClose={false}
      canEscapeKeyClose={!pending}
      onClose={onClose}
    >
      <form noValidate onSubmit={onSubmit}>
        <DialogBody>{props.children}</DialogBody>
        <DialogFooter
          actions={
            <>
              <Button text={t("cancel")} disabled={pending} onClick={onClose} />
              <SubmitButton intent={intent} text={submitText ?? t("save")} pending={pending || isLoading} />
            </>
          }
        >
          <Failure message={failure} />
        </DialogFooter>
      </form>
    </Dialog>
  );
}

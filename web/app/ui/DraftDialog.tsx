import type { ReactElement } from "react";
import { type DraftForm, DraftNotice } from "./draft-form.tsx";
import { FormDialog, type FormDialogProps } from "./FormDialog.tsx";

interface DraftDialogProps extends Omit<FormDialogProps, "check"> {
  form: Pick<DraftForm<object>, "check" | "end" | "restart" | "restoredAt">;
}

/** A `FormDialog` whose form is kept as a draft. Saving or cancelling it ends the draft. */
export function DraftDialog({ form, onClose, children, ...dialog }: DraftDialogProps): ReactElement {
  function close(): void {
    form.end();
    onClose();
  }
  return (
    <FormDialog {...dialog} check={form.check} onClose={close}>
      <DraftNotice form={form} />
      {children}
    </FormDialog>
  );
}

import { TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useAnswerText } from "./text.ts";

interface ReplyDialogProps {
  title: string;
  /** Who will read it. */
  name: string;
  help?: string;
  onSend: (reply: string) => Promise<unknown>;
  onClose: () => void;
}

export function ReplyDialog({ title, name, help, onSend, onClose }: ReplyDialogProps): ReactElement {
  const t = useAnswerText();
  const [reply, setReply] = useState("");
  return (
    <FormDialog title={title} submitText={t("send")} onSubmit={() => onSend(reply)} onClose={onClose}>
      <Field label={t("reply", { name })} help={help}>
        <TextArea
          autoFocus
          fill
          rows={3}
          maxLength={500}
          value={reply}
          onChange={({ target }) => setReply(target.value)}
        />
      </Field>
    </FormDialog>
  );
}

import type { ReactElement } from "react";
import { type Attachment, listAttachments, markAttachment, type OwnerKind } from "../../common/attachments/api.ts";
import { call, messageOf } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { Failure } from "../ui/Failure.tsx";
import { showError } from "../ui/feedback.tsx";
import { AddFiles } from "./AddFiles.tsx";
import { AttachmentList } from "./AttachmentList.tsx";
import { useAttachmentText } from "./text.ts";

interface AttachmentPickerProps {
  /** Uploads that have no owner yet. They fit into a draft, with the schema `z.array(attachment)`. */
  value: readonly Attachment[];
  onChange: (files: Attachment[]) => void;
  /** The record that is being edited. What it has already is listed first. */
  record?: { owner: OwnerKind; ownerId: number };
}

/** For a form. It sends the files' ids with the record that it saves. */
export function AttachmentPicker({ value, onChange, record }: AttachmentPickerProps): ReactElement {
  const t = useAttachmentText();
  const query = useCall(listAttachments, record ?? { owner: "asset", ownerId: 0 }, { enabled: record !== undefined });
  const attached = query.data?.attachments ?? [];

  function mark({ id }: Attachment, showsPrices: boolean): void {
    const marked = value.map((file) => (file.id === id ? { ...file, showsPrices } : file));
    call(markAttachment, { id, showsPrices }).then(() => onChange(marked), showError);
  }
  return (
    <div className="stack">
      <AttachmentList files={attached} reach={record} />
      {attached.length > 0 && <small className="muted">{t("changedOnPage")}</small>}
      {query.isError && <Failure message={messageOf(query.error)} />}
      <AttachmentList
        files={value}
        onRemove={(removed) => onChange(value.filter(({ id }) => id !== removed.id))}
        onMark={mark}
      />
      <AddFiles count={attached.length + value.length} onUploaded={(file) => onChange([...value, file])} />
    </div>
  );
}

import { Button, InputGroup } from "@blueprintjs/core";
import { Camera } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState } from "react";
import { attachmentErrors } from "../../../common/attachments/api.ts";
import { MAX_NOTE_LENGTH } from "../../../common/inventory/notes.ts";
import { LIMITS } from "../../../common/limits.ts";
import { shrinkPhoto } from "../../attachments/shrink-photo.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { HiddenPhotoInput } from "../../ui/HiddenFileInput.tsx";
import { useObjectUrl } from "../../ui/object-url.ts";
import type { OrderCopy } from "./copy.ts";
import { useGunInDialog } from "./gun-in-dialog.ts";
import type { KeptScan } from "./store.ts";
import { useText } from "./text.ts";

interface NoteDialogProps {
  scan: KeptScan;
  copy: OrderCopy;
  onNote: (text: string, photo: File | undefined) => Promise<void>;
  onCode: (text: string) => void;
  onClose: () => void;
}

export function NoteDialog({ scan, copy, onNote, onCode, onClose }: NoteDialogProps): ReactElement {
  const t = useText();
  const [text, setText] = useState("");
  const [taken, setTaken] = useState<File>();
  const photoInput = useRef<HTMLInputElement>(null);
  const photoUrl = useObjectUrl(taken);
  useGunInDialog(copy, onCode);

  // What the server would refuse is refused now, while the counter still stands before the asset.
  async function submit(): Promise<void> {
    const words = text.replace(/\p{Cc}/gu, " ").trim();
    if (words === "" && !taken) throw new Error(t("emptyNote"));
    const photo = taken && (await shrinkPhoto(taken, `${scan.code.slice(0, 64).replace(/[\\/]/g, "_")}.jpg`));
    if (photo?.size === 0) throw attachmentErrors.attachmentEmpty({ name: photo.name });
    if (photo && photo.size > LIMITS.attachmentBytes) throw attachmentErrors.attachmentTooLarge();
    await onNote(words, photo);
  }

  return (
    <FormDialog title={`${t("addNote")} · ${scan.code}`} onSubmit={submit} onClose={onClose}>
      <Field label={t("note")}>
        <InputGroup autoFocus size="large" maxLength={MAX_NOTE_LENGTH} value={text} onValueChange={setText} />
      </Field>
      <div className="stack">
        {photoUrl && <img className="count-note-photo" src={photoUrl} alt={t("notePhoto")} />}
        <Button
          size="large"
          icon={<Camera />}
          text={t(taken ? "retakePhoto" : "takePhoto")}
          onClick={() => photoInput.current?.click()}
        />
      </div>
      <HiddenPhotoInput ref={photoInput} onPhoto={setTaken} />
    </FormDialog>
  );
}

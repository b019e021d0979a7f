import { Button, TextArea } from "@blueprintjs/core";
import { Camera, Cross } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState } from "react";
import { LIMITS } from "../../common/limits.ts";
import type { MyAsset } from "../../common/my/assets.ts";
import { reportFault, uploadFaultPhoto } from "../../common/my/faults.ts";
import { shrinkPhoto } from "../attachments/shrink-photo.ts";
import { write } from "../core/queries.ts";
import { newRequestKey } from "../core/request-keys.ts";
import { showWarning } from "../core/toasts.tsx";
import { upload } from "../core/upload.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { showSuccess } from "../ui/feedback.tsx";
import { useForm } from "../ui/form.ts";
import { useObjectUrl } from "../ui/object-url.ts";
import { useMyText } from "./text.ts";

interface Photo {
  readonly number: number;
  readonly file: File;
}

function Thumbnail({ file, onRemove }: { file: File; onRemove: () => void }): ReactElement {
  const t = useMyText();
  return (
    <span className="my-photo">
      <img src={useObjectUrl(file)} alt={file.name} />
      <Button size="small" icon={<Cross />} aria-label={t("removePhoto", { name: file.name })} onClick={onRemove} />
    </span>
  );
}

export default function FaultDialog({ asset, onClose }: { asset: MyAsset; onClose: () => void }): ReactElement {
  const t = useMyText();
  const form = useForm({ text: "" }, ({ text }) => ({ text: text.trim() === "" && t("required") }));
  const [photos, setPhotos] = useState<Photo[]>([]);
  const [key] = useState(newRequestKey);
  const input = useRef<HTMLInputElement>(null);
  const lastNumber = useRef(0);
  // After a failure on a weak signal, the photos that did arrive are not sent again.
  const uploadedIds = useRef(new Map<Photo, number>());

  function addPhotos(field: HTMLInputElement): void {
    const added = [...(field.files ?? [])].map((file) => ({ number: ++lastNumber.current, file }));
    const all = [...photos, ...added];
    const limit = LIMITS.faultPhotos;
    setPhotos(all.slice(0, limit));
    if (all.length > limit) showWarning(t("photosLeftOut", { limit, count: all.length - limit }));
    field.value = "";
  }

  async function idOf(photo: Photo): Promise<number> {
    const known = uploadedIds.current.get(photo);
    if (known !== undefined) return known;
    const { id } = await upload(
      uploadFaultPhoto,
      await shrinkPhoto(photo.file, t("photoName", { number: photo.number })),
    );
    uploadedIds.current.set(photo, id);
    return id;
  }

  async function send(): Promise<void> {
    const photoIds: number[] = [];
    for (const photo of photos) photoIds.push(await idOf(photo));
    await write(reportFault, { assetId: asset.id, text: form.values.text, photoIds }, key);
    showSuccess(t("reported"));
  }

  return (
    <FormDialog
      title={t("faultOf", { name: asset.name })}
      submitText={t("send")}
      check={form.check}
      onSubmit={send}
      onClose={onClose}
    >
      <Field required label={t("faultText")} error={form.errors.text}>
        <TextArea autoFocus fill rows={4} maxLength={1000} {...form.bind("text")} />
      </Field>
      <input ref={input} hidden multiple type="file" accept="image/*" onChange={({ target }) => addPhotos(target)} />
      <div className="row">
        {photos.map((photo) => (
          <Thumbnail
            key={photo.number}
            file={photo.file}
            onRemove={() => setPhotos(photos.filter((each) => each !== photo))}
          />
        ))}
        {photos.length < LIMITS.faultPhotos && (
          <Button icon={<Camera />} text={t("addPhoto")} onClick={() => input.current?.click()} />
        )}
      </div>
    </FormDialog>
  );
}

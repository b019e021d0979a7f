import { HiddenFileInput, HiddenPhotoInput } from "../ui/HiddenFileInput.tsx";
import "./attachments.css";
import { Button, ProgressBar } from "@blueprintjs/core";
import { Camera, Paperclip } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { type Attachment, attachmentErrors, uploadAttachment } from "../../common/attachments/api.ts";
import { LIMITS, sizeText } from "../../common/limits.ts";
import { messageOf } from "../core/api.ts";
import { formatMoment } from "../core/format.ts";
import { upload } from "../core/upload.ts";
import { Failure } from "../ui/Failure.tsx";
import { useCommonText } from "../ui/text.ts";
import { shrinkPhoto } from "./shrink-photo.ts";
import { useAttachmentText } from "./text.ts";

interface AddFilesProps {
  /** How many the owner has. */
  count: number;
  /** Called for each file in turn. What it throws is shown. */
  onUploaded: (file: Attachment) => unknown;
}

/** The buttons that upload files and photos, one after another. A form around them is not sent meanwhile. */
export function AddFiles({ count, onUploaded }: AddFilesProps): ReactElement {
  const t = useAttachmentText();
  const common = useCommonText();
  const fileInput = useRef<HTMLInputElement>(null);
  const cameraInput = useRef<HTMLInputElement>(null);
  const [running, setRunning] = useState<{ name: string; share: number; stop: AbortController }>();
  const [failures, setFailures] = useState<string[]>([]);
  // An upload outlasts the render in which it began.
  const latest = useRef(onUploaded);
  useEffect(() => {
    latest.current = onUploaded;
  });

  const isRunning = running !== undefined;
  useEffect(() => {
    const form = fileInput.current?.form;
    if (!isRunning || !form) return;
    function holdBack(event: Event): void {
      event.preventDefault();
      event.stopPropagation();
      setFailures([t("stillUploading")]);
    }
    form.addEventListener("submit", holdBack);
    return () => form.removeEventListener("submit", holdBack);
  }, [isRunning, t]);

  async function send(files: readonly File[]): Promise<void> {
    const stop = new AbortController();
    const failed: string[] = [];
    let room = LIMITS.attachments - count;
    setFailures([]);
    for (const file of files) {
      const onProgress = (share: number): void => setRunning({ name: file.name, share, stop });
      try {
        if (room <= 0) throw attachmentErrors.tooManyAttachments();
        if (file.size > LIMITS.attachmentBytes) throw attachmentErrors.attachmentTooLarge();
        onProgress(0);
        const uploaded = await upload(uploadAttachment, file, { signal: stop.signal, onProgress });
        await latest.current(uploaded);
        room -= 1;
      } catch (error) {
        if (stop.signal.aborted) break;
        failed.push(t("failed", { name: file.name, reason: messageOf(error) }));
      }
    }
    setFailures(failed);
    setRunning(undefined);
  }

  async function sendPhoto(photo: File): Promise<void> {
    const name = t("photoName", { time: formatMoment(Date.now()).replace(":", "") });
    await send([await shrinkPhoto(photo, name)]);
  }

  return (
    <>
      <HiddenFileInput ref={fileInput} multiple data-files onFiles={send} />
      <HiddenPhotoInput ref={cameraInput} onPhoto={sendPhoto} />
      {running ? (
        <div className="row" role="status">
          <span className="attachment-name">{t("uploading", { name: running.name })}</span>
          <ProgressBar className="attachment-progress" value={running.share} aria-label={running.name} />
          <Button variant="minimal" text={common("cancel")} onClick={() => running.stop.abort()} />
        </div>
      ) : (
        <div className="row">
          <Button icon={<Paperclip />} text={t("addFiles")} onClick={() => fileInput.current?.click()} />
          <Button
            className="attachment-camera"
            icon={<Camera />}
            text={t("takePhoto")}
            onClick={() => cameraInput.current?.click()}
          />
          {count === 0 && <small className="muted">{t("hint", { limit: sizeText(LIMITS.attachmentBytes) })}</small>}
        </div>
      )}
      {failures.map((failure) => (
        <Failure key={failure} message={failure} />
      ))}
    </>
  );
}

import { HiddenFileInput } from "../ui/HiddenFileInput.tsx";
import "./import.css";
import { Button, ProgressBar } from "@blueprintjs/core";
import { Download, Upload } from "@blueprintjs/icons";
import { type DragEvent, type ReactElement, useEffect, useRef, useState } from "react";
import type { UploadedFile } from "../../common/files/api.ts";
import { importLimit, importTemplate, uploadSheet } from "../../common/import/api.ts";
import { IMPORT_SUFFIXES, importErrors, isImportable } from "../../common/import/errors.ts";
import { TEMPLATE_NAMES, type TemplateKind } from "../../common/import/file-names.ts";
import { MEGABYTE } from "../../common/limits.ts";
import { call, messageOf } from "../core/api.ts";
import { download } from "../core/files.ts";
import { useLookup } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { upload } from "../core/upload.ts";
import { Failure } from "../ui/Failure.tsx";
import { useCommonText } from "../ui/text.ts";
import { useText } from "./text.ts";

interface Props {
  kind: TemplateKind;
  /** Called once the server has the file. What it throws is shown. */
  onFile: (uploaded: UploadedFile, content: Blob) => Promise<void>;
}

export function FileDrop({ kind, onFile }: Props): ReactElement {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const input = useRef<HTMLInputElement>(null);
  const limit = useLookup(importLimit, {});
  const [isOver, setOver] = useState(false);
  const [isReading, setReading] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  /** From 0 to 1, while the file is being sent. */
  const [progress, setProgress] = useState<number>();
  const sending = useRef<AbortController>(undefined);
  useEffect(() => () => sending.current?.abort(), []);

  async function take([file, ...others]: File[]): Promise<void> {
    if (!file || isReading) return;
    setFailure(undefined);
    setReading(true);
    sending.current = new AbortController();
    const { signal } = sending.current;
    try {
      if (others.length > 0 || !isImportable(file.name)) throw importErrors.importWrongType();
      const { megabytes } = await call(importLimit, {});
      if (file.size > megabytes * MEGABYTE) throw importErrors.importTooLarge({ limit: megabytes });
      // A copy, since the user may save over the file while the page is open.
      const content = new File([await file.arrayBuffer()], file.name);
      setProgress(0);
      const uploaded = await upload(uploadSheet, content, { signal, onProgress: setProgress });
      setProgress(undefined);
      await onFile(uploaded, content);
    } catch (error) {
      if (!signal.aborted) setFailure(error);
    }
    setProgress(undefined);
    setReading(false);
  }
  const saveTemplate = (): Promise<void> =>
    call(importTemplate, { kind }).then((file) => download(file, `${TEMPLATE_NAMES[kind][language]}.xlsx`), setFailure);
  const drag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void take([...event.dataTransfer.files]);
  };

  return (
    <>
      <fieldset
        className={`import-drop ${isOver ? "over" : ""}`}
        aria-label={t("dropHere")}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <strong>{t("dropHere")}</strong>
        <span className="muted">{t("dropHint", { megabytes: limit.data?.megabytes ?? "…" })}</span>
        <div className="row">
          <Button
            intent="primary"
            icon={<Upload />}
            text={t("upload")}
            aria-label={t("upload")}
            loading={isReading}
            onClick={() => input.current?.click()}
          />
          <Button icon={<Download />} text={t("template")} onClick={() => void saveTemplate()} />
        </div>
        {progress !== undefined && (
          <div className="row import-sending">
            <ProgressBar aria-label={t("sending")} intent="primary" stripes={false} value={progress} />
            <Button variant="minimal" text={common("cancel")} onClick={() => sending.current?.abort()} />
          </div>
        )}
        <HiddenFileInput ref={input} accept={IMPORT_SUFFIXES.map((suffix) => `.${suffix}`).join()} onFiles={take} />
      </fieldset>
      <Failure message={failure ? messageOf(failure) : ""} />
    </>
  );
}

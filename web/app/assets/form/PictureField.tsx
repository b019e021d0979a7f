import { Button } from "@blueprintjs/core";
import { Media } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState } from "react";
import type { Asset } from "../../../common/assets/query.ts";
import { MEGABYTE } from "../../../common/limits.ts";
import { showError } from "../../ui/feedback.tsx";
import { HiddenFileInput } from "../../ui/HiddenFileInput.tsx";
import { Picture } from "../Picture.tsx";
import { useFieldText } from "../text.ts";
import { CropDialog } from "./CropDialog.tsx";
import { useFormText } from "./text.ts";

/** The crop shrinks a photo to what the server takes. This limit only spares the browser. */
const MAX_MEGABYTES = 50;

interface PictureFieldProps {
  /** As it is stored. */
  asset?: Asset;
  value: number | null;
  /** Shows a picture that the asset does not have yet. */
  preview: string;
  onChange: (id: number | null, preview: string) => void;
}

export function PictureField({ asset, value, preview, onChange }: PictureFieldProps): ReactElement {
  const t = useFormText();
  const field = useFieldText();
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<File>();

  function choose(file: File): void {
    if (file.size > MAX_MEGABYTES * MEGABYTE) showError(t("pictureTooLarge", { megabytes: MAX_MEGABYTES }));
    else setChosen(file);
  }
  return (
    <div className="stack">
      {preview && <img className="asset-picture" src={preview} alt={field("pictureId")} />}
      {value !== null && value === asset?.picture && <Picture asset={asset} />}
      <HiddenFileInput
        ref={input}
        accept="image/jpeg,image/png,image/webp,image/gif"
        onFiles={([file]) => choose(file)}
      />
      <div className="row">
        <Button icon={<Media />} text={t("choosePicture")} onClick={() => input.current?.click()} />
        {value !== null && <Button variant="minimal" text={t("removePicture")} onClick={() => onChange(null, "")} />}
      </div>
      <small className="muted">{t("pictureHint", { megabytes: MAX_MEGABYTES })}</small>
      {chosen && <CropDialog file={chosen} onClose={() => setChosen(undefined)} onUploaded={onChange} />}
    </div>
  );
}

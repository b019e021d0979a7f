import { Button } from "@blueprintjs/core";
import { Media } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState } from "react";
import type { Asset } from "../../../common/assets/query.ts";
import { assetErrors, MAX_PICTURE_BYTES } from "../../../common/assets/rules.ts";
import { showError } from "../../ui/feedback.tsx";
import { Picture, useObjectUrl } from "../Picture.tsx";
import { useFieldText } from "../text.ts";
import { CropDialog } from "./CropDialog.tsx";
import { useFormText } from "./text.ts";

interface PictureFieldProps {
  /** As it is stored. */
  asset?: Asset;
  value: number | null;
  onChange: (id: number | null) => void;
}

export function PictureField({ asset, value, onChange }: PictureFieldProps): ReactElement {
  const t = useFormText();
  const field = useFieldText();
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<File>();
  const [uploaded, setUploaded] = useState<Blob>();
  const url = useObjectUrl(uploaded);

  function choose(target: HTMLInputElement): void {
    const file = target.files?.[0];
    // Lets the same file be chosen again.
    target.value = "";
    if (file && file.size > MAX_PICTURE_BYTES) showError(assetErrors.pictureTooLarge());
    else setChosen(file);
  }
  return (
    <div className="stack">
      {value !== null && url && <img className="asset-picture" src={url} alt={field("pictureId")} />}
      {value !== null && !uploaded && asset && <Picture asset={asset} />}
      <input
        ref={input}
        hidden
        type="file"
        accept="image/jpeg,image/png,image/webp,image/gif"
        onChange={({ target }) => choose(target)}
      />
      <div className="row">
        <Button icon={<Media />} text={t("choosePicture")} onClick={() => input.current?.click()} />
        {value !== null && <Button variant="minimal" text={t("removePicture")} onClick={() => onChange(null)} />}
      </div>
      <small className="muted">{t("pictureHint")}</small>
      {chosen && (
        <CropDialog
          file={chosen}
          onClose={() => setChosen(undefined)}
          onUploaded={(id, picture) => {
            setUploaded(picture);
            onChange(id);
          }}
        />
      )}
    </div>
  );
}

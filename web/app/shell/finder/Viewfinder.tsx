import { Button } from "@blueprintjs/core";
import { Camera as CameraIcon } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState } from "react";
import { messageOf } from "../../core/api.ts";
import { Camera, hasCamera } from "../../inventory/counting/Camera.tsx";
import { readPhoto } from "../../inventory/counting/decoder.ts";
import { useText as useCountingText } from "../../inventory/counting/text.ts";
import { Failure } from "../../ui/Failure.tsx";
import { HiddenPhotoInput } from "../../ui/HiddenFileInput.tsx";
import { useFinderText } from "./text.ts";

/** Reads a label with the camera. Where the browser offers none, as at an office's plain http, it reads a photo. */
export default function Viewfinder({ onCode }: { onCode: (code: string) => void }): ReactElement {
  const t = useFinderText();
  const counting = useCountingText();
  const photoInput = useRef<HTMLInputElement>(null);
  const [isFilming, setFilming] = useState(hasCamera);
  const [isReading, setReading] = useState(false);
  const [failure, setFailure] = useState("");
  const [choices, setChoices] = useState<readonly string[]>([]);

  function take(codes: readonly string[]): void {
    const [first, second] = codes;
    setChoices(second === undefined ? [] : codes);
    if (first !== undefined && second === undefined) onCode(first);
  }

  async function read(photo: File): Promise<void> {
    setFailure("");
    setReading(true);
    try {
      const codes = await readPhoto(photo);
      if (codes?.length) take(codes);
      else setFailure(counting(codes ? "nothingInPhoto" : "badPhoto"));
    } catch (error) {
      setFailure(messageOf(error));
    } finally {
      setReading(false);
    }
  }

  function onCameraFailure(message: string): void {
    setFilming(false);
    setFailure(message);
  }

  return (
    <div className="stack viewfinder">
      {isFilming ? (
        <Camera onCodes={take} onFailure={onCameraFailure} />
      ) : (
        <Button
          size="large"
          intent="primary"
          icon={<CameraIcon />}
          text={t("photo")}
          loading={isReading}
          onClick={() => photoInput.current?.click()}
        />
      )}
      <HiddenPhotoInput ref={photoInput} onPhoto={read} />
      {!hasCamera() && (
        <div className="muted">
          {t("needsHttps")}{" "}
          <a href="/trust" target="_blank" rel="noopener">
            {t("howTo")}
          </a>
        </div>
      )}
      <Failure message={failure} />
      {choices.length > 0 && (
        <div className="row">
          {t("severalCodes")}
          {choices.map((code) => (
            <Button key={code} text={code} onClick={() => onCode(code)} />
          ))}
        </div>
      )}
    </div>
  );
}

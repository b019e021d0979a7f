import { Button, Callout, type Intent } from "@blueprintjs/core";
import { Camera as CameraIcon } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from "react";
import { useSearchParams } from "react-router-dom";
import { type OwnScanAnswer, scanOwn } from "../../common/my/count.ts";
import { messageOf } from "../core/api.ts";
import { write } from "../core/queries.ts";
import { Camera, hasCamera } from "../inventory/counting/Camera.tsx";
import { readPhoto } from "../inventory/counting/decoder.ts";
import { signal } from "../inventory/counting/signal.ts";
import { useText as useCountText } from "../inventory/counting/text.ts";
import { Failure } from "../ui/Failure.tsx";
import { useMyText } from "./text.ts";

const INTENTS: Record<OwnScanAnswer["outcome"], Intent> = { found: "success", already: "none", notAsked: "warning" };

/** There is no field for a code: she could copy that from her list, without having the asset before her. */
export function OwnScanner({ isDone }: { isDone: boolean }): ReactElement {
  const t = useMyText();
  const words = useCountText();
  const [params, setParams] = useSearchParams();
  const [answers, setAnswers] = useState<OwnScanAnswer[]>([]);
  const [failure, setFailure] = useState("");
  const [isFilming, setFilming] = useState(false);
  const [isReading, setReading] = useState(false);
  const photoInput = useRef<HTMLInputElement>(null);

  function fail(message: string): void {
    setAnswers([]);
    setFailure(message);
  }

  async function send(texts: string[]): Promise<void> {
    try {
      const all = await write(scanOwn, { texts });
      // A maker's barcode beside her label is no mistake of hers.
      const known = all.filter(({ outcome }) => outcome !== "notAsked");
      setFailure("");
      setAnswers(known.length > 0 ? known : all.slice(0, 1));
      if (known.length === 0) signal("unknown");
      else signal(known.some(({ outcome }) => outcome === "found") ? "found" : "already");
    } catch (error) {
      fail(messageOf(error));
    }
  }

  async function readFrom(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    setReading(true);
    const texts = await readPhoto(file).finally(() => setReading(false));
    if (texts?.length) await send(texts);
    else fail(words(texts ? "nothingInPhoto" : "badPhoto"));
  }

  // The phone's own camera app has read a label, and opened its link.
  const label = params.get("label");
  const sendLabel = useEffectEvent((path: string) => {
    setParams({}, { replace: true });
    void send([origin + path]);
  });
  useEffect(() => {
    if (label) sendLabel(label);
  }, [label]);

  function stopFilming(message: string): void {
    setFilming(false);
    fail(message);
  }

  return (
    <>
      {isFilming && !isDone && <Camera onCodes={send} onFailure={stopFilming} />}
      {!isDone && (
        <div className="row my-buttons">
          {hasCamera() && (
            <Button
              size="large"
              intent="primary"
              text={words(isFilming ? "stopCamera" : "startCamera")}
              onClick={() => setFilming(!isFilming)}
            />
          )}
          <Button
            size="large"
            intent={hasCamera() ? "none" : "primary"}
            icon={<CameraIcon />}
            text={t("scanPhoto")}
            loading={isReading}
            onClick={() => photoInput.current?.click()}
          />
        </div>
      )}
      <input
        ref={photoInput}
        hidden
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ target }) => readFrom(target).catch((error: unknown) => fail(messageOf(error)))}
      />
      <Failure message={failure} />
      <div className="stack my-answers" role="status">
        {[...new Map(answers.map((answer) => [answer.code, answer])).values()].map(({ outcome, code, name }) => (
          <Callout key={code} compact icon={null} intent={INTENTS[outcome]}>
            {t(outcome, { code, name })}
          </Callout>
        ))}
      </div>
    </>
  );
}

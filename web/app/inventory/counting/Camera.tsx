import { type ReactElement, useEffect, useEffectEvent, useRef } from "react";
import { messageOf } from "../../core/api.ts";
import { readCodes } from "./decoder.ts";
import { useText } from "./text.ts";

/** A label that stays in view is one scan. It must be away for this long, and for some frames, to be another. */
const AWAY_MS = 2500;
const AWAY_FRAMES = 4;
const PAUSE_BETWEEN_FRAMES_MS = 80;

export const hasCamera = (): boolean => navigator.mediaDevices?.getUserMedia !== undefined;

async function scanVideo(
  video: HTMLVideoElement,
  onCodes: (codes: string[]) => void,
  stop: AbortSignal,
): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment", width: { ideal: 1280 } },
  });
  const wakeLock = await navigator.wakeLock?.request().catch(() => undefined);
  try {
    video.srcObject = stream;
    await video.play();
    const seen = new Map<string, { at: number; frame: number }>();
    for (let frame = 0; !stop.aborted; frame++) {
      const codes = video.videoWidth > 0 ? await readCodes(video, video.videoWidth, video.videoHeight, 1280) : [];
      const at = performance.now();
      for (const [code, last] of seen) {
        if (at - last.at > AWAY_MS && frame - last.frame > AWAY_FRAMES) seen.delete(code);
      }
      const fresh = codes.filter((code) => !seen.has(code));
      for (const code of codes) seen.set(code, { at, frame });
      if (fresh.length > 0 && !stop.aborted) onCodes(fresh);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_FRAMES_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
    await wakeLock?.release();
  }
}

interface CameraProps {
  onCodes: (codes: string[]) => void;
  onFailure: (message: string) => void;
}

/** Scans for as long as it is shown. */
export function Camera(props: CameraProps): ReactElement {
  const t = useText();
  const video = useRef<HTMLVideoElement>(null);
  const onCodes = useEffectEvent(props.onCodes);
  const fail = useEffectEvent((error: Error) =>
    props.onFailure(
      error.name === "NotAllowedError" ? t("cameraRefused") : t("cameraFailed", { reason: messageOf(error) }),
    ),
  );
  useEffect(() => {
    const stop = new AbortController();
    if (!video.current) return;
    scanVideo(video.current, onCodes, stop.signal).catch((error: Error) => {
      if (!stop.signal.aborted) fail(error);
    });
    return () => stop.abort();
  }, []);
  return <video ref={video} className="count-camera" aria-label={t("camera")} muted playsInline />;
}

import { Button, ButtonGroup } from "@blueprintjs/core";
import { Camera as CameraIcon, ChevronLeft, MapMarker, VolumeOff, VolumeUp } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState, useSyncExternalStore } from "react";
import { useNavigate } from "react-router-dom";
import type { FeedRow } from "../../../common/inventory/items.ts";
import { useSession } from "../../core/session.ts";
import { useStored } from "../../core/stored.ts";
import { showError, showSuccess } from "../../ui/feedback.tsx";
import { useCommonText } from "../../ui/text.ts";
import { Progress } from "../marks.tsx";
import { Camera, hasCamera } from "./Camera.tsx";
import { CodeEntry } from "./CodeEntry.tsx";
import { Counter } from "./counter.ts";
import { readPhoto } from "./decoder.ts";
import { ListDialog } from "./ListDialog.tsx";
import { PendingDialog } from "./PendingDialog.tsx";
import { lastPlace, PlaceDialog, type Whereabouts } from "./PlaceDialog.tsx";
import { ScanLog } from "./ScanLog.tsx";
import { SyncStatus } from "./SyncStatus.tsx";
import { signal, soundOn } from "./signal.ts";
import { useText } from "./text.ts";

export function Counting({ orderId }: { orderId: number }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const userId = useSession().LoginID;
  const [counter] = useState(() => new Counter(userId, orderId));
  const state = useSyncExternalStore(counter.subscribe, counter.getState);
  const [filming, setFilming] = useState(false);
  const [dialog, setDialog] = useState<"place" | "list" | "pending">();
  const photoInput = useRef<HTMLInputElement>(null);
  const sound = useStored(soundOn);
  const kept = useStored(lastPlace);
  const place: Whereabouts = kept.key === counter.key ? kept : { key: counter.key, depositSite: "" };
  const { depositSite, affiliatedDept, affiliatedStaff } = place;
  const close = (): void => setDialog(undefined);

  async function count(given: readonly (string | FeedRow)[], announce = false): Promise<void> {
    const outcomes = await counter.count(given, { depositSite, affiliatedDept, affiliatedStaff });
    signal(outcomes.at(-1) ?? "unknown");
    const found = outcomes.filter((outcome) => outcome === "found" || outcome === "elsewhere").length;
    if (announce) showSuccess(t("listed", { count: given.length, found }));
  }
  const take = (...given: (string | FeedRow)[]): void => void count(given).catch(showError);

  async function decodePhoto(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const codes = await readPhoto(file);
    if (codes?.length) await count(codes, codes.length > 1);
    else showError(t(codes ? "nothingInPhoto" : "badPhoto"));
  }

  const cameraFailed = (message: string): void => {
    setFilming(false);
    showError(message);
  };
  const placeText = [depositSite, place.department, place.staff].filter(Boolean).join(" · ");
  return (
    <div className="count">
      <header className="row">
        <Button
          variant="minimal"
          size="large"
          icon={<ChevronLeft />}
          aria-label={common("back")}
          onClick={() => navigate("/inventory/count")}
        />
        <h1>{state.order?.name ?? t("title")}</h1>
        <Button
          variant="minimal"
          size="large"
          icon={sound ? <VolumeUp /> : <VolumeOff />}
          aria-label={t("sound")}
          aria-pressed={sound}
          onClick={() => soundOn.set(!sound)}
        />
      </header>
      <Progress counted={state.counted} expected={state.expected} />
      <SyncStatus orderKey={counter.key} state={state} />
      {filming && !dialog && <Camera onCodes={(codes) => take(...codes)} onFailure={cameraFailed} />}
      <ScanLog orderKey={counter.key} />
      {state.order && (
        <>
          <Button
            size="large"
            alignText="start"
            ellipsizeText
            icon={<MapMarker />}
            text={placeText || t("noPlace")}
            onClick={() => setDialog("place")}
          />
          <CodeEntry paused={dialog !== undefined} onCode={take} />
          <ButtonGroup fill size="large">
            <Button text={t("pending")} onClick={() => setDialog("pending")} />
            <Button text={t("list")} onClick={() => setDialog("list")} />
            <Button
              text={t("photo")}
              intent={hasCamera() ? "none" : "primary"}
              onClick={() => photoInput.current?.click()}
            />
          </ButtonGroup>
          {hasCamera() && (
            <Button
              size="large"
              intent="primary"
              icon={<CameraIcon />}
              text={t(filming ? "stopCamera" : "startCamera")}
              onClick={() => setFilming(!filming)}
            />
          )}
        </>
      )}
      <input
        ref={photoInput}
        hidden
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ target }) => decodePhoto(target).catch(showError)}
      />
      {dialog === "place" && <PlaceDialog place={place} copy={counter.copy} onClose={close} />}
      {dialog === "list" && <ListDialog copy={counter.copy} onCodes={(codes) => count(codes, true)} onClose={close} />}
      {dialog === "pending" && (
        <PendingDialog copy={counter.copy} location={depositSite} onTick={take} onClose={close} />
      )}
    </div>
  );
}

import { Button, ButtonGroup } from "@blueprintjs/core";
import { Camera as CameraIcon, ChevronLeft, MapMarker, VolumeOff, VolumeUp } from "@blueprintjs/icons";
import { type ReactElement, useRef, useState, useSyncExternalStore } from "react";
import { useNavigate } from "react-router-dom";
import { readPastedCodes } from "../../../common/inventory/code-list.ts";
import { placeIdIn } from "../../../common/places/label.ts";
import { joined } from "../../core/format.ts";
import { useSession } from "../../core/session.ts";
import { useStored } from "../../core/stored.ts";
import { showError, showSuccess, showWarning } from "../../ui/feedback.tsx";
import { HiddenPhotoInput } from "../../ui/HiddenFileInput.tsx";
import { useCommonText } from "../../ui/text.ts";
import { Progress } from "../marks.tsx";
import { Camera, hasCamera } from "./Camera.tsx";
import { CodeEntry } from "./CodeEntry.tsx";
import { Counter, isNewCount, type Sighting } from "./counter.ts";
import { readPhoto } from "./decoder.ts";
import { ListDialog } from "./ListDialog.tsx";
import { NoteDialog } from "./NoteDialog.tsx";
import { PendingDialog } from "./PendingDialog.tsx";
import { PlaceDialog } from "./PlaceDialog.tsx";
import { arriveAt, placeOfScan, usePlace } from "./place.ts";
import { ScanLog, useOutcomeName } from "./ScanLog.tsx";
import { SyncStatus } from "./SyncStatus.tsx";
import { signal, soundOn } from "./signal.ts";
import type { KeptRow, KeptScan } from "./store.ts";
import { useText } from "./text.ts";

type OpenDialog =
  { name: "place" } | { name: "pending" } | { name: "list"; text: string } | { name: "note"; scan: KeptScan };

/** Codes that are in one picture have no order of their own. */
function placesFirst(codes: readonly string[]): string[] {
  return codes.toSorted((a, b) => Number(placeIdIn(a) === undefined) - Number(placeIdIn(b) === undefined));
}

function Header({ title }: { title: string }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const sound = useStored(soundOn);
  return (
    <header className="row">
      <Button
        variant="minimal"
        size="large"
        icon={<ChevronLeft />}
        aria-label={common("back")}
        onClick={() => navigate("/inventory/count")}
      />
      <h1>{title}</h1>
      <Button
        variant="minimal"
        size="large"
        icon={sound ? <VolumeUp /> : <VolumeOff />}
        aria-label={t("sound")}
        aria-pressed={sound}
        onClick={() => soundOn.set(!sound)}
      />
    </header>
  );
}

export function Counting({ orderId }: { orderId: number }): ReactElement {
  const t = useText();
  const nameOf = useOutcomeName();
  const userId = useSession().LoginID;
  const [counter] = useState(() => new Counter(userId, orderId));
  const state = useSyncExternalStore(counter.subscribe, counter.getState);
  const [filming, setFilming] = useState(false);
  const [dialog, setDialog] = useState<OpenDialog>();
  const [hasArrived, setArrived] = useState(false);
  const photoInput = useRef<HTMLInputElement>(null);
  const place = usePlace(counter.key);
  const close = (): void => setDialog(undefined);
  const findAsset = (text: string): number | undefined => counter.copy.find(text)?.id;

  /** A place's label holds for the codes that follow it, also in a list. */
  async function count(given: readonly (string | KeptRow)[]): Promise<KeptScan[]> {
    const sightings: Sighting[] = [];
    let endsAtPlace = false;
    for (const subject of given) {
      const placeId = typeof subject === "string" && !findAsset(subject) ? placeIdIn(subject) : undefined;
      endsAtPlace = placeId !== undefined;
      if (placeId === undefined) sightings.push({ subject, place: placeOfScan(counter.key) });
      else arriveAt(counter.key, placeId, counter.pathOf(placeId));
    }
    const scans = await counter.count(sightings);
    setArrived(endsAtPlace);
    signal(endsAtPlace ? "place" : (scans.at(-1)?.outcome ?? "unknown"));
    return scans;
  }

  async function countList(codes: readonly string[]): Promise<void> {
    const scans = await count(codes);
    showSuccess(t("listed", { count: scans.length, found: scans.filter(isNewCount).length }));
  }

  /** The dialog covers the page's own answer. */
  async function countInDialog(text: string): Promise<void> {
    for (const scan of await count([text])) {
      const show = isNewCount(scan) ? showSuccess : showWarning;
      show(`${nameOf(scan)} · ${scan.code}`);
    }
  }

  /** Several codes, or cells of a table, are shown as a list first. Answers with whether it was such a text. */
  function openIfList(text: string): boolean {
    const lists = readPastedCodes(text, findAsset);
    const isList = lists.length > 1 || (lists[0]?.codes.length ?? 0) > 1;
    if (isList) setDialog({ name: "list", text });
    return isList;
  }

  async function countPhoto(photo: File): Promise<void> {
    const codes = await readPhoto(photo);
    if (!codes) showError(t("badPhoto"));
    else if (codes.length === 0) showError(t("nothingInPhoto"));
    else if (codes.length === 1) await count(codes);
    else await countList(placesFirst(codes));
  }

  const cameraFailed = (message: string): void => {
    setFilming(false);
    showError(message);
  };
  const onCodes = (codes: readonly string[]): void => void count(placesFirst(codes)).catch(showError);
  const onCodeInDialog = (text: string): void => void countInDialog(text).catch(showError);
  const takeBack = (scan: KeptScan): void => void counter.takeBack(scan).catch(showError);
  const canCount = state.order !== undefined && !state.gone;
  const unnamed = place.placeId === undefined ? "" : (counter.pathOf(place.placeId) ?? t("unknownPlace"));
  const location = place.depositSite.trim() || unnamed;
  const placeText = joined(location, place.department, place.staff);
  return (
    <div className="count">
      <Header title={state.order?.name ?? t("title")} />
      {!state.gone && <Progress counted={state.counted} expected={state.expected} />}
      <SyncStatus orderKey={counter.key} state={state} />
      {canCount && filming && !dialog && <Camera onCodes={onCodes} onFailure={cameraFailed} />}
      {!state.gone && (
        <ScanLog
          orderKey={counter.key}
          arrivedAt={hasArrived ? location : undefined}
          onTakeBack={takeBack}
          onNote={(scan) => setDialog({ name: "note", scan })}
          labels={state.order?.labels}
          onAskForLabel={(scan, reason) => void counter.askForLabel(scan, reason).catch(showError)}
        />
      )}
      {canCount && (
        <>
          <Button
            size="large"
            alignText="start"
            ellipsizeText
            icon={<MapMarker />}
            text={placeText || t("noPlace")}
            onClick={() => setDialog({ name: "place" })}
          />
          <CodeEntry paused={dialog !== undefined} onCode={(text) => onCodes([text])} openIfList={openIfList} />
          <ButtonGroup fill size="large">
            <Button text={t("pending")} onClick={() => setDialog({ name: "pending" })} />
            <Button text={t("list")} onClick={() => setDialog({ name: "list", text: "" })} />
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
      <HiddenPhotoInput ref={photoInput} onPhoto={(photo) => countPhoto(photo).catch(showError)} />
      {dialog?.name === "place" && (
        <PlaceDialog place={place} copy={counter.copy} state={state} onCode={onCodeInDialog} onClose={close} />
      )}
      {dialog?.name === "note" && (
        <NoteDialog
          scan={dialog.scan}
          copy={counter.copy}
          onNote={(text, photo) => counter.addNote(dialog.scan, text, photo)}
          onCode={onCodeInDialog}
          onClose={close}
        />
      )}
      {dialog?.name === "list" && (
        <ListDialog firstText={dialog.text} findAsset={findAsset} onCodes={countList} onClose={close} />
      )}
      {dialog?.name === "pending" && (
        <PendingDialog
          copy={counter.copy}
          firstSearch={place.depositSite}
          onTick={(row) => count([row])}
          onTakeBack={takeBack}
          onCode={onCodeInDialog}
          onClose={close}
        />
      )}
    </div>
  );
}

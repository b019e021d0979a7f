import "./finder.css";
import { Button, Dialog, InputGroup } from "@blueprintjs/core";
import { Barcode, Cross, Search } from "@blueprintjs/icons";
import {
  Fragment,
  type KeyboardEvent,
  lazy,
  type ReactElement,
  Suspense,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from "react";
import { useNavigate } from "react-router-dom";
import { findAnything } from "../../../common/assets/find.ts";
import { messageOf } from "../../core/api.ts";
import { useCall } from "../../core/queries.ts";
import { GunReader } from "../../inventory/counting/gun.ts";
import { Failure } from "../../ui/Failure.tsx";
import { useSettled } from "../../ui/settled.ts";
import { useCommonText } from "../../ui/text.ts";
import { type Result, useResults, useScreenResults } from "./results.tsx";
import { scanIntoForm } from "./shortcuts.ts";
import { exactTarget } from "./targets.ts";
import { useFinderText } from "./text.ts";

const Viewfinder = lazy(() => import("./Viewfinder.tsx"));

const TYPING_PAUSE_MS = 120;
const LONGEST_TEXT = 2000;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export interface FinderRequest {
  /** It then begins with the camera. */
  readonly scans?: boolean;
  readonly text?: string;
}

const reveal = (option: HTMLElement | null): void => option?.scrollIntoView({ block: "nearest" });

/** One box that leads to an asset, a person, a department, a place or a screen. */
export default function Finder({ request, onClose }: { request: FinderRequest; onClose: () => void }): ReactElement {
  const { scans = false } = request;
  const t = useFinderText();
  const common = useCommonText();
  const navigate = useNavigate();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [gun] = useState(() => new GunReader());
  const [typed, setTyped] = useState(request.text ?? "");
  const [chosenAddress, setChosenAddress] = useState<string>();
  /** Scanned, or sent before its results could be read. Only what it names exactly then opens by itself. */
  const [isSent, setSent] = useState(false);
  const text = typed.trim();
  const settled = useSettled(text, TYPING_PAUSE_MS);
  const asked = isSent ? text : settled;
  const query = useCall(findAnything, { text: asked }, { keep: true, gcTime: 0, enabled: asked !== "" });
  const isAnswered = asked === text && !query.isPlaceholderData && !query.isPending;
  const findings = text === "" ? undefined : query.data;
  const screens = useScreenResults(text);
  const results = useResults(scans ? [] : screens, findings, asked);
  const active = results.find(({ to }) => to === chosenAddress) ?? results[0];

  function go(to: string): void {
    onClose();
    void navigate(to);
  }

  const openExact = useEffectEvent(() => {
    const exact = findings && exactTarget(findings, text);
    const screen = active?.group === "screens" ? active : undefined;
    const target = exact ?? screen;
    if (target) go(target.to);
    // The next scan replaces this one.
    else if (document.activeElement === input.current) input.current?.select();
    setSent(false);
  });
  useEffect(() => {
    if (isSent && isAnswered) openExact();
  }, [isSent, isAnswered]);

  // The Back button changes the screen behind it.
  useEffect(() => {
    addEventListener("popstate", onClose);
    return () => removeEventListener("popstate", onClose);
  }, [onClose]);

  function change(next: string, isScanned = false): void {
    setTyped(next.slice(0, LONGEST_TEXT));
    setChosenAddress(undefined);
    setSent(isScanned && next.trim() !== "");
  }

  function takeFromCamera(code: string): void {
    if (scanIntoForm(code)) onClose();
    else change(code, true);
  }

  function move(step: number): void {
    const index = active ? results.indexOf(active) : 0;
    setChosenAddress(results.at((index + step) % results.length)?.to);
  }

  function send(isScanned: boolean): void {
    const hasSeenActive = text === "" || chosenAddress !== undefined || (isAnswered && !isScanned);
    if (active && hasSeenActive) go(active.to);
    else setSent(text !== "");
  }

  function onKeyDown(event: KeyboardEvent): void {
    const scanned = gun.press(event.nativeEvent);
    if (event.nativeEvent.isComposing) {
      // Under an input method the field holds other characters than the gun sent.
      if (scanned) change(scanned, true);
      return;
    }
    const step = STEPS[event.key];
    if (step || event.key === "Enter") event.preventDefault();
    if (step) move(step);
    if (event.key === "Enter") send(scanned !== undefined);
  }

  const optionId = (result: Result): string => `${listId}-${results.indexOf(result)}`;
  const option = (result: Result, index: number): ReactElement => (
    <Fragment key={result.to}>
      {result.group !== results[index - 1]?.group && (
        <div className="finder-group" aria-hidden>
          {t(result.group)}
        </div>
      )}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the box above has the keys */}
      <div
        role="option"
        id={optionId(result)}
        tabIndex={-1}
        aria-selected={result === active}
        ref={result === active ? reveal : undefined}
        onClick={() => go(result.to)}
      >
        {result.icon}
        <div className="grow">
          {result.name}
          {result.note && <small className="muted">{result.note}</small>}
        </div>
        {result.tag}
      </div>
    </Fragment>
  );

  const hint = t(scans ? "scanHint" : "findHint");
  return (
    <Dialog isOpen className="finder" aria-labelledby={`${listId}-title`} transitionDuration={0} onClose={onClose}>
      <span hidden id={`${listId}-title`}>
        {t(scans ? "scan" : "find")}
      </span>
      <Suspense>{scans && <Viewfinder onCode={takeFromCamera} />}</Suspense>
      <InputGroup
        size="large"
        // On a phone the keyboard would cover the camera.
        autoFocus={!scans}
        inputRef={input}
        data-takes-scans
        role="combobox"
        aria-label={hint}
        aria-expanded={results.length > 0}
        aria-controls={listId}
        aria-activedescendant={active && optionId(active)}
        placeholder={hint}
        autoCapitalize="off"
        autoComplete="off"
        enterKeyHint="go"
        spellCheck={false}
        leftIcon={scans ? <Barcode /> : <Search />}
        rightElement={<Button variant="minimal" icon={<Cross />} aria-label={common("close")} onClick={onClose} />}
        value={typed}
        onValueChange={(next) => change(next)}
        onKeyDown={onKeyDown}
      />
      <div id={listId} role="listbox" tabIndex={0} aria-label={t("results")} hidden={results.length === 0}>
        {results.map(option)}
      </div>
      <Failure message={text !== "" && query.isError ? messageOf(query.error) : ""} />
      {findings && isAnswered && results.length === 0 && (
        <div className="finder-note" role="status">
          {t("nothing", { text })}
        </div>
      )}
      <div className="finder-keys muted">{t("keys")}</div>
    </Dialog>
  );
}

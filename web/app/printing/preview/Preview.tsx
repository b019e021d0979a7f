import { Button, HTMLSelect, InputGroup, NonIdealState } from "@blueprintjs/core";
import { ChevronDown, ChevronUp } from "@blueprintjs/icons";
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { describeFailure } from "../../../common/printing/failures.ts";
import { useLanguage } from "../../core/text.ts";
import { Loading } from "../../ui/Loaded.tsx";
import { wholeNumber } from "../numbers.ts";
import { PreviewCell } from "./PreviewCell.tsx";
import { usePreviewText } from "./text.ts";
import type { Opened } from "./use-labels.ts";

const ZOOMS = [0.25, 0.5, 0.75, 1, 2, 4];
const GAP = 16;
const MIN_CELL_WIDTH = 190;
/** A cell's caption, border and note. */
const CELL_EXTRA = 52;
/** Browsers cannot make an element much higher, so a longer list scrolls faster instead. */
const MAX_SCROLL_HEIGHT = 8_000_000;

interface PreviewProps {
  labels: Opened;
  /** The rows to show; a position is an index of this. */
  rows: readonly number[];
  numberOf: (position: number) => string;
  /** The first position with this number or a later one; -1 for none. */
  positionOf: (number: number) => number;
  badge: (position: number) => ReactNode;
  /** A position to scroll to, whenever it changes. */
  focus?: number;
  /** At the left of the toolbar, in place of the title. */
  heading?: ReactNode;
}

/** All the labels in one scrolling list, of which only those in view are drawn. */
export function Preview({
  labels: { labels, error },
  rows,
  numberOf,
  positionOf,
  badge,
  focus,
  heading,
}: PreviewProps): ReactElement {
  const t = usePreviewText();
  const language = useLanguage();
  const scroller = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ width: 0, height: 0, scrollTop: 0 });
  const [chosenZoom, setZoom] = useState<number>();
  function measure(): void {
    const { clientWidth = 0, clientHeight = 0, scrollTop = 0 } = scroller.current ?? {};
    setView({ width: clientWidth, height: clientHeight, scrollTop });
  }
  const onResize = useEffectEvent(measure);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  const { width = 400, height = 240 } = labels?.label ?? {};
  const zoom = chosenZoom ?? ZOOMS.findLast((each) => each <= 1 && width * each + 2 <= view.width) ?? 0.25;
  const cellWidth = Math.max(Math.ceil(width * zoom) + 2, MIN_CELL_WIDTH);
  const pitch = Math.ceil(height * zoom) + CELL_EXTRA;
  const columns = Math.max(1, Math.floor(view.width / (cellWidth + GAP)));
  const left = Math.max(0, Math.floor((view.width - columns * (cellWidth + GAP) + GAP) / 2));
  const fullHeight = Math.ceil(rows.length / columns) * pitch;
  const scrollHeight = Math.min(fullHeight, MAX_SCROLL_HEIGHT);
  const speed = fullHeight > scrollHeight ? (fullHeight - view.height) / (scrollHeight - view.height) : 1;
  const top = Math.round(view.scrollTop * speed);
  const first = Math.floor(top / pitch) * columns;
  const shown = rows.slice(first, Math.ceil((top + view.height) / pitch) * columns);

  function show(position: number): void {
    scroller.current?.scrollTo({ top: Math.ceil((Math.floor(position / columns) * pitch) / speed) });
  }
  const showFocus = useEffectEvent(show);
  const ready = Boolean(labels) && view.width > 0;
  useEffect(() => {
    if (ready && focus !== undefined) showFocus(focus);
  }, [ready, focus]);
  const screenful = Math.max(1, Math.floor(view.height / pitch)) * columns;
  function goTo(text: string): void {
    const number = wholeNumber(text, 1, Number.POSITIVE_INFINITY);
    if (number !== undefined) show(positionOf(number) < 0 ? rows.length - 1 : positionOf(number));
  }

  return (
    <section className="panel preview grow" aria-label={t("preview")}>
      <div className="preview-toolbar">
        <div className="grow">{heading ?? <h2 className="print-heading">{t("preview")}</h2>}</div>
        <InputGroup
          aria-label={t("goTo")}
          placeholder={t("goTo")}
          inputMode="numeric"
          style={{ width: 96 }}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && goTo(currentTarget.value)}
        />
        <Button
          variant="minimal"
          icon={<ChevronUp />}
          aria-label={t("previous")}
          onClick={() => show(first - screenful)}
        />
        <Button
          variant="minimal"
          icon={<ChevronDown />}
          aria-label={t("next")}
          onClick={() => show(first + screenful)}
        />
        <HTMLSelect
          aria-label={t("zoom")}
          title={t("exact")}
          value={zoom}
          options={ZOOMS.map((value) => ({ value, label: `${value * 100}%` }))}
          onChange={({ target }) => setZoom(Number(target.value))}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={scroller} className="preview-scroller grow" tabIndex={0} onScroll={measure}>
        {error !== undefined && <NonIdealState title={t("failed")} description={describeFailure(error, language)} />}
        {!labels && error === undefined && <Loading />}
        {labels && (
          <div style={{ height: scrollHeight, minWidth: cellWidth }} className="preview-list">
            {shown.map((row, at) => (
              <PreviewCell
                key={row}
                labels={labels}
                row={row}
                number={numberOf(first + at)}
                badge={badge(first + at)}
                zoom={zoom}
                isAtRest={view.scrollTop === 0}
                style={{
                  width: cellWidth,
                  left: left + (at % columns) * (cellWidth + GAP),
                  top: Math.floor((first + at) / columns) * pitch - top + Math.round(view.scrollTop),
                }}
              />
            ))}
          </div>
        )}
      </div>
    </section>
  );
}

import { type CSSProperties, type ReactElement, type ReactNode, useEffect, useState } from "react";
import { describeWarning, type Picture, pageToPicture, type Warning } from "../../../common/labels/index.ts";
import { describeFailure } from "../../../common/printing/failures.ts";
import type { Labels } from "../../../common/printing/labels.ts";
import { useLanguage } from "../../core/text.ts";
import { LabelCanvas } from "./LabelCanvas.tsx";
import { usePreviewText } from "./text.ts";

/** A label is drawn only after this long in view, as dragging the scroll bar passes thousands. */
const SETTLE_MS = 30;

interface Drawn {
  readonly picture?: Picture;
  readonly code?: string;
  readonly warnings?: readonly Warning[];
  readonly error?: unknown;
}

async function draw(labels: Labels, row: number): Promise<Drawn> {
  try {
    const page = await labels.page(row);
    return { picture: pageToPicture(page), code: (await labels.asset(row))?.assetCoding, warnings: page.warnings };
  } catch (error) {
    return { error };
  }
}

interface CellProps {
  labels: Labels;
  row: number;
  number: string;
  badge: ReactNode;
  zoom: number;
  /** The list is at its top, so the label is not merely passing. */
  isAtRest: boolean;
  style: CSSProperties;
}

export function PreviewCell({ labels, row, number, badge, zoom, isAtRest, style }: CellProps): ReactElement {
  const t = usePreviewText();
  const language = useLanguage();
  const [{ picture, code, warnings = [], error }, setDrawn] = useState<Drawn>({});
  const [delay] = useState(isAtRest ? 0 : SETTLE_MS);
  useEffect(() => {
    let shown = true;
    const timer = setTimeout(() => draw(labels, row).then((drawn) => shown && setDrawn(drawn)), delay);
    return () => {
      shown = false;
      clearTimeout(timer);
    };
  }, [labels, row, delay]);
  const notes = error
    ? [describeFailure(error, language)]
    : warnings.map((warning) => describeWarning(warning, language));
  const failed = Boolean(error) || warnings.some(({ severity }) => severity === "error");
  return (
    <figure className="preview-cell" style={style}>
      <figcaption>
        <span className="muted">{number}</span>
        <span className="grow">{code}</span>
        {badge}
      </figcaption>
      <div className="preview-stock" style={{ height: labels.label.height * zoom + 2 }}>
        {picture && (
          <LabelCanvas
            picture={picture}
            name={t("label", { number })}
            style={{ width: picture.width * zoom, imageRendering: zoom < 1 ? "auto" : "pixelated" }}
          />
        )}
      </div>
      <div className={failed ? "preview-note failed" : "preview-note"} title={notes.join("\n")}>
        {notes.join(" ")}
      </div>
    </figure>
  );
}

// What is drawn over the label and never printed: the selection, guides, problems, a flag's tail.
import { memo, type ReactElement } from "react";
import type { Box } from "../../../common/labels/types.ts";
import { ANCHOR_RADIUS, anchorsOf } from "../gestures/resize.ts";
import { type Edit, type Item, isLocked, type Measures, onlyItem, selectedItems } from "../model/document.ts";
import { boxOf, innerBox, union } from "../model/geometry.ts";
import { isPicture } from "../model/properties.ts";
import { cellsIn } from "../model/table.ts";
import { problemsOf } from "../state/checker.ts";
import { pageOf } from "../state/data.ts";
import { measuresOf, shownEditOf, useEditorState } from "../state/editor.ts";
import { FLAG_CORNER_RADIUS } from "./Paper.tsx";
import { elementViewportOf, showsCentredDots, toScreen, type Viewport, viewportOf } from "./viewport.ts";

/** A cell's box, carried along with its table until the engine has answered again. */
function cellBox(table: Item, index: number, measures: Measures): Box | undefined {
  const measure = measures.get(table.id);
  const box = measure?.layout.cells.find((cell) => cell.index === index)?.box;
  return box && { ...box, x: box.x + table.x - measure.item.x, y: box.y + table.y - measure.item.y };
}

/** Around the selected cells, or else the selected elements. */
export function selectionBox(edit: Edit, measures: Measures): Box | undefined {
  const only = onlyItem(edit);
  const { cells } = edit.selection;
  const boxes =
    only?.kind === "table" && cells
      ? cellsIn(only, cells).flatMap((index) => cellBox(only, index, measures) ?? [])
      : selectedItems(edit).flatMap((item) => (item.kind === "unknown" ? [] : boxOf(item, measures)));
  return boxes.length > 0 ? union(boxes) : undefined;
}

const Stock = memo(function Stock(): ReactElement | null {
  const viewport = useEditorState(viewportOf);
  const scene = useEditorState((state) => state.scene);
  if (!scene) return null;
  const { scale } = viewport;
  const { design, drawing } = scene;
  const fold = drawing.flag && toScreen(viewport, drawing.flag.midline);
  const inner = innerBox({ ...design, labelHeight: drawing.height });
  return (
    <>
      {design.margin.some(Boolean) && inner.width > 0 && inner.height > 0 && (
        <rect className="designer-faint" {...toScreen(viewport, inner)} />
      )}
      {drawing.flag && (
        <rect className="designer-tail" {...toScreen(viewport, drawing.flag.tail)} rx={FLAG_CORNER_RADIUS * scale} />
      )}
      {fold && (
        <path
          d={`M${fold.x} ${fold.y}l${fold.width} ${fold.height}`}
          stroke="red"
          strokeWidth={Math.max(1, 0.1 * scale)}
          strokeDasharray={1.5 * scale}
        />
      )}
    </>
  );
});

/** A picture element with no picture would be invisible. */
const EmptyPictures = memo(function EmptyPictures({ viewport }: { viewport: Viewport }): ReactElement[] | undefined {
  const scene = useEditorState((state) => state.scene);
  return scene?.design.elements
    .filter((item) => isPicture(item) && !scene.lifted && !item.content)
    .map((item) => <rect key={item.id} className="designer-faint" {...toScreen(viewport, item)} />);
});

/** A filled mark for a problem of the page in view, a hollow one for a problem of other pages. */
const ProblemMarks = memo(function ProblemMarks({ viewport }: { viewport: Viewport }): ReactElement[] {
  const problems = useEditorState(problemsOf);
  const measures = useEditorState(measuresOf);
  const page = useEditorState(pageOf);
  const marks = new Map<string, ReactElement>();
  const isHere = ({ pages }: (typeof problems)[number]): number => Number(pages.includes(page));
  for (const problem of problems.toSorted((a, b) => isHere(b) - isHere(a))) {
    const { cell, severity } = problem.warning;
    const item = measures.get(problem.id ?? -1)?.item;
    const key = `${problem.id},${cell}`;
    if (!item || item.kind === "unknown" || marks.has(key)) continue;
    const box = toScreen(viewport, cellBox(item, cell ?? -1, measures) ?? boxOf(item, measures));
    marks.set(
      key,
      <g key={key} className={`designer-mark designer-${severity} ${isHere(problem) ? "" : "designer-elsewhere"}`}>
        <rect {...box} />
        <g transform={`translate(${box.x + box.width} ${box.y})`}>
          <circle r={8} />
          <path d="M0 -4.5v5.5M0 2.5v2" />
        </g>
      </g>,
    );
  }
  return [...marks.values()];
});

function Handles({ box }: { box: Box }): ReactElement {
  const corners = [box.x, box.x + box.width].flatMap((x) =>
    [box.y, box.y + box.height].map((y) => `M${x - 3} ${y - 3}h6v6h-6z`),
  );
  return (
    <>
      <path className="designer-corners" d={corners.join("")} />
      {anchorsOf(box).map(({ x, y, handle }) => (
        <g key={handle.x} className="designer-anchor" transform={`translate(${x} ${y})`}>
          <circle r={ANCHOR_RADIUS} />
          <circle r={5} strokeWidth={4} />
        </g>
      ))}
    </>
  );
}

export function Overlay({ hovered }: { hovered?: number }): ReactElement {
  const viewport = useEditorState(elementViewportOf);
  const isCentred = useEditorState(showsCentredDots);
  const edit = useEditorState(shownEditOf);
  const preview = useEditorState((state) => state.preview);
  const measures = useEditorState(measuresOf);
  const readOnly = useEditorState((state) => state.readOnly);
  const screen = (item: Item): Box => toScreen(viewport, boxOf(item, measures));
  const selected = readOnly || isCentred ? [] : selectedItems(edit).filter(({ kind }) => kind !== "unknown");
  const [only] = selected.length === 1 ? selected : [];
  const selectedBox = selected.length > 0 && selectionBox(edit, measures);
  const selectedOnScreen = selectedBox && toScreen(viewport, selectedBox);
  const hover = !preview && !isCentred && edit.design.elements.find(({ id }) => id === hovered);
  const guides = preview?.guides?.map(({ axis, at }) =>
    axis === "x"
      ? `M${viewport.left + at * viewport.scale} 0V${viewport.height}`
      : `M0 ${viewport.top + at * viewport.scale}H${viewport.width}`,
  );
  return (
    <>
      <svg className="designer-overlay" width={viewport.width} height={viewport.height} aria-hidden="true">
        <Stock />
        {!isCentred && <EmptyPictures viewport={viewport} />}
        {!preview?.lifted && !isCentred && <ProblemMarks viewport={viewport} />}
        {hover && <rect className="designer-hover" {...screen(hover)} />}
        {selected.map((item) => (
          <rect
            key={item.id}
            className={isLocked(edit.design, item) ? "designer-locked" : "designer-selected"}
            {...screen(item)}
          />
        ))}
        {selectedOnScreen && edit.selection.cells && <rect className="designer-area" {...selectedOnScreen} />}
        {only && !isLocked(edit.design, only) && !preview?.lifted && <Handles box={screen(only)} />}
        {guides && <path className="designer-guides" d={guides.join("")} />}
        {preview?.marquee && <rect className="designer-area" {...toScreen(viewport, preview.marquee)} />}
      </svg>
      {selectedOnScreen && preview?.readout && (
        <div
          className="designer-readout"
          style={{ transform: `translate(${selectedOnScreen.x}px, ${Math.max(0, selectedOnScreen.y - 26)}px)` }}
        >
          {preview.readout}
        </div>
      )}
    </>
  );
}

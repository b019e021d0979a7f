// The properties of what is selected, or of the label when nothing is.
import { Button } from "@blueprintjs/core";
import { Cog } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useLanguage } from "../../core/text.ts";
import { type Edit, onlyItem, select, selectedTable } from "../model/document.ts";
import { hasContent, hasFont, isPicture, targetsOf } from "../model/properties.ts";
import { cellsIn } from "../model/table.ts";
import { KINDS } from "../panels/kinds.ts";
import { ProblemLine } from "../panels/Problems.tsx";
import { problemKey, problemsOf } from "../state/checker.ts";
import { presentEditOf, useEditor, useEditorState } from "../state/editor.ts";
import { BarcodeSection, MatrixSection } from "./CodeSections.tsx";
import { ContentSection } from "./ContentSection.tsx";
import { Help } from "./controls.tsx";
import { FontSection } from "./FontSection.tsx";
import { LabelSections } from "./LabelSections.tsx";
import { MoreSection, PlaceSection } from "./PlaceSections.tsx";
import { DateSection, LineSection, PictureSection, ShapeSection } from "./ShapeSections.tsx";
import { TableSection } from "./TableSection.tsx";
import { usePropertyText } from "./text.ts";

function OwnProblems({ edit }: { edit: Edit }): ReactElement | null {
  const table = selectedTable(edit);
  const { ids, cells } = edit.selection;
  const chosen = table && cells && cellsIn(table, cells);
  const own = useEditorState(problemsOf).filter(({ id, warning }) =>
    id === undefined ? ids.length === 0 : ids.includes(id) && (!chosen || chosen.includes(warning.cell ?? -1)),
  );
  if (own.length === 0 || ids.length > 1) return null;
  return (
    <ul className="designer-problems">
      {own.map((problem) => (
        <ProblemLine key={problemKey(problem)} problem={problem} />
      ))}
    </ul>
  );
}

/** Several targets show the first one's values, and a change goes to all that have the property. */
function ElementSections({ edit }: { edit: Edit }): ReactElement {
  const targets = targetsOf(edit).filter(({ kind }) => kind !== "unknown");
  const [first] = targets;
  if (!first) return <Help about="unknownHelp" />;
  const alike = targets.every(({ kind }) => kind === first.kind) ? first : undefined;
  const lettered = targets.find(hasFont);
  const table = selectedTable(edit);
  const item = onlyItem(edit);
  return (
    <>
      {table && <TableSection table={table} block={edit.selection.cells} cell={first} />}
      {targets.length === 1 && hasContent(first) && <ContentSection element={first} />}
      {alike?.kind === "barcode" && <BarcodeSection code={alike} />}
      {alike?.kind === "qrcode" && <MatrixSection code={alike} />}
      {alike && isPicture(alike) && <PictureSection picture={alike} />}
      {alike?.kind === "rectangle" && <ShapeSection shape={alike} />}
      {alike?.kind === "line" && <LineSection line={alike} />}
      {alike?.kind === "date" && <DateSection date={alike} />}
      {lettered && <FontSection element={lettered} isCell={!!edit.selection.cells} />}
      {item && !edit.selection.cells && <PlaceSection item={item} />}
      <MoreSection element={first} isCell={!!edit.selection.cells} alone={targets.length === 1} />
    </>
  );
}

function useHeading(edit: Edit): string {
  const t = usePropertyText();
  const language = useLanguage();
  const { cells } = edit.selection;
  const [first, ...others] = targetsOf(edit);
  if (!first) return t("labelSettings");
  if (others.length > 0) return t(cells ? "cells" : "several", { count: others.length + 1 });
  return cells ? t("cell", { row: cells.row + 1, col: cells.col + 1 }) : KINDS[first.kind].name[language];
}

export function Inspector(): ReactElement {
  const t = usePropertyText();
  const editor = useEditor();
  const edit = useEditorState(presentEditOf);
  const hasSelection = edit.selection.ids.length > 0;
  return (
    <section className="designer-inspector" aria-label={t("properties")}>
      <div className="designer-heading">
        <h2>{useHeading(edit)}</h2>
        {hasSelection && (
          <Button
            variant="minimal"
            size="small"
            icon={<Cog />}
            text={t("labelSettings")}
            onClick={() => editor.apply((each) => select(each, []))}
          />
        )}
      </div>
      <div className="designer-sections" key={targetsOf(edit)[0]?.kind}>
        {hasSelection ? <ElementSections edit={edit} /> : <LabelSections design={edit.design} />}
      </div>
      <OwnProblems edit={edit} />
    </section>
  );
}

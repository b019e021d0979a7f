// The rows that the label is previewed with, and its pages.

import type { EmbeddedData, LabelElement, LabelOptions, LabelSummary, Row } from "../../../common/labels/types.ts";
import { defaultBindings, matchColumn, rowMaker } from "../../../common/printing/bindings.ts";
import { LABEL_FIELDS, type LabelAsset, type LabelContext } from "../../../common/printing/fields.ts";
import { wallTimeNow } from "../../core/clock.ts";
import { hasContent } from "../model/properties.ts";
import type { EditorState } from "./editor.ts";
import { memoize } from "./memo.ts";

/** With `none`, each bound element shows its own sample. */
export type DataSource = "none" | "sheet" | "assets";

export interface Data {
  readonly source: DataSource;
  /** What an element can be bound to: the spreadsheet's columns, or else the fields of an asset. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
}

export const NO_SHEET: EmbeddedData = { sheetNames: [], columns: [], rows: [] };

/**
 * The columns that the engine reads, chosen as the print page chooses them: an optional one only where it is no guess.
 * As JSON, so that an edit which binds nothing new leaves the rows as they are.
 */
const boundNames = memoize((summary: LabelSummary | undefined, parameters: readonly string[]): string => {
  const optional = summary?.optionalColumns.filter((name) => matchColumn(name, parameters).quality === "exact");
  return JSON.stringify([...(summary?.columns ?? []), ...(optional ?? [])]);
});

const assetColumns = memoize(({ language }: LabelContext, parameters: readonly string[]): string[] => [
  ...new Set([...Object.values(LABEL_FIELDS).map(({ name }) => name[language]), ...parameters]),
]);

const assetData = memoize(
  (assets: readonly LabelAsset[], bound: string, context: LabelContext, parameters: readonly string[]): Data => {
    const columns = assetColumns(context, parameters);
    const bindings = defaultBindings([...columns, ...(JSON.parse(bound) as string[])], parameters);
    // A name that matches nothing stays out of the row, so that the engine reports it.
    const matched = Object.fromEntries(Object.entries(bindings).filter(([, source]) => source !== "blank"));
    return { source: "assets", columns, rows: assets.map(rowMaker(matched, context)) };
  },
);

const sheetData = memoize(({ columns, rows }: EmbeddedData): Data => ({ source: "sheet", columns, rows }));
const noData = memoize((columns: readonly string[]): Data => ({ source: "none", columns, rows: [] }));

export function dataOf({ scene, source, sheet, assets, context, parameterNames }: EditorState): Data {
  const bound = boundNames(scene?.drawing.summary, parameterNames);
  const hasSheet = sheet.rows.length > 0;
  const withoutSheet = bound === "[]" ? "none" : "assets";
  const chosen = source ?? (hasSheet ? "sheet" : withoutSheet);
  if (chosen === "sheet" && hasSheet) return sheetData(sheet);
  if (chosen === "assets" && assets.list.length > 0) return assetData(assets.list, bound, context, parameterNames);
  return noData(hasSheet ? sheet.columns : assetColumns(context, parameterNames));
}

/** There is a page for each row. Without rows, there is one for each serial number. */
export function pageCountOf(state: EditorState): number {
  return dataOf(state).rows.length || state.scene?.drawing.summary.serialLimit || 1;
}

export function pageOf(state: EditorState): number {
  // How far serial numbers go is known only once the label has been drawn.
  return state.scene || dataOf(state).rows.length > 0 ? Math.min(state.page, pageCountOf(state) - 1) : state.page;
}

export const rowOf = (state: EditorState): Row | undefined => dataOf(state).rows[pageOf(state)];

const SERIAL_PRIORITY: Partial<Record<LabelElement["kind"], number>> = { qrcode: 40, barcode: 30, text: 20 };

/** The serial number that names the page in view: a 2D code's before a barcode's before a text's. */
export function pageNameOf({ scene }: EditorState): string {
  const shown = [...(scene?.measures.values() ?? [])].flatMap(({ item, layout }) =>
    item.kind === "table"
      ? layout.cells.map(({ index, text }) => ({ element: item.cells[index] as LabelElement, text }))
      : [{ element: item, text: layout.text }],
  );
  const serials = shown.filter(({ element }) => hasContent(element) && element.contentType === "serial");
  return (
    serials.sort((a, b) => (SERIAL_PRIORITY[b.element.kind] ?? 0) - (SERIAL_PRIORITY[a.element.kind] ?? 0))[0]?.text ??
    ""
  );
}

/** For opening the design as a label that takes these rows. */
export function labelOptionsOf(state: EditorState): LabelOptions {
  return { ...state.host, dpi: state.dpi, now: wallTimeNow(), columnOrder: dataOf(state).columns };
}

// Setting properties, with what follows from each.
import type { ElementOf, LabelElement } from "../../../common/labels/types.ts";
import { isSquare } from "./arrange.ts";
import { barcodeSample, type CellKind, newCell } from "./create.ts";
import {
  type CommandContext,
  type Design,
  type Edit,
  type Item,
  isSame,
  selectedItems,
  selectedTable,
} from "./document.ts";
import { changeItems, conformLabel, conformProperties } from "./rules.ts";
import { cellsIn } from "./table.ts";

export type ContentElement = Extract<LabelElement, { contentType: unknown }>;
export type FontElement = Extract<LabelElement, { fontHeight: unknown }>;
export type Patch = Partial<LabelElement>;

export const hasContent = (element: LabelElement): element is ContentElement => "contentType" in element;
export const hasFont = (element: LabelElement): element is FontElement => "fontHeight" in element;
export const isPicture = (element: LabelElement): element is ElementOf<"image" | "logo"> => "colorMode" in element;

/** What a change of properties applies to: the selected cells, or else the selected elements. */
export function targetsOf(edit: Edit): LabelElement[] {
  const table = selectedTable(edit);
  const { cells } = edit.selection;
  return table && cells
    ? cellsIn(table, cells).map((index) => table.cells[index] as LabelElement)
    : selectedItems(edit);
}

export function changeTargets(edit: Edit, change: (element: LabelElement) => LabelElement): Edit {
  const table = selectedTable(edit);
  const block = edit.selection.cells;
  if (!table || !block) return changeItems(edit, selectedItems(edit), (item) => change(item) as Item);
  const chosen = cellsIn(table, block);
  const cells = table.cells.map((cell, index) => (chosen.includes(index) ? conformProperties(change(cell)) : cell));
  return changeItems(edit, [table], () => ({ ...table, cells }));
}

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The columns that an element reads: "[Code] [Name]" reads two, but a column named "Price [CNY]" is one. */
export function columnsOf({ dataColumnName }: ContentElement, columns: readonly string[]): string[] {
  if (columns.some((column) => sameName(column, dataColumnName))) return [dataColumnName];
  const withBrackets = columns.filter((column) => column.includes("[") && dataColumnName.includes(`[${column}]`));
  const rest = withBrackets.reduce((text, column) => text.replaceAll(`[${column}]`, ""), dataColumnName);
  const parts = [...withBrackets, ...[...rest.matchAll(/\[([^[\]]+)\]/g)].map((match) => match[1] as string)];
  return parts.length > 0 ? parts : [dataColumnName].filter(Boolean);
}

/** The first column that no element uses yet, or else the first of all. */
function suggestedColumn(design: Design, columns: readonly string[]): string {
  const used = design.elements
    .flatMap((item): LabelElement[] => (item.kind === "table" ? item.cells : [item]))
    .flatMap((each) => (hasContent(each) && each.contentType === "column" ? columnsOf(each, columns) : []));
  return columns.find((column) => !used.some((name) => sameName(name, column))) ?? columns[0] ?? "";
}

/** At the usual length of 3, `A000012` would become `A012`. */
function keepLeadingZeros(serial: { content: string; degreeLength: number }): void {
  const digits = serial.content.match(/\d+/g)?.at(-1) ?? "";
  if (digits.startsWith("0") && digits.length > serial.degreeLength) serial.degreeLength = 0;
}

function applyConsequences(before: LabelElement, next: LabelElement, design: Design, around: CommandContext): void {
  if (hasContent(before) && hasContent(next)) {
    if (next.contentType !== before.contentType) {
      if (next.contentType === "column") next.dataColumnName ||= suggestedColumn(design, around.columns);
      if (next.contentType === "serial" && !/\d/.test(next.content)) next.content += "001";
      if (next.contentType === "serial") keepLeadingZeros(next);
    }
    if (next.dataColumnName !== before.dataColumnName) {
      const [first = ""] = columnsOf(next, around.columns);
      const position = around.columns.findIndex((column) => sameName(column, first));
      if (position >= 0) next.dataColumn = position + 1;
      // The sample of a bound element shows where there is no data, so it should say what belongs there.
      const isSampleUntouched = !before.content || before.content === before.dataColumnName;
      if (next.kind === "text" && isSampleUntouched) next.content = next.dataColumnName;
    }
  }
  if (before.kind === "barcode" && next.kind === "barcode" && next.symbology !== before.symbology) {
    if (!before.content || before.content === barcodeSample(before.symbology))
      next.content = barcodeSample(next.symbology);
  }
  if (before.kind === "qrcode" && next.kind === "qrcode" && next.symbology !== before.symbology && !next.lockMovement) {
    if (next.symbology === "pdf417") next.width = Math.max(next.width, 2.5 * next.height);
    else if (isSquare(next as Item)) next.width = next.height;
  }
}

/** Each target takes those of the properties that it has. */
export function setProperties(edit: Edit, patch: Patch, around: CommandContext): Edit {
  const { mirrorMode } = patch;
  const mirrored = mirrorMode && mirrorMode !== "none" && edit.design.mirrorMode === "none";
  // The label adopts the mode. The other elements were not mirrored, and stay so.
  const base = mirrored ? setLabel(edit, { mirrorMode: "none" }) : edit;
  const start = mirrored ? { ...base, design: { ...base.design, mirrorMode } } : base;
  return changeTargets(start, (element) => {
    const own = Object.entries(patch).filter(([name]) => name in element);
    const next = { ...element, ...Object.fromEntries(own) };
    applyConsequences(element, next, edit.design, around);
    return next;
  });
}

/** Switches one bit of `fontStyle` on for all targets, or off when all have it. */
export function toggleStyle(edit: Edit, bit: number): Edit {
  const on = !targetsOf(edit).every((element) => !hasFont(element) || element.fontStyle & bit);
  return changeTargets(edit, (element) =>
    hasFont(element) ? { ...element, fontStyle: on ? element.fontStyle | bit : element.fontStyle & ~bit } : element,
  );
}

/** A cell keeps its text and its binding when it becomes a code, and the other way round. */
export function setCellKind(edit: Edit, kind: CellKind, around: CommandContext): Edit {
  if (!edit.selection.cells) return edit;
  return changeTargets(edit, (cell) => {
    if (cell.kind === kind) return cell;
    const fresh = { ...newCell(kind, around), extra: cell.kind === "unknown" ? [] : cell.extra };
    if (kind === "image" || !hasContent(cell) || isPicture(cell)) return fresh;
    const { contentType, contentId, degreeOffset, degreeLength, dataColumn, dataColumnName } = cell;
    const content = cell.content || (hasContent(fresh) ? fresh.content : "");
    return { ...fresh, content, contentType, contentId, degreeOffset, degreeLength, dataColumn, dataColumnName };
  });
}

export function setLocked(edit: Edit, lockMovement: boolean): Edit {
  const { design, selection } = edit;
  const elements = design.elements.map((item) => {
    const locked = selection.ids.includes(item.id) ? lockMovement : item.lockMovement || design.lockMovement;
    return locked === item.lockMovement ? item : { ...item, lockMovement: locked };
  });
  return { ...edit, design: { ...design, elements, lockMovement: design.lockMovement && lockMovement } };
}

export type LabelPatch = Partial<Omit<Design, "elements" | "extra">>;

export function setLabel(edit: Edit, patch: LabelPatch): Edit {
  const before = edit.design;
  const { lockMovement, mirrorMode } = patch;
  const forElements = { ...(lockMovement !== undefined && { lockMovement }), ...(mirrorMode && { mirrorMode }) };
  const elements =
    Object.keys(forElements).length > 0
      ? before.elements.map((item) => ({ ...item, ...forElements }))
      : before.elements;
  const design = conformLabel({ ...before, ...patch, elements });
  // A turn that would put the long side across the roll is refused, rather than cutting the label down.
  const isResized = design.labelWidth !== before.labelWidth || design.labelHeight !== before.labelHeight;
  if (isResized && ("printOrientation" in patch || "autoRotation" in patch)) return edit;
  return isSame(design, before) ? edit : { ...edit, design };
}

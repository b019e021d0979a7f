// What the user should know about a batch as a whole before printing it.

import { FONT_FAMILIES } from "../../../common/labels/index.ts";
import type { Label, LabelElement } from "../../../common/labels/types.ts";
import type { PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { hasUnknownCodes } from "../../../common/printing/read-codes.ts";
import { formatCount } from "../../core/format.ts";
import { LOCAL_ADDRESS } from "../../core/local-address.ts";
import type { Note } from "./CheckPanel.tsx";
import type { usePrintText } from "./text.ts";

const bindsLink = ({ rendering }: LabelSet): boolean => Object.values(rendering.bindings).includes("field:link");

/** What the template itself puts on the labels. A bound element's sample is printed only where there are no rows. */
function typedTexts(element: LabelElement, hasRows: boolean): string[] {
  if (!element.printing) return [];
  if (element.kind === "table") return element.cells.flatMap((cell) => typedTexts(cell, hasRows));
  if (!("contentType" in element) || "colorMode" in element) return [];
  return [element.contentType === "column" && hasRows ? element.dataColumnName : element.content];
}

/** An address on the labels, set by the company or typed into the template, that only this computer can open. */
export function localAddressOf(set: LabelSet, label: Label | undefined): string | undefined {
  const ownRows = set.batch ? [] : (label?.rows ?? []);
  const hasRows = set.batch !== null || ownRows.length > 0;
  const texts = [
    bindsLink(set) ? set.batch?.publicAddress : "",
    ...(label?.document.elements ?? []).flatMap((element) => typedTexts(element, hasRows)),
    ...ownRows.flatMap((row) => label?.columns.map((column) => row[column]) ?? []),
  ];
  return LOCAL_ADDRESS.exec(texts.join(" "))?.[0];
}

/** Why labels would have ink where this printer cannot print: its head, its roll, or too many across. */
export function whyTooWide(
  t: ReturnType<typeof usePrintText>,
  { rendering: { printWidth, printArea } }: LabelSet,
  label: Label | undefined,
  profile: PrinterProfile | null | undefined,
): string {
  const shown = (mm: number | null | undefined): number => Number(mm?.toFixed(1));
  if (!printArea) return t("headTooNarrow", { head: shown(printWidth) });
  const { across = 1, headWidthMm } = profile ?? {};
  if (across > 1 && headWidthMm) {
    return t("rowTooWide", { across, width: shown(label?.widthMm), head: shown(headWidthMm) });
  }
  const width = shown(printArea.widthMm ?? label?.widthMm);
  return t("rollTooSmall", { width, height: shown(printArea.heightMm ?? label?.heightMm) });
}

export function notesOn(
  t: ReturnType<typeof usePrintText>,
  {
    set,
    label,
    unconfirmed,
    decode,
  }: { set: LabelSet; label: Label | undefined; unconfirmed: readonly string[]; decode: boolean },
): Note[] {
  const { batch, rendering } = set;
  const address = localAddressOf(set, label);
  const warnings = [
    batch?.missing && t("missing", { missing: formatCount(batch.missing) }),
    address && t("localAddress", { address }),
    decode && label && hasUnknownCodes(label.document.elements) && t("unknownCodes"),
  ];
  const facts = [
    !batch?.reprints && batch?.printedBefore && t("printedBefore", { printed: formatCount(batch.printedBefore) }),
    bindsLink(set) && batch?.publicAddress === "" && !batch.ofPlaces && t("bareCode"),
    label?.hasClock && t("clock", { now: rendering.now.slice(0, 16).replace("T", " ") }),
    ...(label?.substitutedFonts ?? [])
      .filter(({ name }) => !FONT_FAMILIES.some(({ fontName }) => fontName === name))
      .map(({ name, family }) => t("substitutedFont", { name, family })),
  ];
  const held: Note = { text: t("unconfirmed", { count: unconfirmed.length }), intent: "danger" };
  return [
    ...(unconfirmed.length > 0 ? [held] : []),
    ...warnings.flatMap((text): Note[] => (text ? [{ text, intent: "warning" }] : [])),
    ...facts.flatMap((text) => (text ? [{ text }] : [])),
  ];
}

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { EXPORT_FORMATS, type ExportFormat, encodePng, exportPages } from "../../common/labels/export.ts";
import { printsOf } from "../../common/labels/index.ts";
import { openLabel } from "../../common/labels/node.ts";
import { labelSettings } from "../../common/labels/settings.ts";
import type { Label, Page, Row } from "../../common/labels/types.ts";
import { onPath, readInput, writeWhole } from "../files.ts";
import { Findings } from "./findings.ts";

export interface RenderFlags {
  out: string;
  rows?: string;
  sheet?: string;
  /** From 1, both included; without `last`, to the end. */
  pages?: { first: number; last?: number };
  dpi: number;
  now?: string;
  format?: ExportFormat | "png";
}

export async function render(template: string, flags: RenderFlags): Promise<void> {
  const label = await openLabel(await readInput(template), { dpi: flags.dpi, now: flags.now });
  const { rows, rowNumbers } = await readRows(label, flags);
  const { first = 1, last = rows.length || first } = flags.pages ?? {};
  if (rows.length > 0 && Math.max(first, last) > rows.length) {
    throw new Error(`There is no page ${Math.max(first, last)}: the last is ${rows.length}.`);
  }
  const range = { firstIndex: first - 1, count: last - first + 1 };
  const pages = label.render(rows.length > 0 ? rows.slice(first - 1, last) : undefined, range);
  const format =
    flags.format ?? EXPORT_FORMATS.find((name) => extname(flags.out).toLowerCase() === `.${name}`) ?? "png";
  const findings = new Findings();
  try {
    if (format === "png") await onPath("write", flags.out, () => writePictures(pages, findings, flags));
    else {
      const options = { format, settings: labelSettings(label), title: label.document.labelName };
      await writeWhole(flags.out, exportPages(prints(pages, findings), options));
    }
  } finally {
    for (const line of findings.lines(label.document, rowNumbers)) console.error(line);
  }
}

async function readRows(label: Label, flags: RenderFlags): Promise<{ rows: readonly Row[]; rowNumbers?: number[] }> {
  if (flags.rows === undefined) return { rows: label.rows };
  const { readTable } = await import("../../common/spreadsheet/index.ts");
  const expectedColumns = [...label.columns, ...label.optionalColumns];
  const table = await readTable(await readInput(flags.rows), { sheet: flags.sheet, expectedColumns });
  if (table.rows.length === 0) throw new Error(`${flags.rows} has no rows below its header.`);
  return table;
}

const undrawn = ({ failedPages }: Findings) =>
  `${failedPages} ${failedPages === 1 ? "label" : "labels"} could not be drawn`;

/** Each page is a file of its own, so the sound ones are written even when others fail. */
async function writePictures(pages: AsyncIterable<Page>, findings: Findings, { out, dpi }: RenderFlags): Promise<void> {
  for await (const page of pages) {
    findings.add(page);
    const path = join(out, `${String(page.index + 1).padStart(6, "0")}.png`);
    // An earlier run's picture must not pass for a page that failed.
    if (page.failed) rmSync(path, { force: true });
    else {
      mkdirSync(out, { recursive: true });
      writeFileSync(path, await encodePng(page, dpi));
    }
  }
  if (findings.failedPages > 0) throw new Error(`${undrawn(findings)}; there is no picture for those pages.`);
}

/** A file with a label missing would print without anyone noticing, so one failure refuses it all. */
async function* prints(pages: AsyncIterable<Page>, findings: Findings) {
  for await (const page of pages) {
    findings.add(page);
    if (findings.failedPages === 0) yield* printsOf(page);
  }
  if (findings.failedPages > 0) throw new Error(`${undrawn(findings)}, so nothing was written.`);
}

import { availableParallelism } from "node:os";
import { ENCODING_NAMES, type Encoding, isDoubtful } from "../../common/decode-text.ts";
import { type Across, rowsOf } from "../../common/labels/across.ts";
import { encodePng } from "../../common/labels/export.ts";
import { LabelError, printsOf, readEmbeddedData } from "../../common/labels/index.ts";
import { openLabel } from "../../common/labels/node.ts";
import { withTextOverruled } from "../../common/labels/overrule.ts";
import { type Packing, writeFile } from "../../common/labels/packing.ts";
import { labelSettings } from "../../common/labels/settings.ts";
import { type RangeRenderer, sharedPages, threadsFor } from "../../common/labels/sharing.ts";
import type { Label, Page } from "../../common/labels/types.ts";
import type { LabelSettings } from "../../common/plugin/protocol.ts";
import { onPath, readInput, writeWhole } from "../files.ts";
import { outputTarget } from "../output.ts";
import { type Data, readEpcs } from "./epcs.ts";
import { Findings } from "./findings.ts";
import { FILE_KINDS, PictureFolder } from "./outputs.ts";
import { type Job, openPacker, startPacker } from "./packer.ts";
import { type TargetFlags, targetOf } from "./target.ts";

/** From 1, both included; without `last`, to the end. */
export interface PageRange {
  first: number;
  last?: number;
}

export interface RenderFlags extends TargetFlags {
  rows?: string;
  sheet?: string;
  encoding?: Encoding;
  pages?: PageRange;
  /** Pages to write despite errors of text. */
  overrule?: PageRange[];
  now?: string;
  threads?: number;
}

/** Without rows, a label has as many pages as are asked for: each gets the next serial number. */
function checkedPages(label: Label, rowCount: number, given?: PageRange): Required<PageRange> {
  const { first = 1, last = rowCount || first } = given ?? {};
  if (rowCount > 0 && Math.max(first, last) > rowCount) {
    throw new Error(`There is no page ${Math.max(first, last)}: the last is ${rowCount}.`);
  }
  if (last > (label.serialLimit ?? last)) throw LabelError.of("serialRange", String(label.serialLimit));
  return { first, last };
}

/** One for each thread. A single one draws in this thread. */
async function openRenderers(
  job: Job,
  rows: Data["rows"],
  threads: number,
  signal: AbortSignal,
): Promise<RangeRenderer[]> {
  const packers =
    threads > 1 ? Array.from({ length: threads }, () => startPacker(job, signal)) : [await openPacker(job)];
  return packers.map((pack) => (range) => pack({ range, rows: rows.length > 0 ? rows.slice(...range) : undefined }));
}

export async function render(template: string, flags: RenderFlags): Promise<void> {
  const { format, dpi, model, roll } = targetOf(flags);
  // Every thread must show the same time.
  const options = { dpi, now: flags.now ?? new Date() };
  const label = await openLabel(await readInput(template), options);
  const data = await readRows(label, flags);
  const { rows, columns, rowNumbers } = data;
  const { first, last } = checkedPages(label, rows.length, flags.pages);
  const epcs = flags.epcColumn === undefined ? [] : readEpcs(data, flags.epcColumn, first, last);

  const settings = labelSettings(label);
  const { across = 1, gutter: gutterMm, finishing } = flags;
  const title = label.document.labelName;
  const packing: Packing =
    format === "png" ? { format, dpi, across } : { format, settings, title, model, roll, across, gutterMm, finishing };
  const document = rows.length > 0 ? { ...label.document, dataFile: "" } : label.document;
  const job = { document, options: { ...options, columnOrder: columns }, packing };
  const threads = flags.threads ?? threadsFor(last - first + 1, availableParallelism());
  const ending = new AbortController();
  const renderers = await openRenderers(job, rows, threads, ending.signal);
  const pages = overruled(sharedPages(renderers, [[first - 1, last]], settings), flags.overrule);
  const findings = new Findings();
  const inputs = flags.rows === undefined ? [template] : [template, flags.rows];
  try {
    if (packing.format === "png") {
      await onPath("write", flags.out, async () => {
        if (across === 1)
          return writePictures(pages, findings, await PictureFolder.clear(flags.out, first, last, inputs));
        const folder = await PictureFolder.clear(flags.out, 1, Math.ceil((last - first + 1) / across), inputs);
        return writeRows(pages, findings, folder, { across, gutterMm, settings });
      });
    } else {
      const target = await outputTarget(flags.out, FILE_KINDS[packing.format], inputs);
      const onRoll = roll === undefined ? tellRoll : undefined;
      await writeWhole(target, writeFile(prints(pages, findings, epcs), packing, { packed: true, onRoll }));
    }
  } finally {
    ending.abort();
    for (const line of findings.lines(label.document, rowNumbers)) console.error(line);
  }
}

async function* overruled(pages: AsyncIterable<Page>, ranges: readonly PageRange[] = []): AsyncGenerator<Page> {
  for await (const page of pages) {
    const number = page.index + 1;
    const isChosen = page.failed && ranges.some(({ first, last = number }) => first <= number && number <= last);
    yield isChosen ? withTextOverruled(page) : page;
  }
}

function tellRoll(id: string): void {
  console.error(`note: the file is for the roll ${id}. For another, give --roll.`);
}

async function readRows(label: Label, flags: RenderFlags): Promise<Data> {
  if (flags.rows === undefined) {
    if (flags.sheet !== undefined) console.error("warning: --sheet has no effect without --rows.");
    return readEmbeddedData(label.document);
  }
  const { readTable } = await import("../../common/spreadsheet/index.ts");
  const expectedColumns = [...label.columns, ...label.optionalColumns, ...(flags.epcColumn ? [flags.epcColumn] : [])];
  const { sheet, encoding } = flags;
  const table = await readTable(await readInput(flags.rows), { sheet, encoding, expectedColumns });
  if (table.encoding && isDoubtful(table.encoding) && !encoding) {
    const name = ENCODING_NAMES[table.encoding];
    console.error(`warning: ${flags.rows} is read as ${name} text. If letters look wrong, give --encoding.`);
  }
  if (table.rows.length === 0) throw new Error(`${flags.rows} has no rows below its header.`);
  if (table.longRows.length > 0) {
    const rows = table.longRows.slice(0, 10).join(", ");
    throw new Error(`${flags.rows}: row ${rows} has more cells than the header. Quote a value such as "12,500.00".`);
  }
  return table;
}

const describeFailed = ({ failedPages }: Findings) =>
  `${failedPages} ${failedPages === 1 ? "label has" : "labels have"} an error`;

/** Each page is a file of its own, so the sound ones are written even when others fail. */
async function writePictures(pages: AsyncIterable<Page>, findings: Findings, folder: PictureFolder): Promise<void> {
  for await (const page of pages) {
    findings.add(page);
    if (!page.failed) folder.write(page.index + 1, page.bits);
  }
  if (findings.failedPages > 0) throw new Error(`${describeFailed(findings)}; there is no picture for those pages.`);
}

/** One picture a row, numbered from 1. A label that fails keeps its place, and its row has no picture. */
async function writeRows(
  pages: AsyncIterable<Page>,
  findings: Findings,
  folder: PictureFolder,
  layout: Across & { settings: LabelSettings },
): Promise<void> {
  async function* labels() {
    for await (const page of pages) {
      findings.add(page);
      yield { ...page, copies: 1 };
    }
  }
  let number = 0;
  let failedBefore = 0;
  for await (const row of rowsOf(labels(), layout)) {
    number++;
    if (findings.failedPages === failedBefore) folder.write(number, await encodePng(row, layout.settings.dpi));
    failedBefore = findings.failedPages;
  }
  if (findings.failedPages > 0) throw new Error(`${describeFailed(findings)}; there is no picture for those rows.`);
}

/** A file with a label missing would print without anyone noticing, so one failure refuses it all. */
async function* prints(pages: AsyncIterable<Page>, findings: Findings, epcs: readonly (string | undefined)[]) {
  for await (const page of pages) {
    findings.add(page);
    const epc = epcs[page.index];
    if (epc && (page.copies > 1 || page.withoutMirror)) {
      throw new Error(`Page ${page.index + 1} prints more than one label, and their tags would have the same EPC.`);
    }
    if (findings.failedPages === 0) for (const print of printsOf(page)) yield { ...print, epc };
  }
  if (findings.failedPages > 0) throw new Error(`${describeFailed(findings)}, so nothing was written.`);
}

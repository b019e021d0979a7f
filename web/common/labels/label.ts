// A prepared template: paging, batching and preflight.
import { readEmbeddedData } from "./embedded.ts";
import { LabelError } from "./errors.ts";
import { engineOptions, hostOf } from "./host.ts";
import { overruling } from "./overrule.ts";
import { rowPacker } from "./rows.ts";
import type { Backend } from "./session.ts";
import type { Finding, Label, LabelDocument, LabelOptions, Page, RenderOptions, Rows, Warning } from "./types.ts";

/** Batches start at one row, so that the first label comes at once, and double up to this. */
const MAX_BATCH = 64;
const MAX_INDEX = 2 ** 31;

function wholeNumber(name: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= MAX_INDEX) return value;
  throw LabelError.of("badOption", `${name} is ${value}`);
}

/** Up to `limit` rows, packed as they are read, in batches. No row is read beyond the limit. */
async function* batches<T>(
  rows: Iterable<T> | AsyncIterable<T>,
  pack: (row: T) => string | null,
  limit: number,
): AsyncGenerator<(string | null)[]> {
  let batch: (string | null)[] = [];
  let size = 1;
  let left = limit;
  const isFull = (): boolean => batch.length >= Math.min(size, left);
  const take = (): (string | null)[] => {
    const full = batch;
    batch = [];
    size = Math.min(size * 2, MAX_BATCH);
    left -= full.length;
    return full;
  };
  if (limit === 0) return;
  // `for await` would cost a promise for each row of a plain list.
  if (Symbol.iterator in rows) {
    for (const row of rows) {
      batch.push(pack(row));
      if (isFull()) yield take();
      if (left === 0) return;
    }
  } else {
    for await (const row of rows) {
      batch.push(pack(row));
      if (isFull()) yield take();
      if (left === 0) return;
    }
  }
  if (batch.length > 0) yield batch;
}

function* endlessEmptyRows(): Generator<null> {
  for (;;) yield null;
}

function unreadableData(cause: string): Warning {
  const message = `The embedded data cannot be read: ${cause}`;
  return {
    code: "badProperty",
    severity: "warning",
    element: null,
    cell: null,
    field: "",
    overrulable: false,
    reason: "",
    detail: "dataFile",
    message,
  };
}

export async function openLabelOn(backend: Backend, document: LabelDocument, options: LabelOptions): Promise<Label> {
  const settings = engineOptions(options);
  const data = await readEmbeddedData(document);
  const session = await backend.session(hostOf(options));
  const summary = await session.prepare({ ...document, dataFile: "" }, settings).catch(async (error) => {
    await session.close();
    throw error;
  });
  const pack = rowPacker(summary, options.columnOrder ?? data.columns);

  /** The packed rows of a job, and their number where it is known beforehand. */
  function plan(given: Rows | undefined, first: number, count: number | undefined) {
    const rows = given ?? (data.rows.length > 0 ? data.rows.slice(first) : undefined);
    const limit = count === undefined ? (rows ? Number.POSITIVE_INFINITY : 1) : wholeNumber("count", count);
    if (!rows) return { source: batches(endlessEmptyRows(), () => null, limit), known: limit };
    return { source: batches(rows, pack, limit), known: Array.isArray(rows) ? Math.min(limit, rows.length) : 0 };
  }

  async function* pagesOf(rows: Rows | undefined, options: RenderOptions, keepDots: boolean): AsyncGenerator<Page[]> {
    let index = wholeNumber("firstIndex", options.firstIndex ?? 0);
    const overrule = overruling(options.overrule);
    for await (let batch of plan(rows, index, options.count).source) {
      while (batch.length > 0) {
        options.signal?.throwIfAborted();
        const pages = await session.render(batch, index, keepDots);
        if (data.error && !rows) for (const page of pages) page.warnings.push(unreadableData(data.error));
        index += pages.length;
        batch = batch.slice(pages.length);
        yield pages.map(overrule);
      }
    }
  }

  return {
    ...summary,
    document,
    rows: data.rows,

    async *render(rows, options = {}) {
      const first = options.firstIndex ?? 0;
      const { known } = plan(rows, first, options.count);
      if (known > 0 && first + known > (summary.serialLimit ?? Number.POSITIVE_INFINITY)) {
        throw LabelError.of("serialRange", String(summary.serialLimit));
      }
      for await (const pages of pagesOf(rows, options, options.dots ?? true)) {
        for (const page of pages) {
          options.signal?.throwIfAborted();
          yield page;
        }
      }
    },

    async renderPage(row, index = 0) {
      for await (const [page] of pagesOf(row && [row], { firstIndex: index, count: 1 }, true)) if (page) return page;
      throw LabelError.of("badOption", `there is no page ${index + 1} among ${data.rows.length}`);
    },

    async preflight(rows, options = {}) {
      const report = { pages: 0, prints: 0, failed: 0 };
      const findings = new Map<string, Finding>();
      for await (const pages of pagesOf(rows, options, false)) {
        for (const { index, warnings, failed, copies } of pages) {
          report.pages++;
          report.prints += copies * summary.printsPerCopy;
          if (failed) report.failed++;
          for (const warning of warnings) {
            const { code, reason, severity, element, cell, detail } = warning;
            const subject = code === "unmatchedColumn" || code === "badProperty" ? detail : "";
            const key = [code, reason, severity, element, cell, subject].join();
            const finding = findings.get(key) ?? { warning, pages: [] };
            if (finding.pages.at(-1) !== index) finding.pages.push(index);
            findings.set(key, finding);
          }
        }
        options.onProgress?.(report.pages);
      }
      const rank = ({ warning }: Finding): number => (warning.severity === "error" ? 0 : 1);
      return { ...report, findings: [...findings.values()].sort((a, b) => rank(a) - rank(b)) };
    },

    close: () => void session.close().catch(() => {}),
  };
}

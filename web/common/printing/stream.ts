// A frozen job on its way to a printer. Nothing here needs a page, so it runs in a worker and in Node.
import { defineErrors } from "../api/errors.ts";
import type { Page } from "../labels/types.ts";
import { describeWarning } from "../labels/warnings.ts";
import { type FeedOptions, feedJob } from "../plugin/feed.ts";
import type { JobState, LabelBitmap } from "../plugin/protocol.ts";
import type { FrozenJob, ReadTag } from "./api.ts";
import { type LabelOpener, Labels, type Loaders } from "./labels.ts";
import { countRows, type Portion, portionsOf, type Run } from "./plan.ts";
import { readTags, type TagClient } from "./read-tags.ts";

const errors = defineErrors({
  failedLabel: {
    zh: "第 {{row}} 项有错误，打印已停在它之前：{{reason}}",
    en: "Row {{row}} has an error, so printing has stopped before it. {{reason}}",
  },
});

const REPORT_EVERY_MS = 1000;

function refuseFailed({ failed, warnings, index }: Page): void {
  const error = failed && warnings.find(({ severity }) => severity === "error");
  if (!error) return;
  throw errors.failedLabel({
    row: index + 1,
    reason: { zh: describeWarning(error, "zh"), en: describeWarning(error, "en") },
  });
}

/** What goes on paper for a portion, given the next of its pages. */
export function* labelsOfPage(
  { value: page }: IteratorResult<Page, void>,
  { row, skip, count }: Portion,
): Generator<LabelBitmap> {
  if (!page || page.index !== row) throw new RangeError(`The template has no row ${row + 1}`);
  refuseFailed(page);
  const { width, height, bits, withoutMirror } = page;
  if (!withoutMirror) return yield { width, height, bits, copies: count };
  // A job may resume between the two halves of a mirror print.
  for (let at = skip; at < skip + count; at++) yield { width, height, bits: at % 2 === 0 ? withoutMirror : bits };
}

/** Labels `from` to `to - 1` of the runs, as they go on paper. */
export async function* labelsOf(
  labels: Labels,
  runs: readonly Run[],
  from: number,
  to: number,
): AsyncGenerator<LabelBitmap> {
  const rows = countRows(runs);
  let pages: AsyncGenerator<Page, void> | undefined;
  let nextRow = -1;
  try {
    for (const portion of portionsOf(runs, from, to)) {
      if (!pages || portion.row !== nextRow) {
        await pages?.return();
        pages = labels.pages(portion.row, rows);
      }
      nextRow = portion.row + 1;
      const epc = labels.set.batch?.writesTags ? (await labels.asset(portion.row))?.tagEpc : undefined;
      for (const label of labelsOfPage(await pages.next(), portion)) yield epc ? { ...label, epc } : label;
    }
  } finally {
    await pages?.return();
  }
}

export interface StreamOptions extends FeedOptions {
  readonly engine: LabelOpener;
  readonly client: TagClient;
  readonly loaders: Loaders;
  /** Tells the server what is on paper: one call at a time, about one a second, and one at the end. */
  readonly report: (confirmed: number, cancelled: boolean, tags: ReadTag[]) => Promise<void>;
}

/** Starts or rejoins the job at the plugin, and follows it until it is done or cancelled. */
export async function streamJob(job: FrozenJob, options: StreamOptions): Promise<JobState> {
  const { engine, client, loaders, report } = options;
  const { rendering, settings, runs, firstLabel } = job.plan;
  const labels = await Labels.open(
    engine,
    { templateContent: job.templateContent, batch: job.batch, rendering },
    loaders,
  );
  let confirmed = job.confirmed;
  let reported = job.confirmed;
  let reporting: Promise<void> | undefined;
  const writesTags = job.batch?.writesTags;
  async function reportCount(count: number, cancelled: boolean): Promise<void> {
    await report(count, cancelled, writesTags ? await readTags(client, job.key, reported, count) : []);
    reported = count;
  }
  async function reportProgress(): Promise<void> {
    try {
      if (confirmed > reported) await reportCount(confirmed, false);
    } catch {
      // Printing goes on if a report fails, because the next report includes these labels.
    }
  }
  const timer = setInterval(() => {
    reporting ??= reportProgress().then(() => {
      reporting = undefined;
    });
  }, REPORT_EVERY_MS);
  try {
    const end = await feedJob(
      client,
      {
        id: job.key,
        name: job.templateName,
        printerId: job.printerId,
        total: job.total,
        first: job.confirmed,
        firstAlone: job.plan.firstAlone,
        writesTags,
        settings,
      },
      (index) => labelsOf(labels, runs, firstLabel + index, firstLabel + job.total),
      {
        ...options,
        onState(state) {
          confirmed = state.confirmed;
          options.onState?.(state);
        },
      },
    ).finally(() => clearInterval(timer));
    await reporting;
    await reportCount(end.confirmed, end.status === "cancelled");
    return end;
  } catch (error) {
    await reporting;
    await reportProgress();
    throw error;
  } finally {
    labels.close();
  }
}

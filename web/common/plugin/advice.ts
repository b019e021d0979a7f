// What the user is told to do about a running job. The page puts it into words, and the tests follow it.
import { type Fault, isFinished, type JobState, type Question } from "./protocol.ts";

/** Consecutive labels of one row. Rows with the same `look` cannot be told apart on paper. */
export interface RowOnPaper {
  /** The index of its first label in the job. */
  readonly first: number;
  readonly count: number;
  readonly look: number;
}

/** What the user has said so far about the present question. */
export interface Replies {
  /** The strip does not end as it should, or the first label is no good. */
  readonly differs?: boolean;
  /** The printer is ready and has stopped, so it holds nothing. */
  readonly isReady?: boolean;
  /** That of the last good label. */
  readonly look?: number;
  /** She cannot tell the labels apart. */
  readonly countsAll?: boolean;
}

/** The strip ends with this label, `inARow` times if that matters. With no `last`, only its length tells. */
export interface Ending<Row> {
  readonly last?: Row;
  readonly inARow?: number;
  readonly length: number;
}

/** Each `printed` is the answer to give to the plugin. */
export type QuestionAdvice<Row> =
  | { do: "compare"; ending: Ending<Row>; printed: number }
  | { do: "make-ready" }
  | { do: "judge-first" }
  | { do: "name-last"; choices: readonly Row[]; printedIfNone?: number }
  | { do: "confirm-last"; last: Row; printed: number }
  | { do: "count-alike"; last: Row; printedByCount: ReadonlyMap<number, number> }
  | { do: "count-all"; start: number };

export type Advice<Row> =
  | { do: "nothing" | "wait" | "resume" }
  | { do: "mend"; fault: Fault }
  | { do: "finish-other"; id: string }
  | QuestionAdvice<Row>;

/** Without status the user tears the strip off at each answer, so that she never counts more than one portion. */
export function tearsOff(job: JobState): boolean {
  return job.reportsStatus !== true;
}

/** The index of the first label on the strip that a question is about. */
export function stripStart(job: JobState): number {
  return tearsOff(job) ? job.confirmed : 0;
}

/**
 * `rows` matter only for a question. They reach from the last confirmed label, with all the like ones before it, to
 * the last that was sent. Without them the user is asked to count.
 */
export function adviceFor<Row extends RowOnPaper>(
  job: JobState,
  rows: readonly Row[] = [],
  replies: Replies = {},
): Advice<Row> {
  if (isFinished(job)) return { do: "nothing" };
  if (job.question) return askAbout(job, job.question, rows, replies);
  if (job.fault) return { do: "mend", fault: job.fault };
  if (job.status === "paused") return { do: "resume" };
  return job.waitingFor ? { do: "finish-other", id: job.waitingFor } : { do: "wait" };
}

function askAbout<Row extends RowOnPaper>(
  job: JobState,
  { reason, from, to }: Question,
  rows: readonly Row[],
  replies: Replies,
): QuestionAdvice<Row> {
  const start = stripStart(job);
  const endings = possibleEndings(rows, start, from);
  // Once the last label that was sent is out, the printer can hold no other.
  if ((reason === "end" || reason === "first") && !replies.differs) {
    return { do: "compare", ending: wholeEnding(endings, to - start), printed: to };
  }
  const mayHoldLabels = job.reportsStatus !== true || reason === "cancelled";
  if (mayHoldLabels && !replies.isReady) return { do: "make-ready" };
  if (reason === "first") return { do: "judge-first" };
  if (replies.countsAll || endings.length === 0) return { do: "count-all", start };

  const alike = endings.filter(({ last }) => last.look === replies.look);
  const [one] = alike;
  if (!one) {
    const choices = [...new Set(endings.map(({ last }) => last))];
    return { do: "name-last", choices, printedIfNone: from === start ? from : undefined };
  }
  if (alike.length === 1) return { do: "confirm-last", last: one.last, printed: one.printed };
  const printedByCount = new Map(alike.map(({ inARow, printed }) => [inARow, printed]));
  if (printedByCount.size < alike.length) return { do: "count-all", start };
  return { do: "count-alike", last: one.last, printedByCount };
}

interface PossibleEnding<Row> {
  readonly printed: number;
  readonly last: Row;
  readonly inARow: number;
}

/** How a strip that begins at `start` ends, for each count of labels from `least` on. */
function possibleEndings<Row extends RowOnPaper>(
  rows: readonly Row[],
  start: number,
  least: number,
): PossibleEnding<Row>[] {
  const endings: PossibleEnding<Row>[] = [];
  let look: number | undefined;
  let alikeFrom = start;
  for (const row of rows) {
    if (row.look !== look) alikeFrom = Math.max(row.first, start);
    look = row.look;
    const firstCount = Math.max(row.first + 1, start + 1, least);
    for (let printed = firstCount; printed <= row.first + row.count; printed++) {
      endings.push({ printed, last: row, inARow: printed - alikeFrom });
    }
  }
  return endings;
}

/** The least that the user must look at to know that every label is out. */
function wholeEnding<Row extends RowOnPaper>(endings: readonly PossibleEnding<Row>[], length: number): Ending<Row> {
  const whole = endings.at(-1);
  if (!whole) return { length };
  const { last, inARow } = whole;
  const alike = endings.filter((other) => other !== whole && other.last.look === last.look);
  if (alike.length === 0) return { last, length };
  return alike.some((other) => other.inARow === inARow) ? { length } : { last, inARow, length };
}

// Preflight of a whole batch. A slow one is shared out among threads.
import { proxy, type Remote } from "comlink";
import { useEffect, useState } from "react";
import { PART_ROWS } from "../../../common/printing/api.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { type Check, joinChecks } from "../../../common/printing/preflight.ts";
import { readingAhead } from "../../../common/printing/read-ahead.ts";
import { language } from "../../core/text.ts";
import type { Checker } from "../print.worker.ts";
import { columnLoaders, readParts } from "../server-loaders.ts";
import { type PrintThread, sharedPrintThread, startThread } from "../threads.ts";

const MAX_THREADS = 4;
/** The first thread's pace is measured over this time. */
const PACE_MS = 500;
/** A new thread must load the engine and the fonts, so it starts only if each thread has this much work left. */
const MS_PER_THREAD = 2000;
/** Each thread has so many steps under way, so that it draws one while the next ones' rows are on their way. */
const STEPS_AT_ONCE = 3;
/** Each report of progress renders the whole page again. */
const REPORT_EVERY_MS = 200;

export interface Checking {
  readonly done: number;
  readonly check?: Check;
  readonly error?: unknown;
}

interface Request {
  readonly set: LabelSet;
  readonly from: number;
  readonly to: number;
  readonly decode: boolean;
}

async function checkAll(
  { set, from, to, decode }: Request,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Check> {
  const step = decode ? PART_ROWS / 8 : PART_ROWS;
  const maxThreads = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
  const loaders = { ...columnLoaders, columns: readingAhead(to, readParts) };
  const helpers: PrintThread[] = [];
  const checks: Check[] = [];
  let next = from;
  let done = 0;

  async function takeSteps({ guard }: PrintThread, checker: Remote<Checker>): Promise<void> {
    while (next < to && !signal.aborted) {
      const start = next;
      next = Math.min(start + step, to);
      const check = await guard(checker.check(start, next));
      checks.push(check);
      done += check.rows.length;
    }
  }
  async function work(thread: PrintThread): Promise<void> {
    const opening = thread.remote.checker(language.get(), set, proxy(loaders), decode);
    const checker = (await thread.guard(opening)) as unknown as Remote<Checker>;
    try {
      await Promise.all(Array.from({ length: STEPS_AT_ONCE }, () => takeSteps(thread, checker)));
    } finally {
      void checker.close();
    }
  }
  async function helpIfSlow(firstThread: Promise<void>): Promise<void> {
    const pause = () => Promise.race([firstThread, new Promise((resolve) => setTimeout(resolve, PACE_MS))]);
    // The first step waits for the fonts, so it says nothing of the pace.
    while (done === 0 && next < to && !signal.aborted) await pause();
    const doneBefore = done;
    await pause();
    if (signal.aborted) return;
    const msLeft = (PACE_MS * (to - next)) / Math.max(done - doneBefore, 1);
    const threads = Math.min(Math.floor(msLeft / MS_PER_THREAD), maxThreads);
    while (1 + helpers.length < threads) helpers.push(startThread());
    await Promise.all(helpers.map(work));
  }
  const reporter = setInterval(() => onProgress(done), REPORT_EVERY_MS);
  try {
    const firstThread = work(sharedPrintThread());
    await Promise.all([firstThread, helpIfSlow(firstThread)]);
    return joinChecks(checks);
  } finally {
    clearInterval(reporter);
    next = to;
    for (const helper of helpers) helper.terminate();
  }
}

/** `request` must keep its identity; a new one starts again. */
export function useCheck(request: Request): Checking {
  const [state, setState] = useState<Checking & { request?: Request }>({ done: 0 });
  useEffect(() => {
    const stopper = new AbortController();
    const show = (checking: Checking): void => {
      if (!stopper.signal.aborted) setState({ ...checking, request });
    };
    checkAll(request, stopper.signal, (done) => show({ done })).then(
      (check) => show({ done: check.rows.length, check }),
      (error: unknown) => {
        show({ done: 0, error });
        stopper.abort();
      },
    );
    return () => stopper.abort();
  }, [request]);
  return state.request === request ? state : { done: 0 };
}

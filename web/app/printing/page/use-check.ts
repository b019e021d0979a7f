// Preflight of a whole batch, shared out among threads.
import { proxy, type Remote } from "comlink";
import { useEffect, useState } from "react";
import { PART_ROWS } from "../../../common/printing/api.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { type Check, joinChecks } from "../../../common/printing/preflight.ts";
import { language } from "../../core/text.ts";
import type { Checker } from "../print.worker.ts";
import { serverLoaders } from "../server-loaders.ts";
import { type PrintThread, sharedPrintThread, startThread } from "../threads.ts";

const MAX_THREADS = 4;
/** A thread must load the fonts first, so it is worth starting only for this many rows. */
const ROWS_PER_THREAD = { drawing: 4000, decoding: 200 };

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
  const wanted = Math.ceil((to - from) / ROWS_PER_THREAD[decode ? "decoding" : "drawing"]);
  const count = Math.min(wanted, navigator.hardwareConcurrency, MAX_THREADS);
  const helpers = Array.from({ length: count - 1 }, () => startThread());
  const step = decode ? PART_ROWS / 4 : 2 * PART_ROWS;
  const checks: Check[] = [];
  let next = from;
  let done = 0;
  async function work({ remote, guard }: PrintThread): Promise<void> {
    const checker = (await guard(
      remote.checker(language.get(), set, proxy(serverLoaders), decode),
    )) as unknown as Remote<Checker>;
    try {
      while (next < to && !signal.aborted) {
        const start = next;
        next = Math.min(start + step, to);
        const check = await guard(checker.check(start, next));
        checks.push(check);
        done += check.rows.length;
        onProgress(done);
      }
    } finally {
      void checker.close();
    }
  }
  try {
    await Promise.all([sharedPrintThread(), ...helpers].map(work));
    return joinChecks(checks);
  } finally {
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

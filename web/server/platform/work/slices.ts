// Long work on the thread that answers requests goes in slices, and other requests are served in between.
import { setTimeout as delay, setImmediate } from "node:timers/promises";

/** In milliseconds, as are the next two. */
const SLICE_TIME = 4;
/** A read that is older is long work itself. */
const QUICK_READ = 100;
const LONGEST_PAUSE = 15;

const reads = new Set<{ arrivedAt: number; answered: Promise<void> }>();

/** Tells of a read that has just arrived. Call the result once it is answered. */
export function noteRead(): () => void {
  let settle = (): void => {};
  const read = { arrivedAt: performance.now(), answered: new Promise<void>((resolve) => (settle = resolve)) };
  reads.add(read);
  return () => {
    reads.delete(read);
    settle();
  };
}

/**
 * For between two slices or batches. A read needs this thread again after each of its queries, and would wait for a
 * slice every time, so those under way are left to finish. Work that may be a read's own says when it `began`, and
 * waits only for later ones.
 */
export async function giveWay(began = 0): Promise<void> {
  await setImmediate();
  const since = Math.max(began, performance.now() - QUICK_READ);
  const quick = [...reads].filter(({ arrivedAt }) => arrivedAt > since);
  if (quick.length === 0) return;
  await Promise.race([Promise.all(quick.map(({ answered }) => answered)), delay(LONGEST_PAUSE)]);
}

/** A loop over a list that may be long: other requests are served in between. */
export async function eachInSlices<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  const began = performance.now();
  let sliceEnd = began + SLICE_TIME;
  for (const item of items) {
    if (performance.now() > sliceEnd) {
      await giveWay(began);
      sliceEnd = performance.now() + SLICE_TIME;
    }
    visit(item);
  }
}

/** `items.map(convert)`, in the same way. */
export async function mapInSlices<T, R>(items: readonly T[], convert: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  await eachInSlices(items, (item) => results.push(convert(item)));
  return results;
}

const REST_PER_WORK = 3;
const LONGEST_REST = 100;

/**
 * For work that nobody waits for. Call the result between its steps: it rests three times as long as the last one took,
 * so that most requests, writes too, meet no step at all.
 */
export function unhurried(): () => Promise<void> {
  let stepBegan = performance.now();
  return async () => {
    await delay(Math.min((performance.now() - stepBegan) * REST_PER_WORK, LONGEST_REST));
    stepBegan = performance.now();
  };
}

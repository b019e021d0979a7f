// Long work on the thread that answers requests goes in slices, and other requests are served in between.
import { setTimeout as delay, setImmediate } from "node:timers/promises";

/** In milliseconds, as are the next two. */
const SLICE_TIME = 4;
/** A read that is older is long work itself. */
const QUICK_READ = 150;
const LONGEST_PAUSE = 25;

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
 * For between the batches of a long write or its planning. A read needs this thread again after each of its queries,
 * and would wait for a batch every time. So those under way are left to finish.
 */
export async function giveWay(): Promise<void> {
  await setImmediate();
  const quick = [...reads].filter(({ arrivedAt }) => performance.now() - arrivedAt < QUICK_READ);
  if (quick.length === 0) return;
  await Promise.race([Promise.all(quick.map(({ answered }) => answered)), delay(LONGEST_PAUSE)]);
}

/** A loop over a list that may be long: other requests are served in between. */
export async function eachInSlices<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_TIME;
  for (const item of items) {
    if (performance.now() > sliceEnd) {
      await setImmediate();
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

export const sameItems = (a: readonly unknown[] | undefined, b: readonly unknown[]): boolean =>
  a?.length === b.length && b.every((part, index) => part === a[index]);

/** Gives the very same result for as long as the arguments stay the same. */
export function memoize<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || !sameItems(last.args, args)) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Runs `work` one at a time. However often it is asked for meanwhile, it runs once more afterwards. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let running = false;
  let again = false;
  const ask = (): void => {
    again = running;
    if (running) return;
    running = true;
    void work().finally(() => {
      running = false;
      if (again) ask();
    });
  };
  return ask;
}

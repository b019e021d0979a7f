import type { JobState } from "../../../common/plugin/protocol.ts";

const WINDOW_MS = 30_000;
const LEAST_MS = 2000;

/** How far a job has come. Without status from the printer, all that is known is what was sent. */
export const progressOf = (state: JobState): number => (state.reportsStatus === false ? state.sent : state.confirmed);

/** The recent speed of a job. Pauses and faults do not count. */
export class Pace {
  #samples: { at: number; done: number }[] = [];

  secondsLeft(state: JobState, at = performance.now()): number | undefined {
    const done = progressOf(state);
    this.#samples = state.status === "printing" ? this.#samples.filter((sample) => at - sample.at < WINDOW_MS) : [];
    if (at - (this.#samples.at(-1)?.at ?? -WINDOW_MS) > 250) this.#samples.push({ at, done });
    const [oldest] = this.#samples;
    if (!oldest || at - oldest.at < LEAST_MS || done <= oldest.done) return undefined;
    return ((state.total - done) * (at - oldest.at)) / (done - oldest.done) / 1000;
  }
}

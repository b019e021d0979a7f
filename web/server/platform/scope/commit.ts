import type { Db } from "../db/schema.ts";

/** What JSON can hold. A write with nothing to say answers null. */
export type Answer = object | string | number | boolean | null;

/** Keeps a request's answer for its repeats. A request without a key has none. */
export interface AnswerKeeper {
  /** Ends the transaction if a twin of this request has committed. */
  stopIfAnswered(db: Db): Promise<void>;
  keep(db: Db, answer: unknown): Promise<void>;
}

/** An answer that was stored with its write. A writing route must return one, and gets it from `scope.commit`. */
export class Committed<T> {
  /** Being private, it keeps a plain `{ answer }` from passing as one. */
  readonly #answer: T;

  constructor(answer: T) {
    this.#answer = answer;
  }

  get answer(): T {
    return this.#answer;
  }
}

import type { Db } from "./schema.ts";

/** It is given the `Database`, to tell apart several in one process. */
type FollowUp = (database: object) => void;

const followUps = new WeakMap<Db, FollowUp[]>();

/** Runs once the transaction has committed, and never if it is rolled back. A kill may come in between. */
export function afterCommit(transaction: Db, followUp: FollowUp): void {
  const earlier = followUps.get(transaction);
  if (earlier) earlier.push(followUp);
  else followUps.set(transaction, [followUp]);
}

export function followUpsOf(transaction: Db): readonly FollowUp[] {
  return followUps.get(transaction) ?? [];
}

// An import writes its assets in many short transactions, under ids that no query sees until one last commit.

import { idsOf } from "../../../../common/collections.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { type Additions, purgeAssets } from "./index.ts";

const DISCARD_BATCH = 2000;

export interface IdRange {
  readonly from: number;
  readonly to: number;
}

async function setHidden(tx: WriteScope, { from, to }: IdRange): Promise<void> {
  await tx.updateCompany({ hiddenFrom: from, hiddenTo: to });
}

export async function hiddenRange(scope: Scope): Promise<IdRange | undefined> {
  const range = await scope.company().select(["hiddenFrom as from", "hiddenTo as to"]).executeTakeFirstOrThrow();
  return range.from === 0 ? undefined : range;
}

/** Reserves ids for so many assets. A company has one such range at a time: undefined while it is taken. */
export async function hideRange(tx: WriteScope, count: number): Promise<IdRange | undefined> {
  if (await hiddenRange(tx)) return undefined;
  const size = Math.max(count, 1);
  const from = await tx.newIds(size);
  const range = { from, to: from + size - 1 };
  await setHidden(tx, range);
  return range;
}

/** `additions` are those that every `insertAssets` into the range was given. */
export async function revealRange(tx: WriteScope, additions: Additions): Promise<void> {
  await setHidden(tx, { from: 0, to: 0 });
  await additions.save(tx);
}

/** Removes some of this range's assets, if it is still the hidden one. True once it is empty and given up. */
export async function discardRange(tx: WriteScope, range: IdRange): Promise<boolean> {
  if ((await hiddenRange(tx))?.from !== range.from) return true;
  const rows = await tx.db
    .selectFrom("assets")
    .select("id")
    .where("id", ">=", range.from)
    .where("id", "<=", range.to)
    .limit(DISCARD_BATCH)
    .execute();
  await purgeAssets(tx, idsOf(rows));
  if (rows.length === DISCARD_BATCH) return false;
  await setHidden(tx, { from: 0, to: 0 });
  return true;
}

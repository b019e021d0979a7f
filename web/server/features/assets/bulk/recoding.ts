// The new codes of a bulk edit, and which of them cannot be given.
import type { AppError } from "../../../../common/api/errors.ts";
import { type BulkChange, bulkErrors } from "../../../../common/assets/bulk.ts";
import { checkCode, codesFrom } from "../../../../common/assets/rules.ts";
import { fold } from "../../../../common/fold.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { readIds } from "../query/select.ts";
import { holdersOfCodes } from "../store/index.ts";
import type { AssetRow, RowChange } from "../tables.ts";

/** Undefined for an asset that keeps its code. */
export type Recoder = (asset: AssetRow) => string | undefined;

/** `codes` go with `ids`, one each. They keep a preview's numbering where the assets that it skipped are left out. */
export function recoderOf(
  { firstCode, codePrefix }: BulkChange["set"],
  ids: readonly number[],
  codes?: readonly string[],
): Recoder {
  if (firstCode && codePrefix) throw bulkErrors.recodedTwice();
  if (codes && codes.length !== ids.length) throw bulkErrors.codeForEach();
  if (firstCode) checkCode(firstCode);
  const listed = codes ?? (firstCode ? codesFrom(firstCode, ids.length) : undefined);
  if (listed) {
    const codeOf = new Map(ids.map((id, index) => [id, listed[index]]));
    return ({ id }) => codeOf.get(id);
  }
  if (!codePrefix) return () => undefined;
  const { from, to } = codePrefix;
  return ({ code }) => (fold(code.slice(0, from.length)) === fold(from) ? to + code.slice(from.length) : undefined);
}

/**
 * By asset, why it cannot have its new code. A code never passes straight from one asset to another, whose label
 * would then open the wrong one. Nor does a former code, but for that of an asset among `selectedIds` that was never
 * printed: so a numbering can be done again.
 */
export async function codeRefusals(
  scope: Scope,
  moves: readonly RowChange[],
  selectedIds: ReadonlySet<number>,
): Promise<Map<number, AppError>> {
  const refusals = new Map<number, AppError>();
  const recoded = moves.filter(({ before, after }) => before.codeKey !== after.codeKey).map(({ after }) => after);
  if (recoded.length === 0) return refusals;
  const keys = recoded.map(({ codeKey }) => codeKey);
  const holders = await holdersOfCodes(scope, keys);
  const former = await scope.select("formerCodes").selectAll().where(scope.among("codeKey", keys)).execute();
  const formerOwners = new Map(former.map(({ codeKey, assetId }) => [codeKey, assetId]));
  const selectedOwners = [...formerOwners.values()].filter((id) => selectedIds.has(id));
  const unprinted = scope.assets().where("printedAt", "is", null).where(scope.among("id", selectedOwners));
  const unlabelledIds = new Set(await readIds(unprinted));
  for (const { id, codeKey } of recoded) {
    const ownerId = formerOwners.get(codeKey) ?? id;
    if (holders.has(codeKey)) refusals.set(id, bulkErrors.codeInUse());
    else if (ownerId !== id && !unlabelledIds.has(ownerId)) refusals.set(id, bulkErrors.codeOnceUsed());
  }
  return refusals;
}

// Writes an import's new assets under their hidden ids, a batch to a transaction.

import { setImmediate } from "node:timers/promises";
import { BLOCK, offsetOf } from "../../../common/assets/search/bits.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { Additions, insertRows, type NewAsset, newRows } from "../assets/store/index.ts";
import type { AssetRow } from "../assets/tables.ts";
import { changeImport } from "./records.ts";
import { settleReferences, settleWhole } from "./references.ts";
import type { ImportRow } from "./tables.ts";

/** One transaction of an import that is still running. */
export type Step = (work: (tx: WriteScope, record: ImportRow) => Promise<unknown>) => Promise<unknown>;

/**
 * A commit rewrites a page of each index for nearly every asset, unless assets share pages. So batches grow with
 * the import, up to what another writer can be asked to wait for.
 */
function batchSize(done: number, sharesDatabase: boolean): number {
  // A writer in another process finds the lock free only at its next try.
  const most = Math.ceil(BLOCK / (sharesDatabase ? 6 : 3));
  return Math.min(Math.max(Math.ceil(done / 2), 1000), most);
}

/** Answers with what the assets add to the summaries once they show. It empties `assets`, to free their memory. */
export async function writeNewAssets(
  step: Step,
  assets: NewAsset[],
  firstAddedId: number,
  sharesDatabase: boolean,
): Promise<Additions> {
  function batchFrom(start: number, tx: WriteScope, record: ImportRow): AssetRow[] {
    const firstId = record.hiddenFrom + start;
    // A batch ends with its block of the search index.
    const size = Math.min(batchSize(start, sharesDatabase), BLOCK - offsetOf(firstId));
    const rows = newRows(tx, assets.splice(0, size), firstId);
    for (const row of rows) {
      settleReferences(row, firstAddedId);
      settleWhole(row, record.hiddenFrom);
      row.importId = record.id;
    }
    return rows;
  }

  const additions = new Additions();
  const count = assets.length;
  let done = 0;
  let prepared: Promise<AssetRow[]> | undefined;
  while (done < count) {
    await step(async (tx, record) => {
      const rows = (await prepared) ?? batchFrom(done, tx, record);
      await insertRows(tx, rows, { kind: "import", sourceId: record.id, note: record.name }, additions);
      done += rows.length;
      await changeImport(tx, record.id, { done });
      // The next batch is worked out while the database commits this one. A failure is met by the next step.
      prepared = setImmediate().then(() => batchFrom(done, tx, record));
      prepared.catch(() => {});
    });
  }
  if (count > 0) await step((tx) => additions.index(tx));
  return additions;
}

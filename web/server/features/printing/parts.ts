// The parts of a batch, as their reader may see them today.
import { readBatchColumns, readBatchPart } from "../../../common/printing/api.ts";
import { toColumns } from "../../../common/printing/columns.ts";
import type { LabelAsset, LabelColumns } from "../../../common/printing/fields.ts";
import { JsonBytes, route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { findBatch, readContents } from "./batches.ts";
import { isUntrimmed, readKeptPart } from "./job-batch.ts";
import { refuseHiddenPrice, withinScope } from "./rights.ts";
import { columnsJsonOf, isByColumns } from "./stored-part.ts";

async function requireBatch(scope: Scope, id: number): Promise<void> {
  refuseHiddenPrice(scope, (await findBatch(scope, id)).priceColumn);
}

async function readRows(scope: Scope, batchId: number, part: number): Promise<LabelAsset[]> {
  return withinScope(scope, await readKeptPart(scope, batchId, part));
}

async function readColumns(scope: Scope, batchId: number, first: number, count: number): Promise<LabelColumns[]> {
  const parts: LabelColumns[] = [];
  for (let part = first; part < first + count; part++) {
    const rows = await readRows(scope, batchId, part);
    if (rows.length === 0) break;
    parts.push(toColumns(rows));
  }
  return parts;
}

/** The same parts, unparsed. Undefined where a row or a field may have to be blanked, or a part is stored by rows. */
async function readAsStored(
  scope: Scope,
  batchId: number,
  first: number,
  count: number,
): Promise<JsonBytes | undefined> {
  if (scope.actor.departments !== null || (await isUntrimmed(scope, batchId))) return undefined;
  const contents = await readContents(scope, batchId, first, count);
  if (!contents.every(isByColumns)) return undefined;
  const parts = await Promise.all(contents.map(columnsJsonOf));
  const pieces = parts.flatMap((json, index) => (index === 0 ? [json] : [Buffer.from(","), json]));
  return new JsonBytes(Buffer.concat([Buffer.from('{"parts":['), ...pieces, Buffer.from("]}")]));
}

export const partRoutes = [
  route(readBatchPart, async ({ input: { id, part }, scope }) => {
    await requireBatch(scope, id);
    return { assets: await readRows(scope, id, part) };
  }),
  route(readBatchColumns, async ({ input: { id, part, parts = 1 }, scope }) => {
    await requireBatch(scope, id);
    return (await readAsStored(scope, id, part, parts)) ?? { parts: await readColumns(scope, id, part, parts) };
  }),
];

// Reads all that labels can say of many assets, and nothing more.
import { batchesOf } from "../../../common/batches.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import { jsonArray, jsonRowReader } from "../../platform/db/json-rows.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { readFieldNames } from "../assets/field-parameters/names.ts";
import {
  LABEL_COLUMNS,
  type LabelRow,
  labelAssetOf,
  openNetValues,
  type Person,
  readCategories,
  readPaths,
  readPeople,
} from "../assets/labels/label-asset.ts";
import { codesOf } from "../assets/query/codes-of.ts";

type Row = LabelRow & { printedAt: number | null };
const COLUMNS = [...LABEL_COLUMNS, "printedAt"] as const;
const rowOf = jsonRowReader<Row>(COLUMNS);

interface Labels {
  readonly assets: LabelAsset[];
  /** How many of them have been printed. */
  readonly printed: number;
}

/** `people` keeps those who have been read, since most of them hold several assets. */
async function readLabels(scope: Scope, ids: readonly number[], people: Map<number | null, Person>): Promise<Labels> {
  const query = scope.assets().select(jsonArray(scope.dialect, COLUMNS).as("json"));
  const found = await query.where(scope.among("assets.id", ids)).execute();
  const rows = inOrderOf(ids, await mapInSlices(found, ({ json }) => rowOf(json)));
  const withNewUser = rows.filter(({ staffId }) => !people.has(staffId));
  for (const [id, person] of await readPeople(scope, withNewUser)) people.set(id, person);
  const parentIds = rows.map(({ parentId }) => parentId);
  const lookups = {
    paths: await readPaths(scope, rows),
    people,
    categories: await readCategories(scope, rows),
    netFen: await openNetValues(scope),
    parentCodes: await codesOf(scope, parentIds, scope.assets()),
    fieldNames: await readFieldNames(scope),
  };
  return {
    assets: await mapInSlices(rows, (row) => labelAssetOf(row, lookups)),
    printed: rows.filter(({ printedAt }) => printedAt !== null).length,
  };
}

/**
 * Those of the assets that the user may see, in the order of `ids`, `size` at a time. The next ones are read while the
 * caller works on these.
 */
export async function* labelsOf(scope: Scope, ids: readonly number[], size: number): AsyncGenerator<Labels> {
  const people = new Map<number | null, Person>();
  let earlier: Promise<Labels> | undefined;
  for (const some of batchesOf(ids, size)) {
    const later = readLabels(scope, some, people);
    // Its failure is met at its turn, unless the caller has failed by then.
    later.catch(() => {});
    if (earlier) yield await earlier;
    earlier = later;
  }
  if (earlier) yield await earlier;
}

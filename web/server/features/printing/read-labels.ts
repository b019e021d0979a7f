// Reads all that labels can say of many assets, and nothing more.
import { batchesOf } from "../../../common/batches.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { inOrderOf } from "../../platform/db/by-text.ts";
import { readByColumns } from "../../platform/db/json-columns.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { giveWay, mapInSlices } from "../../platform/work/slices.ts";
import { readFieldNames } from "../assets/field-parameters/names.ts";
import {
  type ById,
  LABEL_COLUMNS,
  type LabelRow,
  labelAssetOf,
  openNetValues,
  readCategories,
  readPaths,
  readPeople,
} from "../assets/labels/label-asset.ts";
import { codesOf } from "../assets/query/codes-of.ts";

const COLUMNS = [...LABEL_COLUMNS, "printedAt"] as const;

interface Labels {
  readonly assets: LabelAsset[];
  /** How many of them have been printed. */
  readonly printed: number;
}

type Lookup<T> = (rows: readonly LabelRow[]) => Promise<ById<T>>;

/** Asks `read` only about the rows whose `key` it has not met. */
function keeping<T>(key: "departmentId" | "staffId" | "classificationId", read: Lookup<T>): Lookup<T> {
  const known = new Map<number | null, T>();
  return async (rows) => {
    const unknown = rows.filter((row) => row[key] !== null && !known.has(row[key]));
    if (unknown.length > 0) for (const [id, value] of await read(unknown)) known.set(id, value);
    return known;
  };
}

/** Makes the function that reads some of a batch's assets. What many of them share is read only once. */
async function openReader(scope: Scope): Promise<(ids: readonly number[]) => Promise<Labels>> {
  const netFen = await openNetValues(scope);
  const fieldNames = await readFieldNames(scope);
  const paths = keeping("departmentId", (rows) => readPaths(scope, rows));
  const people = keeping("staffId", (rows) => readPeople(scope, rows));
  const categories = keeping("classificationId", (rows) => readCategories(scope, rows));

  return async (ids) => {
    const rows = inOrderOf(ids, await readByColumns(scope.dialect, scope.assetsWithIds(ids), COLUMNS));
    const parentIds = rows.map(({ parentId }) => parentId);
    const lookups = {
      paths: await paths(rows),
      people: await people(rows),
      categories: await categories(rows),
      parentCodes: await codesOf(scope, parentIds, scope.assets()),
      netFen,
      fieldNames,
    };
    return {
      assets: await mapInSlices(rows, (row) => labelAssetOf(row, lookups)),
      printed: rows.filter(({ printedAt }) => printedAt !== null).length,
    };
  };
}

/**
 * Those of the assets that the user may see, in the order of `ids`, `size` at a time. The next ones are read while the
 * caller works on these.
 */
export async function* labelsOf(scope: Scope, ids: readonly number[], size: number): AsyncGenerator<Labels> {
  const read = await openReader(scope);
  let earlier: Promise<Labels> | undefined;
  for (const some of batchesOf(ids, size)) {
    const later = read(some);
    // Its failure is met at its turn, unless the caller has failed by then.
    later.catch(() => {});
    // This lets the query leave before the caller takes the thread.
    await giveWay();
    if (earlier) yield await earlier;
    earlier = later;
  }
  if (earlier) yield await earlier;
}

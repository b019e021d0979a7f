// Labels in the order in which someone walks past their assets: building by building, room by room.
import { batchesOf } from "../../../common/batches.ts";
import { addTo } from "../../../common/collections.ts";
import { namesIn } from "../../../common/places/path.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { BLANK_ROW } from "../../../common/printing/kept.ts";
import { compareKeys, textKey } from "../../../common/text/order.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { mapInSlices } from "../../platform/work/slices.ts";
import { placesBy } from "../assets/place-tree.ts";
import { IDS_A_READ } from "./job-assets.ts";

export interface Walk {
  readonly ids: number[];
  /** The path of each asset's place. Blank for none. */
  readonly rooms: ReadonlyMap<number, string>;
  readonly roomCount: number;
}

interface Room {
  readonly path: string;
  /** Of each name in the path, from the top down. */
  readonly keys: readonly string[];
}

/** Level by level, so that a floor is finished before the next begins. A place comes before those inside it. */
function compareRooms(a: Room, b: Room): number {
  for (const [level, key] of a.keys.entries()) {
    const other = b.keys[level];
    if (other === undefined) return 1;
    if (key !== other) return compareKeys(key, other);
  }
  return a.keys.length - b.keys.length || compareKeys(a.path, b.path);
}

/** Within a room they keep their order. Assets without a place come last. */
export async function walkPast(scope: Scope, ids: readonly number[]): Promise<Walk> {
  const rooms = new Map<number, string>();
  for (const some of batchesOf(ids, IDS_A_READ)) {
    const assets = scope.db.selectFrom("assets").select(["id", "placeId"]);
    const rows = await assets.where(scope.among("id", some)).execute();
    const places = await placesBy(scope, "id", [...new Set(rows.flatMap(({ placeId }) => placeId ?? []))]);
    for (const { id, placeId } of rows) rooms.set(id, places.get(placeId ?? 0)?.path ?? "");
  }
  const idsIn = new Map<string, number[]>();
  for (const id of ids) {
    const path = rooms.get(id) ?? "";
    addTo(idsIn, path, id);
  }
  const named = [...idsIn.keys()].filter((path) => path !== "");
  const keyed = await mapInSlices(named, (path): Room => ({ path, keys: namesIn(path).map(textKey) }));
  const paths = [...keyed.sort(compareRooms).map(({ path }) => path), ""];
  return { ids: paths.flatMap((path) => idsIn.get(path) ?? []), rooms, roomCount: idsIn.size };
}

export const dividerRow = (path: string): LabelAsset => ({ ...BLANK_ROW, depositSite: path, divider: true });

// Places are printed as assets are. A place's row has its id, its name as the name and its path as the location.
import type { z } from "zod";
import { batchesOf } from "../../../common/batches.ts";
import { LIMITS } from "../../../common/limits.ts";
import { placeCode } from "../../../common/places/label.ts";
import { type freezePlaces, PART_ROWS, type PrintBatch, printErrors } from "../../../common/printing/api.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import { BLANK_ROW } from "../../../common/printing/kept.ts";
import { sortedByText } from "../../../common/text/order.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope } from "../../platform/scope/scope.ts";
import { keyWithin, visiblePlaces } from "../assets/place-tree.ts";
import { requirePlace } from "../places/read.ts";
import { closeBatch, openBatch, PARTS_A_WRITE } from "./batches.ts";
import { pack } from "./stored-part.ts";

type Choice = z.output<typeof freezePlaces.input>;

async function rowsOf(scope: Scope, { id, alone }: Choice): Promise<LabelAsset[]> {
  let query = visiblePlaces(scope).select(["id", "name", "path"]);
  if (id !== undefined) {
    const place = await requirePlace(scope, id);
    query = alone ? query.where("id", "=", place.id) : query.where(keyWithin("key", place.key));
  }
  const places = await query.execute();
  const limit = LIMITS.printAssets;
  if (places.length > limit) throw printErrors.tooManyAssets({ count: places.length, limit });
  return sortedByText(places, ({ path }) => path).map((place) => ({
    ...BLANK_ROW,
    id: place.id,
    assetCoding: placeCode(place.id),
    assetName: place.name,
    depositSite: place.path,
  }));
}

export async function freezePlaceLabels(scope: RootScope, choice: Choice): Promise<Committed<PrintBatch>> {
  const rows = await rowsOf(scope, choice);
  const batchId = await openBatch(scope);
  let part = 0;
  for (const some of batchesOf(rows, PARTS_A_WRITE * PART_ROWS)) {
    const contents = await Promise.all([...batchesOf(some, PART_ROWS)].map(pack));
    const parts = contents.map((packed) => ({ batchId, part: part++, ...packed }));
    await scope.write((tx) => tx.insert("printParts", parts));
  }
  return closeBatch(scope, {
    id: batchId,
    count: rows.length,
    missing: 0,
    printedBefore: 0,
    parameterNames: [],
    companyName: scope.actor.companyName,
    publicAddress: scope.actor.settings.publicAddress,
    ofPlaces: true,
  });
}

// The history of something that has assets: a place, a person or a department.

import type { Paging } from "../../../../common/api/fields.ts";
import type { AssetMove, OwnChange } from "../../../../common/assets/moves.ts";
import type { Language } from "../../../../common/language.ts";
import { countOf } from "../../../platform/db/count.ts";
import type { Query, Scope } from "../../../platform/scope/scope.ts";
import type { AssetChangeRow } from "../tables.ts";
import { namesAssetOf, readAssets } from "./select.ts";

const CHANGES_SHOWN = 20;

type Ends = readonly [from: keyof AssetChangeRow, to: keyof AssetChangeRow];

function movesOf(scope: Scope, [from, to]: Ends, ids: readonly number[]): Query<"assetChanges"> {
  const at = (column: string) => scope.select("assetChanges").select("id").where(scope.among(column, ids));
  const moves = scope.select("assetChanges").where("id", "in", at(from).union(at(to)));
  if (!scope.actor.departments) return moves;
  return moves.where(namesAssetOf("assetChanges.assetId", scope.assets("both")));
}

/** The change records that have one of these ids at either end, newest first, of the assets that the user may see. */
export async function pageOfMoves(
  scope: Scope,
  ends: Ends,
  ids: readonly number[],
  { location, length }: Paging,
): Promise<{ moveCount: number; page: { record: AssetChangeRow; move: AssetMove }[] }> {
  const moves = movesOf(scope, ends, ids);
  const records = await moves.selectAll().orderBy("id", "desc").limit(length).offset(location).execute();
  const assetRows = await readAssets(scope, [...new Set(records.map(({ assetId }) => assetId))], "both");
  const assets = new Map(assetRows.map((asset) => [asset.id, asset]));
  const page = records.flatMap((record) => {
    const asset = assets.get(record.assetId);
    if (!asset) return [];
    const move: AssetMove = {
      id: record.id,
      assetId: asset.id,
      assetCoding: asset.code,
      assetName: asset.name,
      kind: record.kind,
      sourceId: record.sourceId,
      note: record.note,
      userName: record.userName,
      createTime: new Date(record.at).toISOString(),
    };
    return { record, move };
  });
  return { moveCount: await countOf(moves), page };
}

/** They name other places and departments, which a user with a scope may not know. */
export async function ownChanges(scope: Scope, ids: readonly number[], language: Language): Promise<OwnChange[]> {
  if (scope.actor.departments) return [];
  const entries = scope.select("activity").selectAll().where(scope.among("subjectId", ids));
  const rows = await entries.orderBy("id", "desc").limit(CHANGES_SHOWN).execute();
  return rows.map((row) => ({
    id: row.id,
    userName: row.userName,
    createTime: new Date(row.at).toISOString(),
    text: row[language],
  }));
}

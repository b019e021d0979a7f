import type { OutputOf } from "../../../common/api/endpoint.ts";
import { allows } from "../../../common/api/permissions.ts";
import { EVENT_RULES } from "../../../common/assets/events.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { assetParts, type Member, setWhole } from "../../../common/assets/parts.ts";
import { isSameCustody } from "../../../common/assets/standing.ts";
import { idsOf } from "../../../common/collections.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { requireAsset, requireAssets } from "./checks.ts";
import { presentAssets } from "./query/present.ts";
import { readAssets } from "./query/select.ts";
import { refuseChanged } from "./revisions.ts";
import { isAtHand } from "./store/following.ts";
import { type AssetUpdate, updateAssets } from "./store/index.ts";
import { partIdsOf } from "./store/part-tree.ts";
import type { AssetRow } from "./tables.ts";

/** To join a whole that is lent or under repair is to be lent or repaired, and needs that permission. */
function canJoin(scope: Scope, part: AssetRow, whole: AssetRow): boolean {
  if (whole.status === AssetStatus.scrapped || part.status === AssetStatus.scrapped) return false;
  if (isSameCustody(part, whole)) return true;
  const step = whole.status === AssetStatus.borrowed ? "borrow" : "maintain";
  return isAtHand(part) && (isAtHand(whole) || allows(scope.actor, EVENT_RULES[step].access));
}

/** The part takes the whole's holder and place. One that is out or scrapped is linked, and stays where it is. */
export function joining(scope: Scope, before: AssetRow, whole: AssetRow | undefined): AssetUpdate {
  if (!whole || !canJoin(scope, before, whole)) return { before, patch: { parentId: whole?.id ?? null } };
  return { before, event: { kind: "follow", whole }, patch: { parentId: whole.id, location: whole.location } };
}

export async function linkParts(tx: WriteScope, partIds: readonly number[], wholeId: number | null): Promise<void> {
  const whole = wholeId ? await requireAsset(tx, wholeId) : undefined;
  const parts = await requireAssets(tx, [...new Set(partIds)]);
  const updates = parts.map((before) => joining(tx, before, whole));
  await updateAssets(tx, updates, { kind: "edit" });
}

async function membersBeside(scope: Scope, own: AssetRow, ids: readonly number[]): Promise<Member[]> {
  const rows = await readAssets(scope, ids);
  const apart = rows.map((row) => !isSameCustody(row, own) || row.placeId !== own.placeId);
  return (await presentAssets(scope, rows)).map((asset, index) => ({
    id: asset.id,
    revision: asset.revision,
    assetCoding: asset.assetCoding,
    assetName: asset.assetName,
    serial: asset.serial,
    status: asset.status,
    missingDate: asset.missingDate,
    affiliatedDept: asset.affiliatedDept,
    deptLabel: asset.deptLabel,
    affiliatedStaff: asset.affiliatedStaff,
    StaffName: asset.StaffName,
    depositSite: asset.depositSite,
    isApart: apart[index] ?? false,
  }));
}

async function readFamily(scope: Scope, id: number): Promise<OutputOf<typeof assetParts>> {
  const own = await requireAsset(scope, id);
  const [whole = null] = await membersBeside(scope, own, own.parentId === null ? [] : [own.parentId]);
  const partIds = (await partIdsOf(scope, [id])).sort((a, b) => a - b);
  return { whole, parts: await membersBeside(scope, own, partIds) };
}

export const partRoutes = [
  route(assetParts, ({ input, scope }) => scope.snapshot((view) => readFamily(view, input.assetId))),
  route(setWhole, ({ input: { parentId, parts }, scope }) =>
    scope.commit(async (tx) => {
      const seen = parts.flatMap(({ id, revision }) => (revision === undefined ? [] : [[id, revision] as const]));
      await refuseChanged(tx, new Map(seen));
      await linkParts(tx, idsOf(parts), parentId);
      return null;
    }),
  ),
];

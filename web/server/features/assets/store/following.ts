// What becomes of parts when their whole moves. Only a part that was with it follows.
import type { LifeEvent } from "../../../../common/assets/events.ts";
import { Refusal } from "../../../../common/assets/life-cycle.ts";
import { AssetStatus } from "../../../../common/assets/model.ts";
import { isSameCustody } from "../../../../common/assets/standing.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { readAssets } from "../query/select.ts";
import type { AssetRow, RowChange } from "../tables.ts";
import { partIdsOf } from "./part-tree.ts";
import { type AssetUpdate, circumstancesOf, nextRow } from "./rows.ts";

export const isAtHand = ({ status }: AssetRow): boolean => status === AssetStatus.idle || status === AssetStatus.inUse;
const isInRegister = (asset: AssetRow): boolean => asset.status !== AssetStatus.scrapped && asset.deletedAt === null;
const changesCustody = ({ before, after }: RowChange): boolean => !isSameCustody(before, after);
const changesPlace = ({ before, after }: RowChange): boolean => before.location !== after.location;

/** To scrap or delete a whole does nothing to its parts: each has its own value, and may be used again. */
function takesPartsAlong(move: RowChange): boolean {
  return (changesCustody(move) || changesPlace(move)) && isInRegister(move.before) && isInRegister(move.after);
}

function custodyEvent(part: AssetRow, whole: RowChange): LifeEvent | undefined {
  const { before, after } = whole;
  if (!changesCustody(whole)) return undefined;
  if (isSameCustody(part, before)) return { kind: "follow", whole: after };
  const comesBackToIt =
    part.resumeStatus === before.status &&
    part.resumeDepartmentId === before.departmentId &&
    part.resumeStaffId === before.staffId;
  if (!comesBackToIt || !isAtHand(before) || !isAtHand(after)) return undefined;
  return { kind: "followLater", to: { departmentId: after.departmentId, staffId: after.staffId } };
}

/** `own` is what the same write has done to the part itself. That is never overruled. */
function stepOf(part: AssetRow, whole: RowChange, own: RowChange | undefined): Omit<AssetUpdate, "before"> {
  const event = own && changesCustody(own) ? undefined : custodyEvent(part, whole);
  const wasThere = part.placeId === whole.before.placeId && !(own && changesPlace(own));
  // A part that another department has is none of this user's business.
  const isNear = event !== undefined || part.departmentId === whole.before.departmentId;
  const patch = changesPlace(whole) && wasThere && isNear ? { location: whole.after.location } : undefined;
  return { ...(event && { event }), ...(patch && { patch }) };
}

/** The updates that take parts along with these moves, on all levels. Those of `stayingIds` are left where they are. */
export async function followersOf(
  scope: Scope,
  moves: readonly RowChange[],
  stayingIds: ReadonlySet<number> = new Set(),
): Promise<AssetUpdate[]> {
  const followers = new Map<number, AssetUpdate>();
  // A part that needs approval is not left behind in silence: the store refuses its update.
  const now = { ...circumstancesOf(scope), gates: undefined };
  let ownMoves: Map<number, RowChange> | undefined;
  let level = moves.filter(takesPartsAlong);
  while (level.length > 0) {
    const wholes = new Map<number | null, RowChange>(level.map((move) => [move.after.id, move]));
    const partIds = await partIdsOf(
      scope,
      level.map(({ after }) => after.id),
    );
    if (partIds.length === 0) break;
    ownMoves ??= new Map(moves.map((move) => [move.after.id, move]));
    level = [];
    for (const part of await readAssets(scope.wholeCompany(), partIds)) {
      const whole = wholes.get(part.parentId);
      if (!whole || !isInRegister(part) || stayingIds.has(part.id)) continue;
      const step = stepOf(part, whole, ownMoves.get(part.id));
      const after = nextRow({ before: part, ...step }, now);
      if (after instanceof Refusal || !takesPartsAlong({ before: part, after })) continue;
      // Its holder and its place may reach it on two levels, where its whole is a part that was edited too.
      followers.set(part.id, { ...followers.get(part.id), before: part, ...step });
      level.push({ before: part, after });
    }
  }
  return [...followers.values()];
}

// An asset that is promised to someone for later days cannot be given to anyone else for those days, by any write.
import { defineErrors } from "../../../../common/api/errors.ts";
import { homeOf } from "../../../../common/assets/approval.ts";
import { AssetStatus } from "../../../../common/assets/model.ts";
import type { Standing } from "../../../../common/assets/standing.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { AssetRow } from "../tables.ts";
import { type AssetUpdate, circumstancesOf, nextStanding } from "./rows.ts";

export interface BookingRow {
  companyId: number;
  assetId: number;
  requestId: number;
  fromDay: string;
  toDay: string;
}

declare module "../../../platform/db/schema.ts" {
  interface Tables {
    bookings: BookingRow;
  }
}

const bookingErrors = defineErrors({
  assetIsBooked: {
    http: 409,
    zh: "{{code}} 已被预约借用（{{from}} 至 {{to}}）。在此之前它只能借出，并须提前归还。",
    en: "{{code}} is booked from {{from}} to {{to}}. Until then it can only be lent, and must be due back before that.",
  },
});

interface Change {
  readonly before: AssetRow;
  readonly after: Standing;
}

function isGivenOut({ before, after }: Change): boolean {
  const { status } = homeOf(after);
  const isOut = status === AssetStatus.inUse || status === AssetStatus.borrowed;
  return isOut && status !== homeOf(before).status;
}

/** By asset, a booking that its change would break. */
async function brokenBookings(scope: Scope, changes: readonly Change[]): Promise<Map<number, BookingRow>> {
  // A company without rules for requests has never had a booking.
  if (!scope.actor.approvalGates) return new Map();
  const dueTimes = new Map(changes.filter(isGivenOut).map(({ before, after }) => [before.id, after.dueAt]));
  if (dueTimes.size === 0) return new Map();
  const bookings = await scope
    .select("bookings")
    .selectAll()
    .where(scope.among("assetId", [...dueTimes.keys()]))
    .where("toDay", ">=", scope.today())
    .orderBy("fromDay", "desc")
    .execute();
  const broken = bookings.filter(({ assetId, fromDay }) => {
    const dueAt = dueTimes.get(assetId);
    return !dueAt || scope.dayOf(dueAt) >= fromDay;
  });
  return new Map(broken.map((booking) => [booking.assetId, booking]));
}

export async function refuseBooked(scope: Scope, changes: readonly Change[]): Promise<void> {
  const [booking] = (await brokenBookings(scope, changes)).values();
  if (!booking) return;
  const code = changes.find(({ before }) => before.id === booking.assetId)?.before.code ?? "";
  throw bookingErrors.assetIsBooked({ code, from: booking.fromDay, to: booking.toDay });
}

/** For a write that goes on without the rest: the updates that neither the life cycle nor a booking stands against. */
export async function possibleAmong(scope: Scope, updates: readonly AssetUpdate[]): Promise<AssetUpdate[]> {
  const now = circumstancesOf(scope);
  const changes = updates.flatMap((update) => {
    const after = nextStanding(update, now);
    return after ? { update, before: update.before, after } : [];
  });
  const broken = await brokenBookings(scope, changes);
  return changes.filter(({ before }) => !broken.has(before.id)).map(({ update }) => update);
}

import { type SqlBool, sql } from "kysely";
import { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import {
  type BookSlip,
  bookSlipDetails,
  listBookSlips,
  type SlipContent,
  slipContent,
} from "../../../common/books/events.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { type BookState, isClosed, readBookState } from "../assets/book-state.ts";
import { namesAssetOf } from "../assets/query/select.ts";
import type { SlipRow } from "./tables.ts";

const storedSlip = z.object({ version: z.literal(1), slip: slipContent });

export const slipText = (slip: SlipContent): string => JSON.stringify({ version: 1, slip });
export const contentOf = (row: SlipRow): SlipContent => storedSlip.parse(JSON.parse(row.content)).slip;

/** Those of the user's assets, and those that were entered while an asset was in one of her departments. */
function visibleSlips(scope: Scope): Query<"bookSlips"> {
  const all = scope.select("bookSlips");
  if (scope.actor.departments === null) return all;
  const isOwnAsset = namesAssetOf("bookSlips.assetId", scope.assets("both"));
  return all.where(sql<SqlBool>`(${scope.inScope("bookSlips.departmentId")} or ${isOwnAsset})`);
}

export async function requireSlip(scope: Scope, id: number): Promise<SlipRow> {
  const row = await visibleSlips(scope).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return row;
}

function shownSlip(row: SlipRow, state: BookState): BookSlip {
  const { takenBackAt, takenBackBy, reason } = row;
  const takenBack =
    takenBackAt === null ? null : { userName: takenBackBy ?? "", time: new Date(takenBackAt).toISOString(), reason };
  return { ...contentOf(row), id: row.id, takenBack, isClosed: isClosed(state, row.month) };
}

export const slipRoutes = [
  route(bookSlipDetails, async ({ scope, input }) =>
    shownSlip(await requireSlip(scope, input.id), await readBookState(scope)),
  ),
  route(listBookSlips, ({ scope, input }) =>
    scope.snapshot(async (view) => {
      const { assetId, kind, from, to } = input;
      let slips = visibleSlips(view);
      if (assetId !== undefined) slips = slips.where("assetId", "=", assetId);
      if (kind) slips = slips.where("kind", "=", kind);
      if (from) slips = slips.where("month", ">=", from);
      if (to) slips = slips.where("month", "<=", to);
      const rows = await slips.selectAll().orderBy("id", "desc").limit(input.length).offset(input.location).execute();
      const state = await readBookState(view);
      return { count: await countOf(slips), slips: rows.map((row) => shownSlip(row, state)) };
    }),
  ),
];

// Giving a classification's default life and residual rate to those of its assets that have none.
import { type SqlBool, sql } from "kysely";
import { AssetStatus } from "../../../common/assets/model.ts";
import { applyDefaults, countLackingDefaults } from "../../../common/books/defaults.ts";
import { bookErrors } from "../../../common/books/errors.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { defaultsFor } from "../assets/store/defaults.ts";
import { editOf, updateAssets } from "../assets/store/index.ts";
import { requireClassification } from "../classifications/members.ts";
import type { ClassificationRow } from "../classifications/tables.ts";

const BATCH = 1000;

/** A scrapped asset that has a value keeps the one that it left with. */
function lacking(scope: Scope, { id, lifeMonths, residualBasisPoints }: ClassificationRow): Query<"assets"> {
  const lacksLife = lifeMonths ? sql`coalesce("lifeMonths", 0) = 0` : sql`1 = 0`;
  const lacksResidual =
    residualBasisPoints === null
      ? sql`1 = 0`
      : sql`"residualFen" is null and "priceFen" >= 0 and status <> ${AssetStatus.scrapped}`;
  return scope.assets().where("classificationId", "=", id).where(sql<SqlBool>`(${lacksLife} or ${lacksResidual})`);
}

export const defaultsRoutes = [
  route(countLackingDefaults, async ({ scope, input }) => ({
    count: await countOf(lacking(scope, await requireClassification(scope, input.assetClassify))),
  })),
  route(applyDefaults, ({ scope, input }) => {
    let count = 0;
    let lastId = 0;
    return scope.commitInSteps(async (tx) => {
      const defaults = await requireClassification(tx, input.assetClassify);
      await refuseStale(tx, defaults.id, defaults, input.revision);
      if (defaults.lifeMonths === null && defaults.residualBasisPoints === null) throw bookErrors.noDefaults();
      const rows = await lacking(tx, defaults)
        .selectAll()
        .where("id", ">", lastId)
        .orderBy("id")
        .limit(BATCH)
        .execute();
      const updates = rows.map((before) => ({ before, ...editOf(defaultsFor(before, defaults)) }));
      await updateAssets(tx, updates, { kind: "edit", treatment: input.treatment });
      count += rows.length;
      lastId = rows.at(-1)?.id ?? lastId;
      return rows.length < BATCH ? { count } : undefined;
    });
  }),
];

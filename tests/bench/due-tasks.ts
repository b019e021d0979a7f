// Gives a register that is filled already its recurring tasks and the ends of its loans. Every category gets two plans,
// so twice as many tasks as assets are open, and 1,000 assets get one of their own. A quarter of the assets have a record.
// It goes on where an earlier run has stopped.
import { sql } from "kysely";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { batchesOf } from "../../web/common/batches.ts";
import { addDays, DAY } from "../../web/common/calendar.ts";
import { LIMITS } from "../../web/common/limits.ts";
import { raiseVersions } from "../../web/server/features/assets/store/versions.ts";
import { complete } from "../../web/server/features/due/complete.ts";

const OWN_PLANS = 1000;
const BATCH = 8000;
const CALIBRATION = { kind: "calibration", name: "年度校准", every: 1, unit: "year", repeat: "afterDone" };
const INSPECTION = { kind: "inspection", name: "季度巡检", every: 3, unit: "month", repeat: "fixedDates" };
const MAINTENANCE = { kind: "maintenance", name: "保养", every: 6, unit: "month", repeat: "afterDone" };

const unscrapped = (scope) => scope.assets().where("status", "!=", AssetStatus.scrapped);

async function addPlans(tx) {
  const today = tx.today();
  const categories = await tx.select("classifications").select("id").orderBy("id").execute();
  const assets = await unscrapped(tx).select("id").where(sql`id % 7`, "=", 1).limit(OWN_PLANS).execute();
  const plans = [
    ...categories.flatMap(({ id }) => [CALIBRATION, INSPECTION].map((plan) => ({ ...plan, classificationId: id }))),
    ...assets.map(({ id }) => ({ ...MAINTENANCE, assetId: id })),
  ];
  const firstId = await tx.newIds(plans.length);
  const blank = { assetId: null, classificationId: null, staffId: null, instructions: "", nextDueOn: null };
  const rows = plans.map((plan, index) => ({
    ...blank,
    ...plan,
    id: firstId + index,
    firstDueOn: addDays(today, ((index * 17) % 90) - 10),
    createdOn: today,
    datesVersion: 0,
  }));
  await tx.insert("duePlans", rows);
  // One loan in 200 is overdue.
  const dueAt = sql`cast(${tx.now} as bigint) + (id / 20 % 200 - 1) * cast(${DAY} as bigint) + ${DAY / 2}`;
  await tx.db.updateTable("assets").set({ dueAt }).where("status", "=", AssetStatus.borrowed).execute();
  await raiseVersions(tx, "all");
}

/** Answers with whether there was anything to do. */
export async function addDueTasks(scope) {
  const calibrations = scope.select("duePlans").selectAll().where("kind", "=", "calibration");
  if (!(await calibrations.executeTakeFirst())) await scope.write(addPlans);
  const planOf = new Map((await calibrations.execute()).map(({ id, classificationId }) => [classificationId, id]));
  const last = await scope.select("dueRecords").select("assetId").orderBy("assetId", "desc").limit(1).execute();
  const start = last[0]?.assetId ?? 0;
  const chosen = unscrapped(scope).select(["id", "classificationId"]).where(sql`id % 4`, "=", 0).orderBy("id");
  let after = start;
  while (true) {
    const rows = await chosen.where("id", ">", after).limit(BATCH).execute();
    if (rows.length === 0) return after > start;
    if (after === start) console.error("recording tasks as done");
    await scope.write(async (tx) => {
      for (const some of batchesOf(rows, LIMITS.tasksAtOnce)) {
        const tasks = some.map(({ id, classificationId }) => ({ assetId: id, planId: planOf.get(classificationId) }));
        const doneOn = addDays(tx.today(), -(some[0].id % 380));
        await complete(tx, {
          tasks,
          result: "passed",
          doneOn,
          doneBy: "",
          certificate: "",
          remark: "",
          attachmentIds: [],
        });
      }
    });
    after = rows.at(-1).id;
  }
}

/** Does to the versions what a record under one plan would. */
export function outdatePlan(tx, classificationId) {
  const plan = tx.update("duePlans").where("classificationId", "=", classificationId).where("datesVersion", ">", 0);
  return plan.set({ datesVersion: sql`"datesVersion" + 1` }).execute();
}

/** Requests to GET /api/Due, by group. */
export function dueRequests(size, known, today) {
  const to = addDays(today, 3650);
  return {
    "To do: first page": [{}, { overdue: true }, { kind: "recurring", length: 0 }],
    "To do: ten years, middle page": [{ to, location: size }],
    "To do: filtered": [
      { kind: "loan" },
      { kind: "calibration", to },
      { affiliatedDept: known.departmentId },
      { keyword: "电脑", to },
    ],
  };
}

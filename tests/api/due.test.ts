import fc from "fast-check";
import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { assetHistory, deleteAsset, saveAsset } from "../../web/common/assets/api.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { BLOCK } from "../../web/common/assets/search/bits.ts";
import { attachmentFile, listAttachments, uploadAttachment } from "../../web/common/attachments/api.ts";
import { addDays, addMonths } from "../../web/common/calendar.ts";
import { deleteClassification } from "../../web/common/classifications/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { dueCalendar, listDue } from "../../web/common/due/list.ts";
import { deletePlan, listPlans, savePlan, tasksOfAsset } from "../../web/common/due/plans.ts";
import { completeTasks, readDueRecord, undoDueRecord } from "../../web/common/due/records.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { setDigest } from "../../web/common/messages/channels.ts";
import { listMessages } from "../../web/common/messages/inbox.ts";
import { deleteStaff } from "../../web/common/organization/staff.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { purgeAssets } from "../../web/server/features/assets/store/index.ts";
import { dueReminders } from "../../web/server/features/due/reminders.ts";
import { onBothDatabases } from "../support/databases.ts";
import { dayOf } from "../support/days.ts";
import { opened } from "../support/opened.ts";
import { addWebhook, startReceiver } from "../support/receivers.ts";
import { importFile, whenEnded } from "../support/sheets.ts";

const day = (days) => addDays(dayOf(Date.now()), days);
const YEARLY = { kind: "calibration", name: "Yearly", every: 1, unit: "year" };
const addPlan = async (user, more) => (await user.call(savePlan, { ...YEARLY, firstDueOn: day(0), ...more })).id;
const errorOf = async (user, endpoint, input) => (await user.send(endpoint, input)).error;

async function listed(user, filter = {}) {
  const { items } = await user.call(listDue, filter);
  return items.map(
    ({ asset, kind, dueOn, isOverdue }) => `${asset.assetCoding} ${kind} ${dueOn}${isOverdue ? "!" : ""}`,
  );
}

/** The loan began three days ago. */
function lend(admin, asset, affiliatedStaff, dueOn) {
  const { clock } = admin.scope;
  return admin.call(createTransaction, {
    businessStatus: TransactionKind.borrow,
    AssetIds: [asset.id],
    affiliatedDept: asset.departmentId,
    affiliatedStaff,
    operationTime: new Date(clock.momentAt(day(-3))).toISOString(),
    planReturnTime: new Date(clock.momentAt(dueOn, "23:30")).toISOString(),
  });
}

onBothDatabases("things that fall due", (server) => {
  test("tasks, loans, warranties and expiry make one list, calendar and digest, within each user's scope", async () => {
    const admin = await server.newCompany();
    await admin.call(updateCompany, { settings: { allowBackdating: true } });
    const lab = await admin.addDepartment("Lab");
    const office = await admin.addDepartment("Office");
    const borrower = await admin.addStaff("Wang", office);
    const inCharge = await admin.addStaff("Li", lab);
    const classificationId = await admin.addClassification("Gauges");
    const [, scrapped, deleted, moved, late, soon] = await admin.addAssets([
      { code: "G1", name: "Gauge", classificationId, departmentId: lab, warrantyEnd: day(3) },
      { code: "G2", name: "Gauge", classificationId, departmentId: lab, warrantyEnd: day(3) },
      { code: "G3", name: "Gauge", classificationId, departmentId: lab },
      { code: "G4", name: "Gauge", classificationId, departmentId: office, expiresOn: day(-1) },
      { code: "L1", name: "Laptop", departmentId: office, expiresOn: day(30), storedOn: day(-9) },
      { code: "L2", name: "Laptop", departmentId: office, warrantyEnd: day(31), storedOn: day(-9) },
    ]);
    const planId = await addPlan(admin, { classificationId, firstDueOn: day(-2), staffId: inCharge });
    await addPlan(admin, { assetId: scrapped.id, kind: "inspection" });
    await addPlan(admin, { assetId: late.id, kind: "maintenance", firstDueOn: day(3) });
    await lend(admin, late, borrower, day(-1));
    await lend(admin, soon, borrower, day(1));
    await admin.call(createTransaction, { businessStatus: TransactionKind.scrap, AssetIds: [scrapped.id] });
    await admin.call(deleteAsset, { id: deleted.id });

    const overdue = [`G1 calibration ${day(-2)}!`, `G4 calibration ${day(-2)}!`, `L1 loan ${day(-1)}!`];
    const coming = [`L2 loan ${day(1)}`, `L1 maintenance ${day(3)}`, `G1 warranty ${day(3)}`, `L1 expiry ${day(30)}`];
    expect(await listed(admin)).toEqual([...overdue, ...coming]);
    expect(await admin.call(listDue, { length: 0 })).toMatchObject({ total: 7, overdueCount: 3, items: [] });
    expect(await listed(admin, { overdue: true })).toEqual(overdue);
    expect(await listed(admin, { planId, affiliatedDept: office })).toEqual([overdue[1]]);
    expect(await listed(admin, { keyword: "laptop", kind: "recurring" })).toEqual([coming[1]]);
    expect(await listed(admin, { from: day(-1), to: day(-1) })).toEqual([overdue[2], `G4 expiry ${day(-1)}`]);
    const clerk = await admin.addSubUser({ permissions: [Permission.maintain], departments: [lab] });
    expect(await listed(clerk)).toEqual([overdue[0], coming[2]]);
    const { counts } = await clerk.call(dueCalendar, { month: day(3).slice(0, 7), kind: "warranty" });
    expect(counts).toEqual([{ date: day(3), kind: "warranty", count: 1 }]);
    expect((await admin.call(listPlans)).plans.map(({ targetName }) => targetName)).toEqual(["Gauges", "L1 Laptop"]);

    expect(await dueReminders(admin.scope, day(0)).next()).toMatchObject({ done: true });
    await admin.call(updateCompany, { settings: { dueTasks: true } });
    await admin.call(setDigest, { hour: 0 });
    await server.whenIdle();
    const digestOf = async (user) => (await user.call(listMessages)).messages[0].lines.map(({ text }) => text.en);
    expect(await digestOf(clerk)).toEqual(["Calibration: 1 overdue", "Warranty ends: 1 within 7 days"]);
    expect(await digestOf(admin)).toEqual([
      "Routine maintenance: 1 within 7 days",
      "Calibration: 2 overdue",
      "Loan due: 1 overdue, and 1 more within 7 days",
      "Warranty ends: 1 within 7 days",
    ]);
    expect(await digestOf(await admin.addEmployee(borrower))).toEqual([
      `L1 Laptop, which you borrowed, was due back on ${day(-1)}`,
      `L2 Laptop, which you borrowed, is due back on ${day(1)}`,
    ]);
    const [{ lines }] = (await (await admin.addEmployee(inCharge)).call(listMessages)).messages;
    // She could not open the list, so there is no link.
    expect(lines).toEqual([{ text: { zh: "Yearly · Gauges：2 项已逾期", en: "Yearly · Gauges: 2 overdue" } }]);

    await admin.call(saveAsset, { id: moved.id, assetClassify: null });
    await admin.call(createTransaction, { businessStatus: TransactionKind.return, AssetIds: [late.id] });
    await admin.addAssets([{ code: "G5", name: "Gauge", classificationId, storedOn: day(5) }]);
    expect(await listed(admin, { overdue: true })).toEqual([overdue[0]]);
    expect(await listed(admin, { planId, to: day(400) })).toEqual([
      overdue[0],
      `G5 calibration ${addMonths(day(5), 12)}`,
    ]);
    expect(await errorOf(admin, deleteClassification, { id: classificationId })).toBe("hasPlans");
    expect(await errorOf(clerk, deletePlan, { id: planId })).toBe("planNeedsWholeScope");
    const completing = (asset) =>
      errorOf(admin, completeTasks, { tasks: [{ planId, assetId: asset.id }], result: "passed" });
    expect(await completing(moved)).toBe("notInPlan");
    expect(await completing(scrapped)).toBe("scrappedNotDue");
    expect(await completing(deleted)).toBe("noLongerValid");
  });

  test("a record keeps its result, cost and certificate, sets the next date once, and can be undone", async () => {
    const admin = await server.newCompany();
    const clerk = await admin.addSubUser({ permissions: [Permission.maintain] });
    const classificationId = await admin.addClassification("Gauges");
    const assets = await admin.addAssets(["A", "B", "C"].map((code) => ({ code, name: "Gauge", classificationId })));
    const planId = await addPlan(admin, { classificationId });
    const tasks = assets.map(({ id }) => ({ planId, assetId: id, lastId: 0 }));
    const [{ assetId }] = tasks;
    const file = await admin.call(uploadAttachment, { file: new File(["certified"], "certificate.pdf") });
    const input = { tasks, result: "passed", doneOn: day(-1), cost: 100, certificate: "Z-1", attachmentIds: [file.id] };
    expect(await errorOf(clerk, completeTasks, input)).toBe("pricesHidden");
    expect(await errorOf(admin, completeTasks, { ...input, doneOn: day(1) })).toBe("doneInFuture");
    expect(await errorOf(admin, completeTasks, { ...input, nextDueOn: day(-2) })).toBe("nextBeforeDone");
    expect(await errorOf(admin, completeTasks, { ...input, tasks: [...tasks, tasks[0]] })).toBe("taskTwice");

    const answers = await Promise.all([admin.send(completeTasks, input), admin.send(completeTasks, input)]);
    expect(answers.map(({ error }) => error).sort()).toEqual(["stale", undefined]);
    const { ids } = answers.find(({ http }) => http === 200).resultInfo;
    const records = await Promise.all(ids.map((id) => admin.call(readDueRecord, { id })));
    expect(records.map(({ cost }) => cost)).toEqual([33.33, 33.34, 33.33]);
    const nextDueOn = addMonths(day(-1), 12);
    const outcome = { id: ids[0], result: "passed", doneOn: day(-1), nextDueOn, certificate: "Z-1", isUndone: false };
    const newest = async (user) => (await user.call(assetHistory, { assetId })).records[0];
    expect(await newest(admin)).toMatchObject({
      kind: "calibration",
      note: "Yearly",
      outcome: { ...outcome, cost: 33.33 },
    });
    expect((await newest(clerk)).outcome).toEqual({ ...outcome, cost: null });
    const reach = { owner: "due", ownerId: ids[2] };
    expect(String(await admin.call(attachmentFile, { id: file.id, ...reach }))).toBe("certified");
    expect((await clerk.call(listAttachments, reach)).attachments).toEqual([]);

    const first = () => listed(admin, { to: day(400), length: 1 });
    const record = async (more) => (await clerk.call(completeTasks, { tasks: [{ planId, assetId }], ...more })).ids[0];
    await record({ result: "failed", doneOn: day(-300) });
    expect(await first()).toEqual([`A calibration ${nextDueOn}`]);
    const failure = await record({ result: "failed" });
    expect(await first()).toEqual([`A calibration ${day(0)}`]);
    await clerk.call(undoDueRecord, { id: failure });
    expect(await first()).toEqual([`A calibration ${nextDueOn}`]);
    expect(await errorOf(clerk, undoDueRecord, { id: failure })).toBe("recordUndone");
    expect(await newest(admin)).toMatchObject({ kind: "dueUndo", outcome: { id: failure, isUndone: true } });

    const [plan] = (await admin.call(listPlans)).plans;
    await admin.call(savePlan, { ...plan, name: "Renamed" });
    expect(await errorOf(admin, deletePlan, plan)).toBe("stale");
    await admin.call(deletePlan, { id: planId });
    expect(await first()).toEqual([]);
    expect(await admin.call(readDueRecord, { id: ids[0] })).toMatchObject({ name: "Yearly" });

    await addPlan(admin, { assetId });
    const assetIds = assets.map(({ id }) => id);
    for (const id of assetIds) await admin.call(deleteAsset, { id });
    await admin.scope.write((tx) => purgeAssets(tx, assetIds));
    for (const table of ["duePlans", "dueRecords", "dueDates", "attachments"]) {
      expect(await admin.scope.select(table).selectAll().execute(), table).toEqual([]);
    }
  });

  test("a webhook hears of a record and its undo, and of the cost only if its owner may see prices", async () => {
    const program = await opened(startReceiver());
    const admin = await server.newCompany();
    const [{ id: assetId }] = await admin.addAssets([{ code: "A", name: "Gauge" }]);
    const tasks = [{ planId: await addPlan(admin, { assetId }), assetId }];
    await addWebhook(admin, `${program.url}/admin`);
    await addWebhook(await admin.addSubUser({ permissions: [Permission.exportData] }), `${program.url}/clerk`);
    const { ids } = await admin.call(completeTasks, { tasks, result: "passed", cost: 77 });
    await admin.call(undoDueRecord, { id: ids[0] });
    await server.whenIdle();
    const toldTo = (path) =>
      program.requests
        .filter(({ url }) => url.pathname === path)
        .flatMap(({ body }) => body.data.records)
        .map(({ kind, outcome }) => `${kind} ${outcome.cost}`);
    expect(toldTo("/admin")).toEqual(["calibration 77", "dueUndo 77"]);
    expect(toldTo("/clerk")).toEqual(["calibration null", "dueUndo null"]);
  });

  test("the person in charge outlasts the undo of her import, and the plan outlasts her", async () => {
    const admin = await server.newCompany();
    const imported = await importFile(admin, "姓名,工号\n李四,E1", { kind: "staff" });
    const { id: staffId } = await admin.scope.select("staff").select("id").executeTakeFirstOrThrow();
    await addPlan(admin, { classificationId: await admin.addClassification("Gauges"), staffId });
    await whenEnded(admin, await admin.call(undoImport, imported));
    expect((await admin.call(listPlans)).plans).toMatchObject([{ staffName: "李四" }]);
    await admin.call(deleteStaff, { id: staffId });
    expect((await admin.call(listPlans)).plans).toMatchObject([{ staffId: null, staffName: "" }]);
  });

  test("after any records, undos and moves, every page and the calendar agree with each asset's own tasks", async () => {
    const admin = await server.newCompany();
    const categories = [await admin.addClassification("One"), await admin.addClassification("Two"), null];
    const assets = [];
    for (let block = 0; block < 3; block++) {
      await admin.scope.write((tx) => tx.newIds(BLOCK));
      const some = Array.from({ length: 5 }, (_, at) => ({
        code: `${block}-${at}`,
        name: "Pump",
        classificationId: categories[at % 3],
        storedOn: day(7 * at - 9),
        status: block === 1 && at === 0 ? AssetStatus.scrapped : AssetStatus.idle,
      }));
      assets.push(...(await admin.addAssets(some)));
    }
    await addPlan(admin, { classificationId: categories[0], every: 10, unit: "day", firstDueOn: day(-4) });
    await addPlan(admin, { classificationId: categories[0], name: "Fixed", unit: "week", repeat: "fixedDates" });
    await addPlan(admin, { classificationId: categories[1], kind: "inspection", unit: "month", firstDueOn: day(6) });
    await addPlan(admin, { assetId: assets[2].id, kind: "maintenance", every: 3, unit: "day" });
    const tasksOf = async ({ id }) => (await admin.call(tasksOfAsset, { assetId: id })).tasks;

    const step = fc.record({
      asset: fc.constantFrom(...assets, assets[2], assets[2]),
      act: fc.constantFrom("passed", "passed", "failed", "skipped", "undo", "move"),
      number: fc.nat(11),
    });
    const recordIds = [];
    for (const steps of fc.sample(fc.array(step, { minLength: 12, maxLength: 12 }), { seed: 20, numRuns: 3 })) {
      for (const { asset, act, number } of steps) {
        const own = await tasksOf(asset);
        if (act === "move") {
          await admin.call(saveAsset, { id: asset.id, assetClassify: categories[number % 3] });
        } else if (act === "undo") {
          for (const id of recordIds.splice(-(number % 3) - 1, 1)) await admin.call(undoDueRecord, { id });
        } else if (own.length > 0) {
          recordIds.push(...(await admin.call(completeTasks, { tasks: own, result: act, doneOn: day(-number) })).ids);
        }
      }
      const expected = (await Promise.all(assets.map(tasksOf))).flat();
      const items = [];
      for (let location = 0; location < expected.length; location += 7) {
        const page = await admin.call(listDue, { to: day(999), location, length: 7 });
        expect(page.total).toBe(expected.length);
        items.push(...page.items);
      }
      const line = ({ dueOn, planId, assetId }) => `${dueOn} ${planId} ${assetId}`;
      expect(items.map(({ dueOn, task }) => line({ ...task, dueOn })).sort()).toEqual(expected.map(line).sort());
      expect(items.map(({ dueOn }) => dueOn)).toEqual(expected.map(({ dueOn }) => dueOn).sort());
      const month = day(0).slice(0, 7);
      const { counts } = await admin.call(dueCalendar, { month });
      const counted = counts.flatMap(({ date, count }) => Array(count).fill(date));
      expect(counted.sort()).toEqual(items.map(({ dueOn }) => dueOn).filter((date) => date.startsWith(month)));
    }
    expect(recordIds.length).toBeGreaterThan(10);
  });
});

// The backup was made by release 0.1.0, through its API. Each asset's code says what was done to it there, and the
// JSON file is what that release answered for the finished order.
import { expect, test } from "vitest";
import { updateCompany } from "../../web/common/company/api.ts";
import { listOrders } from "../../web/common/inventory/orders.ts";
import { saveDepartment } from "../../web/common/organization/departments.ts";
import { listStaff, saveStaff } from "../../web/common/organization/staff.ts";
import { deleteSubUser } from "../../web/common/sub-users/api.ts";
import { inventory } from "../../web/server/features/inventory/index.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import shownBefore from "../fixtures/upgrade/0.1.0-stock-takes.json";
import { root } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { logInTo } from "../support/everything.ts";
import { codes, details, finish, lost, results, rowOf, rows, scan, settle } from "../support/inventory.ts";

const BACKUP = `${root}tests/fixtures/upgrade/0.1.0-stock-takes.tagstock`;

async function upgraded(server) {
  await restore(server.database, BACKUP, server.settings.dataDir, MIGRATIONS);
  const admin = await logInTo(server.url, "admin1@example.com");
  const [open, finished] = (await admin.call(listOrders, {})).anlageninventurs.map(({ id }) => id);
  return { admin, open, finished };
}

onBothDatabases("the stock-takes of release 0.1.0", (server) => {
  test("a finished one keeps what it showed at the upgrade", async () => {
    const { admin, finished } = await upgraded(server);
    const { revision: _, ...order } = shownBefore.order;
    const [person] = (await admin.call(listStaff, {})).staffs;
    await admin.call(saveStaff, { id: person.id, staffName: "王小芳" });
    for (const { id } of order.departments.filter(({ path }) => path)) {
      await admin.call(saveDepartment, { id, deptName: `部门${id}`, affiliatedDept: null });
    }
    await admin.call(deleteSubUser, { id: order.counters[0].id });
    await admin.call(updateCompany, { companyName: "青禾集团" });
    expect(await details(admin, finished)).toMatchObject({ ...order, companyName: "青禾科技" });
    // An asset that it shows as missing may turn out to have been scanned.
    expect(await rows(admin, finished)).toMatchObject(shownBefore.rows.map(({ resolution: _, ...row }) => row));
  });

  test("an asset that it holds as missing beside its own unknown code is not lost", async () => {
    const { admin, finished } = await upgraded(server);
    expect(await settle(admin, finished, "scrap", ["by-serial"])).toMatchObject({ skipped: [{ reason: "seenLate" }] });
    await inventory.upkeep(server);
    expect(await lost(admin, finished)).toEqual(["taken-back", "stray-taken-back", "lost"]);
    expect(await codes(admin, { missing: true })).toEqual(["lost", "stray-taken-back", "taken-back"]);
    expect(await rowOf(admin, finished, "scanned-by-other")).toMatchObject({
      result: "missing",
      resolution: "foundLater",
      lostAtFinish: true,
    });
    expect(await settle(admin, finished, "register", ["scanned-by-other", "SN-7001"])).toMatchObject({ done: 0 });

    expect(await details(admin, finished)).toMatchObject({ wronglyWrittenOff: 1 });
    expect(await settle(admin, finished, "reinstate", ["scanned-and-scrapped"])).toMatchObject({ done: 1 });
    expect(await codes(admin, { status: 32 })).toEqual([]);
  });

  test("an open one goes on", async () => {
    const { admin, open } = await upgraded(server);
    const again = { id: "sent-twice", text: "open-counted" };
    const mistake = { id: "mistake", text: "open-counted", depositSite: "303", ageMs: 1e13 };
    expect(await scan(admin, open, again, "e20000ab")).toEqual(["elsewhere", "found"]);
    await scan(admin, open, mistake);
    await scan(admin, open, { ...mistake, takeBack: true });
    expect(await rowOf(admin, open, "open-counted")).toMatchObject({
      result: "elsewhere",
      seenDeptName: "仓库",
      seenDepositSite: "",
      quantity: 2,
    });
    await finish(admin, open);
    expect(await results(admin, open)).toMatchObject({ "open-deleted": "removed" });
    expect(await lost(admin, open)).toEqual(["open-in-store"]);
  });
});

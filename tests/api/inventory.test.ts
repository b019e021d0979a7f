import fc from "fast-check";
import { expect, test } from "vitest";
import { listActivity } from "../../web/common/activity/api.ts";
import { Permission } from "../../web/common/api/permissions.ts";
import * as items from "../../web/common/inventory/items.ts";
import * as orders from "../../web/common/inventory/orders.ts";
import { createTransaction, listTransactions } from "../../web/common/transactions/api.ts";
import { updateAssets } from "../../web/server/features/assets/store/index.ts";
import { countPendingInventory } from "../../web/server/features/inventory/pending.ts";
import { onBothDatabases } from "../support/databases.ts";
import { assets, codes, details, newOrder, plain, results, rows, scan, settle } from "../support/inventory.ts";

onBothDatabases("stock-taking", (server) => {
  test("an order fixes the assets that match all its criteria, without the scrapped", async () => {
    const admin = await server.newCompany();
    const top = await admin.addDepartment("研发");
    const below = await admin.addDepartment("一组", top);
    const classificationId = await admin.addClassification("电脑");
    const [first] = await admin.addAssets([
      { code: "A", name: "a", departmentId: below, classificationId, location: "3号楼B座" },
      { code: "B", name: "b", departmentId: top, location: "4号楼" },
      { code: "C", name: "c", classificationId, status: 32 },
      { code: "D", name: "d" },
    ]);
    const held = async (criteria) => Object.keys(await results(admin, await newOrder(admin, criteria))).join("");
    expect(await held({ includeScrapped: true })).toBe("ABCD");
    expect(await held({ departments: [top] })).toBe("AB");
    expect(await held({ departments: [top], classifications: [classificationId] })).toBe("A");
    expect(await held({ locations: ["b座", "4号"] })).toBe("AB");
    expect(await held({ selection: { filter: {}, except: [first.id] } })).toBe("BD");
    expect(await admin.send(orders.saveOrder, { name: "空", locations: ["月球"] })).toMatchObject({
      error: "nothingToCount",
    });

    const id = await newOrder(admin);
    await admin.addAssets(plain("E"));
    const order = await details(admin, id);
    expect(order).toMatchObject({ status: 2, counts: { pending: 3 } });
    expect(order.departments.map(({ path }) => path)).toEqual(["", "研发", "研发/一组"]);
    expect((await admin.call(orders.listOrders, {})).filterAnlageninventurCount).toBe(6);
  });

  test("a scan may be a code, a link from any host, a former code or an EPC", async () => {
    const admin = await server.newCompany();
    const made = await admin.addAssets([
      ...plain("A/1 甲", "B", "C", "D", "E"),
      { code: "F", name: "f", epc: "E2003412AB" },
      { code: "G", name: "g", epc: "E200 3412-Cd" },
    ]);
    const id = await newOrder(admin);
    await admin.addAssets(plain("NEW"));
    await admin.scope.write((tx) => updateAssets(tx, [{ before: made[2], patch: { code: "C2" } }], { kind: "edit" }));
    const link = `https://other.example/base/a/${encodeURIComponent("A/1 甲")}`;
    expect(await scan(admin, id, link, " ｂ ", "C", "e200 3412 ab", "E2003412CD", { assetId: made[3].id })).toEqual(
      Array(6).fill("found"),
    );
    expect(await scan(admin, id, "B", "NEW", "new", "X9", "x9", { text: "E", depositSite: "202" })).toEqual([
      "already",
      "notInOrder",
      "already",
      "unknown",
      "already",
      "elsewhere",
    ]);
    expect(await scan(admin, id, "X9")).toEqual(["already"]);
    expect(await details(admin, id)).toMatchObject({
      status: 4,
      counts: { pending: 0, found: 6, elsewhere: 1, surplus: 2 },
    });
    expect(await rows(admin, id, { filterInventoryStatus: 8 })).toHaveLength(9);

    const wrong = (await rows(admin, id)).filter((row) => ["B", "X9"].includes(row.assetCoding)).map((row) => row.id);
    await admin.call(items.resetItems, { anlageninventurId: id, ids: wrong });
    expect((await details(admin, id)).counts).toMatchObject({ pending: 1, found: 5, surplus: 1 });
    const sorted = await rows(admin, id, { sortKey: "inventoryStatus", isASC: true });
    expect(sorted.map(({ inventoryStatus }) => inventoryStatus)).toEqual([2, ...Array(7).fill(8)]);
  });

  test("however scans are split, repeated and raced, each asset counts once", async () => {
    const admin = await server.newCompany();
    const counters = [admin, await admin.addSubUser({ permissions: [Permission.inventory] })];
    await admin.addAssets(plain(..."ABCDEF"));
    const batch = fc.record({
      by: fc.nat(1),
      sent: fc.integer({ min: 1, max: 2 }),
      texts: fc.array(fc.constantFrom(..."ABCDEXY"), { minLength: 1, maxLength: 5 }),
    });
    const property = fc.asyncProperty(fc.array(batch, { minLength: 2, maxLength: 6 }), async (batches) => {
      const id = await newOrder(admin);
      const answers = await Promise.all(
        batches.map(({ by, sent, texts }, at) => {
          const scans = texts.map((text, index) => ({ id: `${at}.${index}`, text }));
          return Promise.all(Array.from({ length: sent }, () => scan(counters[by], id, ...scans)));
        }),
      );
      for (const repeats of answers) expect(repeats.at(-1)).toEqual(repeats[0]);
      const seen = [...new Set(batches.flatMap(({ texts }) => texts))];
      const found = seen.filter((text) => text < "X").length;
      expect(answers.flatMap(([first]) => first).filter((outcome) => outcome !== "already")).toHaveLength(seen.length);
      expect((await details(admin, id)).counts).toMatchObject({
        found,
        pending: 6 - found,
        surplus: seen.length - found,
      });
      const feed = await admin.call(items.itemFeed, { anlageninventurId: id });
      expect(feed.rows.filter(({ counted }) => counted)).toHaveLength(found);
      expect(
        (await admin.call(items.itemFeed, { anlageninventurId: id, version: feed.version, after: feed.after })).rows,
      ).toEqual([]);
    });
    await fc.assert(property, { seed: 8, numRuns: 10 });
  });

  test("finishing shows the differences, which are settled row by row", async () => {
    const admin = await server.newCompany();
    const departmentId = await admin.addDepartment("仓库");
    const made = await admin.addAssets(plain("OK", "MOVED", "CHANGED", "OFFLINE", "LOST", "FLAGGED"));
    const id = await newOrder(admin);
    const relocate = (asset, depositSite) =>
      admin.call(createTransaction, { businessStatus: 2, AssetIds: [asset.id], depositSite });
    const there = { depositSite: "202", affiliatedDept: departmentId };
    await scan(
      admin,
      id,
      "OK",
      { text: "MOVED", ...there },
      { text: "CHANGED", ...there },
      { text: "EXTRA", ...there },
      "a\u200bb",
    );
    await relocate(made[2], "303");
    await relocate(made[3], "404");
    await scan(admin, id, { text: "OFFLINE", ageMs: 3_600_000, ...there });
    expect(await countPendingInventory(admin.scope, {})).toBe(2);
    expect(await codes(admin, { pendingInventory: true })).toEqual(["FLAGGED", "LOST"]);
    await expect(settle(admin, id, "move", ["MOVED"])).rejects.toThrow("Finish the order");

    await admin.call(orders.finishOrder, { id });
    expect(await countPendingInventory(admin.scope, {})).toBe(0);
    expect(await scan(admin, id, "FLAGGED")).toEqual(["late"]);
    expect(await details(admin, id)).toMatchObject({ status: 128, lateScans: 1, counts: { missing: 2, elsewhere: 3 } });
    expect((await admin.call(items.lateScans, { anlageninventurId: id })).scans).toMatchObject([
      { assetCoding: "FLAGGED" },
    ]);

    expect(await settle(admin, id, "move", ["OK", "MOVED", "CHANGED", "OFFLINE"])).toEqual({
      done: 1,
      skipped: [
        { assetCoding: "OK", reason: "notApplicable" },
        { assetCoding: "CHANGED", reason: "changed" },
        { assetCoding: "OFFLINE", reason: "changed" },
      ],
    });
    expect((await settle(admin, id, "move", ["MOVED"])).skipped).toMatchObject([{ reason: "settled" }]);
    expect((await admin.call(listTransactions, { assetId: made[1].id })).businesses).toMatchObject([
      { businessStatus: 2 },
    ]);
    expect(await settle(admin, id, "scrap", ["LOST", "FLAGGED"])).toMatchObject({
      done: 1,
      skipped: [{ reason: "seenLate" }],
    });
    const registered = await settle(admin, id, "register", ["EXTRA", "a\u200bb"], { assetName: "货架", buyPrice: 80 });
    expect(registered).toMatchObject({ done: 1, skipped: [{ reason: "badCode" }] });
    expect(await assets(admin)).toMatchObject([
      { assetCoding: "CHANGED", depositSite: "303" },
      { assetCoding: "EXTRA", assetName: "货架", buyPrice: 80, depositSite: "202", DeptName: "仓库" },
      { assetCoding: "FLAGGED", status: 2, missingDate: null },
      { assetCoding: "LOST", status: 32, missingDate: null },
      { assetCoding: "MOVED", depositSite: "202", DeptName: "仓库" },
      { assetCoding: "OFFLINE", depositSite: "404" },
      { assetCoding: "OK", depositSite: "101" },
    ]);

    expect(await codes(admin, { missing: true })).toEqual([]);
  });

  test("an asset that moved to another department after the order was made is counted there", async () => {
    const admin = await server.newCompany();
    const from = await admin.addDepartment("甲");
    const to = await admin.addDepartment("乙");
    const [moved] = await admin.addAssets([
      { code: "MOVED", name: "a", departmentId: from },
      { code: "STAYS", name: "b", departmentId: to },
    ]);
    const counter = await admin.addSubUser({ departments: [to] });
    const id = await newOrder(admin, { counters: [counter.id] });
    await admin.call(createTransaction, { businessStatus: 2, AssetIds: [moved.id], affiliatedDept: to });
    expect(await scan(counter, id, "MOVED")).toEqual(["found"]);
    expect(await scan(counter, id, "MOVED")).toEqual(["already"]);
    await admin.call(orders.finishOrder, { id });
    expect(await results(admin, id)).toEqual({ MOVED: "found", STAYS: "missing" });
  });

  test("a missing asset loses its flag however it is scrapped", async () => {
    const admin = await server.newCompany();
    const [lost] = await admin.addAssets(plain("A", "B"));
    await admin.call(orders.finishOrder, { id: await newOrder(admin) });
    await admin.call(createTransaction, { businessStatus: 4, AssetIds: [lost.id] });
    expect(await codes(admin, { missing: true })).toEqual(["B"]);
    expect(await assets(admin)).toMatchObject([{ missingDate: null }, { missingDate: expect.any(String) }]);
  });

  test("names are found as they are typed, and renaming an order keeps its counters", async () => {
    const admin = await server.newCompany();
    await admin.addAssets([...plain("A"), { code: "B", name: "电脑（ThinkPad）Ⅱ" }]);
    const counter = await admin.addSubUser();
    const id = await newOrder(admin, { counters: [counter.id] });
    for (const keyword of ["（thinkpad）", "Ⅱ", "ＴＨＩＮＫ"]) {
      expect(await rows(admin, id, { keyword })).toMatchObject([{ assetCoding: "B" }]);
    }
    await admin.call(orders.saveOrder, { id, name: "IT 盘点" });
    expect((await admin.call(orders.listOrders, { keyword: "it" })).anlageninventurs).toMatchObject([
      { name: "IT 盘点", counters: [{ id: counter.id }] },
    ]);
  });

  test("with no length, the list of orders is not cut at a page", async () => {
    const admin = await server.newCompany();
    await admin.addAssets(plain("A"));
    const order = await admin.scope
      .select("inventoryOrders")
      .selectAll()
      .where("id", "=", await newOrder(admin))
      .executeTakeFirst();
    await admin.scope.write(async (tx) => {
      const first = await tx.newIds(50);
      await tx.insert(
        "inventoryOrders",
        Array.from({ length: 50 }, (_, index) => ({ ...order, id: first + index })),
      );
    });
    expect((await admin.call(orders.listOrdersAlias, {})).anlageninventurs).toHaveLength(51);
  });

  test("an assigned counter needs no permission, and nobody reaches past their departments", async () => {
    const admin = await server.newCompany();
    const ours = await admin.addDepartment("我们");
    const theirs = await admin.addDepartment("他们");
    await admin.addAssets([
      { code: "OURS", name: "a", departmentId: ours },
      { code: "THEIRS", name: "机密", departmentId: theirs },
    ]);
    const assigned = await admin.addSubUser({ departments: [ours] });
    const idle = await admin.addSubUser();
    const manager = await admin.addSubUser({ departments: [ours], permissions: [Permission.inventory] });
    const id = await newOrder(admin, { counters: [assigned.id] });
    await expect(scan(idle, id, "OURS")).rejects.toThrow("403");
    const answers = await assigned.call(items.sendScans, {
      anlageninventurId: id,
      scans: [{ text: "OURS" }, { text: "THEIRS" }],
    });
    expect(answers).toMatchObject([{ outcome: "found" }, { outcome: "unknown", assetId: null, assetName: "" }]);
    expect((await details(assigned, id)).counts).toMatchObject({ pending: 0, found: 1, elsewhere: 0, surplus: 0 });
    expect((await details(admin, id)).counts).toMatchObject({ pending: 0, elsewhere: 1, surplus: 0 });
    expect(await manager.send(orders.finishOrder, { id })).toMatchObject({ error: "orderTooWide" });
    expect(await results(admin, await newOrder(manager))).toEqual({ OURS: "pending" });

    await admin.call(orders.finishOrder, { id });
    await expect(settle(manager, id, "register", ["OURS"])).rejects.toThrow("403");
    const { version } = await admin.call(orders.inventoryVersion);
    await admin.call(orders.deleteOrder, { id });
    expect((await admin.call(orders.inventoryVersion)).version).not.toBe(version);
    expect(await codes(admin, { missing: true })).toEqual([]);
  });

  test("an edit over someone else's is refused, though not for counting that went on meanwhile", async () => {
    const admin = await server.newCompany();
    await admin.addAssets(plain("A"));
    const id = await newOrder(admin);
    const { revision } = await details(admin, id);
    await scan(admin, id, "A");
    await admin.call(orders.saveOrder, { id, revision, name: "年终", counters: [admin.id] });
    expect(await admin.send(orders.saveOrder, { id, revision, name: "年中", counters: [] })).toMatchObject({
      error: "stale",
    });
    await admin.call(orders.deleteOrder, { id });
    expect((await admin.call(listActivity, {})).entries).toMatchObject([
      { description: "Deleted the inventory order “年终”" },
      { description: `Changed the inventory order “年终”: counters — → ${admin.email}` },
    ]);
  });

  test("an unknown code is one surplus, though counters of two departments scan it", async () => {
    const admin = await server.newCompany();
    const departments = [await admin.addDepartment("甲"), await admin.addDepartment("乙")];
    await admin.addAssets(departments.map((departmentId, index) => ({ code: `A${index}`, name: "a", departmentId })));
    const permissions = [Permission.inventory];
    const [first, second] = await Promise.all(
      departments.map((id) => admin.addSubUser({ departments: [id], permissions })),
    );
    const id = await newOrder(admin);
    expect([await scan(first, id, "X9"), await scan(second, id, "x9")]).toEqual([["unknown"], ["already"]]);
    expect((await details(admin, id)).counts.surplus).toBe(1);
    // Another department's asset, counted or not, has the outcome of an unknown code.
    expect([await scan(first, id, "A0"), await scan(second, id, "A0")]).toEqual([["found"], ["unknown"]]);
  });
});

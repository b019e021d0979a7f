// Where a scan is noted, who may count and finish, and what a finished order keeps.
import { expect, test } from "vitest";
import { openLabel } from "../../dist/labels/node.js";
import { Permission } from "../../web/common/api/permissions.ts";
import { deleteAsset, purgeBin, saveAsset } from "../../web/common/assets/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { textOnLabel } from "../../web/common/inventory/barcode-forms.ts";
import * as items from "../../web/common/inventory/items.ts";
import * as orders from "../../web/common/inventory/orders.ts";
import { deleteDepartment, saveDepartment } from "../../web/common/organization/departments.ts";
import { deleteStaff, saveStaff } from "../../web/common/organization/staff.ts";
import { deleteSubUser, updateSubUser } from "../../web/common/sub-users/api.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { onBothDatabases } from "../support/databases.ts";
import { assets, details, finish, newOrder, plain, results, rows, scan, settle } from "../support/inventory.ts";
import { readCodes } from "../support/scan.ts";

const SYMBOLOGIES = { upcA: 20, upcE: 21, ean13: 22, ean8: 23, itf: 25, codabar: 26, itf14: 31 };

/** What the camera reads from our own label. */
async function printAndRead(code, type) {
  const barcode = `<Barcode x="8" y="4" width="64" height="20" type="${type}" content="${code}"/>`;
  const label = await openLabel(`<LPAPI labelWidth="80" labelHeight="30"><Page>${barcode}</Page></LPAPI>`, {
    dpi: 203,
  });
  const { value: page } = await label.render([{}]).next();
  const [found] = await readCodes(page);
  return textOnLabel(found);
}

onBothDatabases("counting", (server) => {
  test("our own label finds its asset in every symbology that pads the code", async () => {
    const admin = await server.newCompany();
    await admin.addAssets(plain("00007", "00030", "00003"));
    const id = await newOrder(admin);
    for (const code of ["00007", "00030"]) {
      for (const [name, type] of Object.entries(SYMBOLOGIES)) {
        const text = await printAndRead(code, type);
        const [answer] = await admin.call(items.sendScans, { anlageninventurId: id, scans: [{ text }] });
        expect(answer.assetCoding, `${name} reads ${text}`).toBe(code);
      }
    }
    expect(await scan(admin, id, "0000000000032")).toEqual(["unknown"]);
  });

  test("a serial number is followed as it is edited", async () => {
    const admin = await server.newCompany();
    const [asset] = await admin.addAssets([
      { code: "A", name: "a", attributes: '{"出厂编号":"X-100","发票号":"F-1"}' },
    ]);
    const id = await newOrder(admin);
    await admin.call(saveAsset, { id: asset.id, attributeValues: { 出厂编号: "X-200", 发票号: "F-1" } });
    expect(await scan(admin, id, "X-100", "F-1", "x200")).toEqual(["unknown", "unknown", "found"]);
    expect((await admin.call(items.itemFeed, { anlageninventurId: id })).rows).toMatchObject([{ aliases: ["x200"] }]);
  });

  test("the earliest scan that says where it was made counts, in whatever order they arrive", async () => {
    const admin = await server.newCompany();
    const made = await admin.addAssets(plain("A", "B", "C"));
    const id = await newOrder(admin);
    await scan(admin, id, { assetId: made[0].id }, { assetId: made[1].id, depositSite: "101" });
    await scan(admin, id, { text: "C", depositSite: "101", ageMs: 60_000 });
    const offline = { depositSite: "202", ageMs: 60_000 };
    const later = { text: "C", depositSite: "303" };
    expect(await scan(admin, id, { text: "A", ...offline }, { text: "B", ...offline }, later, "A")).toEqual([
      "elsewhere",
      "elsewhere",
      "already",
      "already",
    ]);
    expect((await rows(admin, id)).map((row) => row.seenDepositSite)).toEqual(["202", "202", "101"]);
    expect((await details(admin, id)).counts).toMatchObject({ found: 1, elsewhere: 2, pending: 0 });
  });

  test("a counter takes back her own scan, even one that never arrived, and nobody else's", async () => {
    const admin = await server.newCompany();
    const clerk = await admin.addSubUser();
    await admin.addAssets(plain("A", "B", "C"));
    const id = await newOrder(admin, { counters: [clerk.id] });
    const scans = ["A", "B", "C", "X9"].map((text) => ({ id: text, text }));
    await scan(admin, id, scans[1]);
    await scan(clerk, id, scans[0], scans[3]);
    await scan(clerk, id, ...scans.map((each) => ({ ...each, takeBack: true })));
    await scan(clerk, id, ...scans);
    expect(await results(admin, id)).toEqual({ A: "pending", B: "found", C: "pending" });
  });

  test("a department includes those below it, and an asset that moved is right in either", async () => {
    const admin = await server.newCompany();
    const top = await admin.addDepartment("研发");
    const below = await admin.addDepartment("一组", top);
    const other = await admin.addDepartment("销售");
    const made = await admin.addAssets(
      plain("BELOW", "OLD-PLACE", "NEW-PLACE", "OTHER-ROOM").map((asset) => ({ ...asset, departmentId: below })),
    );
    const id = await newOrder(admin);
    await admin.call(createTransaction, {
      businessStatus: 2,
      AssetIds: [made[1].id, made[2].id],
      affiliatedDept: other,
    });
    const scans = [
      { text: "BELOW", affiliatedDept: top },
      { text: "OLD-PLACE", affiliatedDept: below },
      { text: "NEW-PLACE", affiliatedDept: other },
      { text: "OTHER-ROOM", affiliatedDept: top, depositSite: "202" },
    ];
    expect(await scan(admin, id, ...scans)).toEqual(["found", "found", "found", "elsewhere"]);
    await finish(admin, id);
    await settle(admin, id, "move", ["OTHER-ROOM"]);
    expect((await assets(admin)).at(-1)).toMatchObject({ depositSite: "202", affiliatedDept: below });
  });

  test("a manager can finish and delete his order, whatever others came across in it", async () => {
    const admin = await server.newCompany();
    const his = await admin.addDepartment("甲");
    const other = await admin.addDepartment("乙");
    await admin.addAssets([
      { code: "HIS", name: "a", departmentId: his },
      { code: "OTHER", name: "b", departmentId: other },
    ]);
    const manager = await admin.addSubUser({ departments: [his], permissions: [Permission.inventory] });
    const id = await newOrder(manager);
    await scan(admin, id, "STRAY", "OTHER", { text: "THERE", affiliatedDept: other });
    await finish(manager, id);
    expect(await results(manager, id)).toEqual({ HIS: "missing", STRAY: "surplus" });
    await manager.call(orders.deleteOrder, { id });
    expect(await admin.scope.select("inventoryScans").selectAll().execute()).toEqual([]);
  });

  test("a counter must see some of the order; her feed tells when that changes, and her scans still count", async () => {
    const admin = await server.newCompany();
    const departments = [await admin.addDepartment("甲"), await admin.addDepartment("乙")];
    const outside = await admin.addDepartment("丙");
    await admin.addAssets(departments.map((departmentId, index) => ({ code: `A${index}`, name: "a", departmentId })));
    const clerk = await admin.addSubUser({ departments });
    const stranger = await admin.addSubUser({ departments: [outside] });
    const id = await newOrder(admin, { counters: [clerk.id] });
    for (const order of [{}, { id }]) {
      expect(await admin.send(orders.saveOrder, { ...order, name: "年终", counters: [stranger.id] })).toMatchObject({
        error: "counterSeesNothing",
        message: expect.stringContaining(stranger.email),
      });
    }
    const feed = () => clerk.send(items.itemFeed, { anlageninventurId: id });
    const narrowTo = (ids) =>
      admin.call(updateSubUser, { id: clerk.id, AssetAuthorizationType: 2, CustomAssetAuthorizationDepts: ids });
    const before = (await feed()).resultInfo;
    await narrowTo([departments[0]]);
    expect((await feed()).resultInfo.scopeRevision).not.toBe(before.scopeRevision);
    await narrowTo([outside]);
    expect(await feed()).toMatchObject({ error: "notFound" });
    await scan(clerk, id, "A0");
    expect(await results(admin, id)).toEqual({ A0: "elsewhere", A1: "pending" });
  });

  test("a finished order keeps what it showed, whatever is renamed, moved, edited or purged", async () => {
    const admin = await server.newCompany();
    const plant = await admin.addDepartment("无锡工厂");
    const lab = await admin.addDepartment("研发一部", plant);
    const store = await admin.addDepartment("仓库");
    const user = await admin.addStaff("王芳", lab);
    const keeper = await admin.addStaff("李强", store);
    const made = await admin.addAssets(
      plain("SEEN", "LOST").map((asset) => ({ ...asset, departmentId: lab, staffId: user, quantity: 3 })),
    );
    const clerk = await admin.addSubUser();
    const id = await newOrder(admin, { counters: [clerk.id] });
    await scan(clerk, id, { text: "SEEN", affiliatedDept: store, affiliatedStaff: keeper });
    await admin.call(saveDepartment, { id: plant, deptName: "苏州工厂" });
    await finish(admin, id);
    const shown = async () => ({ order: await details(admin, id), rows: await rows(admin, id) });
    const signed = await shown();
    expect(signed.order).toMatchObject({ companyName: "青禾科技", counters: [{ name: clerk.email }] });
    expect(signed.rows).toMatchObject([
      { DeptName: "苏州工厂/研发一部", StaffName: "王芳", seenDeptName: "仓库", seenStaffName: "李强", quantity: 3 },
      { result: "missing", buyPrice: 100 },
    ]);

    await admin.call(saveAsset, { id: made[0].id, assetCoding: "NEW", assetName: "别的", buyPrice: 1, quantity: 9 });
    await admin.call(deleteAsset, { id: made[1].id });
    await admin.call(purgeBin, { ids: [made[1].id] });
    await admin.call(saveDepartment, { id: lab, deptName: "研发中心", affiliatedDept: null });
    await admin.call(saveStaff, { id: user, staffName: "王小芳" });
    await admin.call(deleteStaff, { id: keeper });
    await admin.call(deleteDepartment, { id: store });
    await admin.call(deleteSubUser, { id: clerk.id });
    await admin.call(updateCompany, { companyName: "青禾集团", settings: { timeZone: "Pacific/Chatham" } });
    expect(await admin.send(orders.saveOrder, { id, name: "改名" })).toMatchObject({ error: "orderClosed" });
    expect(await shown()).toEqual(signed);
  });
});

// A write that says what it saw is refused once that has changed, with what changed, who changed it and when.
import { expect, test } from "vitest";
import { currentLogin } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { readUser, updateUser } from "../../web/common/accounts/user.ts";
import * as assets from "../../web/common/assets/api.ts";
import { seenOf } from "../../web/common/assets/query.ts";
import * as classifications from "../../web/common/classifications/api.ts";
import { Clock } from "../../web/common/clock.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import * as orders from "../../web/common/inventory/orders.ts";
import { stopSelfCount } from "../../web/common/inventory/self-count.ts";
import * as departments from "../../web/common/organization/departments.ts";
import * as staff from "../../web/common/organization/staff.ts";
import * as roles from "../../web/common/roles/api.ts";
import * as subUsers from "../../web/common/sub-users/api.ts";
import * as templates from "../../web/common/templates/api.ts";
import { createTransaction, deleteTransaction, transactionDetails } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { ROUTES } from "../../web/server/features.ts";
import { onBothDatabases } from "../support/databases.ts";
import { wdfx } from "../support/print-jobs.ts";

const password = wirePassword("another horse 2");

/** For each kind of record: how it is made and read, how it is renamed, and every other write on it. */
const RECORDS = {
  asset: {
    make: async (admin) => (await admin.addAssets([{ code: "A", name: "Old" }]))[0].id,
    read: (admin, assetId) => admin.call(assets.assetDetails, { assetId }),
    rename: [assets.saveAsset, "assetName"],
    others: [[assets.deleteAsset]],
  },
  department: {
    make: (admin) => admin.addDepartment("Old"),
    read: async (admin) => (await admin.call(departments.listDepartments)).departments[0],
    rename: [departments.saveDepartment, "deptName"],
    others: [[departments.moveDepartment, { affiliatedDept: 0 }], [departments.deleteDepartment]],
  },
  person: {
    make: (admin) => admin.addStaff("Old"),
    read: async (admin) => (await admin.call(staff.listStaff)).staffs[0],
    rename: [staff.saveStaff, "staffName"],
    others: [[staff.deleteStaff]],
  },
  role: {
    make: async (admin) => (await admin.call(roles.saveRole, { roleName: "Old", permissionIds: [] })).id,
    read: (admin, roleId) => admin.call(roles.readRole, { roleId }),
    rename: [roles.saveRole, "roleName", { permissionIds: [] }],
    others: [[roles.deleteRole]],
  },
  "sub-user": {
    make: async (admin) => (await admin.addSubUser()).id,
    read: (admin, id) => admin.call(readUser, { id }),
    rename: [subUsers.updateSubUser, "name"],
    others: [
      [subUsers.enableSubUser, { enable: 1 }],
      [subUsers.setSubUserPassword, { password, checkCode: "" }],
      [subUsers.setSubUserAccount, { email: "moved@example.com", checkCode: "" }],
      [subUsers.deleteUser],
      [subUsers.deleteSubUser],
    ],
  },
  oneself: {
    make: (admin) => admin.id,
    read: (admin) => admin.call(readUser),
    rename: [updateUser, "name"],
    others: [],
  },
  classification: {
    make: (admin) => admin.addClassification("Old"),
    read: (admin, assetClassifyId) => admin.call(classifications.classificationDetails, { assetClassifyId }),
    rename: [classifications.saveClassification, "name"],
    others: [[classifications.deleteClassification]],
  },
  "inventory order": {
    async make(admin) {
      await admin.addAssets([{ code: "A", name: "桌" }]);
      return admin.call(orders.saveOrder, { name: "Old" });
    },
    read: (admin, anlageninventurId) => admin.call(orders.orderDetails, { anlageninventurId }),
    rename: [orders.saveOrder, "name"],
    others: [[stopSelfCount], [orders.finishOrder], [orders.deleteOrder]],
  },
  company: {
    make: (admin) => admin.scope.companyId,
    read: async (admin) => ({ revision: (await admin.call(currentLogin)).companyRevision }),
    rename: [updateCompany, "companyName"],
    others: [],
  },
};

test("every deletion of a record that can change takes what was seen of it", () => {
  const takesRevision = ({ input }) => "revision" in input.shape || "templateVersion" in input.shape;
  const deletions = ROUTES.map(({ endpoint }) => endpoint).filter(({ method }) => method === "DELETE");
  const blind = deletions.filter((endpoint) => !takesRevision(endpoint)).map(({ path }) => path);
  // A login, a token, a personal link, a font's file and a transaction are never edited.
  const neverEdited = ["/api/Login", "/api/Token", "/api/Staff/Link", "/api/font", deleteTransaction.path];
  expect(blind.sort()).toEqual(neverEdited.sort());
});

onBothDatabases("a stale write", (server) => {
  test.each(Object.entries(RECORDS))("on %s", async (_, { make, read, rename, others }) => {
    const admin = await server.newCompany();
    await admin.call(updateCompany, { settings: { timeZone: "Pacific/Kiritimati" } });
    const id = await make(admin);
    const { revision } = await read(admin, id);
    const [save, field, rest] = rename;
    await admin.call(save, { id, revision, [field]: "Second", ...rest });
    await admin.call(save, { id, [field]: "Third", ...rest });
    const current = await read(admin, id);

    for (const [endpoint, input] of [[save, { [field]: "Late", ...rest }], ...others]) {
      const { http, error, message, resultInfo } = await admin.send(endpoint, { id, revision, ...input });
      expect([endpoint.path, http, error]).toEqual([endpoint.path, 409, "stale"]);
      expect(resultInfo.changes.map(({ what }) => what.en)).toEqual([
        expect.stringContaining("Third"),
        expect.stringContaining("Second"),
      ]);
      const { time, what } = resultInfo.changes[1];
      const wallTime = Clock.of("Pacific/Kiritimati").wallTime(Date.parse(time)).slice(0, 16).replace("T", " ");
      expect(message).toContain(`${admin.email}, ${wallTime}: ${what.en}`);
    }
    expect(await read(admin, id)).toEqual(current);
    const [last, input] = others.at(-1) ?? [save, { [field]: "In time" }];
    await admin.call(last, { id, revision: current.revision, ...input });
  });

  test("on a template, or on a classification that has gained assets", async () => {
    const admin = await server.newCompany();
    const draft = { templateName: "标签", templateContent: wdfx("") };
    const first = await admin.call(templates.saveTemplate, draft);
    const seen = { templateID: first.templateID, templateVersion: first.templateVersion };
    await admin.call(templates.saveTemplate, { ...seen, ...draft });
    const { error, message } = await admin.send(templates.deleteTemplate, seen);
    expect([error, message]).toEqual(["staleTemplate", expect.stringMatching(/example\.com has saved.*\d\d:\d\d/)]);

    const id = await admin.addClassification("家具");
    await admin.addAssets([{ code: "A", name: "桌", classificationId: id }]);
    expect((await admin.send(classifications.deleteClassification, { id, assetCount: 0 })).message).toMatch(/now 1/);
    await admin.call(classifications.deleteClassification, { id, assetCount: 1 });
  });

  test("blames nobody for a change that left no entry", async () => {
    const admin = await server.newCompany();
    const id = await admin.addStaff("Old");
    await admin.call(staff.saveStaff, { id, staffName: "Earlier" });
    const { revision } = await RECORDS.person.read(admin);
    await admin.scope.write((tx) => tx.update("staff").set({ position: "Imported" }).execute());
    expect(await admin.send(staff.deleteStaff, { id, revision })).toMatchObject({
      error: "stale",
      resultInfo: { changes: [] },
    });
  });

  test("two clerks cannot both return one repair", async () => {
    const admin = await server.newCompany();
    const department = await admin.addDepartment("财务部");
    const holder = { affiliatedDept: department, affiliatedStaff: await admin.addStaff("王芳", department) };
    const AssetIds = (await admin.addAssets([{ code: "A", name: "投影仪" }])).map(({ id }) => id);
    await admin.call(createTransaction, { businessStatus: TransactionKind.borrow, AssetIds, ...holder });
    const businessId = await admin.call(createTransaction, { businessStatus: TransactionKind.maintain, AssetIds });
    const { openAssetIds: ids, openRevisions: revisions } = await admin.call(transactionDetails, { businessId });

    const back = { businessStatus: TransactionKind.return, selection: { ids, revisions } };
    const answers = await Promise.all([0, 1].map(() => admin.send(createTransaction, back)));
    expect(answers.map(({ error }) => error).sort()).toEqual(["stale", undefined]);
    expect(answers.find(({ error }) => error).message).toMatch(
      /A Returned .*Status: Under maintenance → Borrowed\. Review/,
    );
    expect(await admin.call(assets.assetDetails, { assetId: ids[0] })).toMatchObject({ StaffName: "王芳" });
  });

  test("a delete, a restore and a purge take exactly the assets that were named, as they were", async () => {
    const admin = await server.newCompany();
    const rows = await admin.addAssets(Array.from({ length: 1001 }, (_, at) => ({ code: `A${at}`, name: "椅" })));
    const resolve = () => admin.call(assets.resolveSelection, { selection: { filter: { keyword: "椅" } } });
    const stale = await resolve();
    expect(stale).toEqual(seenOf(rows.toReversed()));
    // It is in the second transaction of the deletion.
    await admin.call(assets.saveAsset, { id: rows[0].id, remark: "keep" });
    expect(await admin.send(assets.deleteAssets, { selection: stale })).toMatchObject({
      error: "stale",
      resultInfo: { ids: [rows[0].id] },
    });
    expect(await admin.call(assets.assetCount)).toBe(1001);

    const selection = await resolve();
    const [late] = await admin.addAssets([{ code: "late", name: "椅" }]);
    expect(await admin.call(assets.deleteAssets, { selection })).toEqual({ done: 1001, remaining: 0 });

    const before = await admin.call(assets.resolveBin);
    await admin.call(assets.restoreAssets, { ids: [rows[5].id] });
    await admin.call(assets.deleteAssets, { selection: { ids: [rows[5].id] } });
    for (const endpoint of [assets.restoreAssets, assets.purgeBin]) {
      expect((await admin.send(endpoint, before)).message).toMatch(/A5 Deleted.*A5 Restored/);
      expect((await admin.send(endpoint, { ids: "all", revisions: [1, 1, 1] })).error).toBe("invalid");
    }
    const binned = await admin.call(assets.resolveBin);
    await admin.call(assets.deleteAsset, { id: late.id });
    expect(await admin.call(assets.purgeBin, binned)).toEqual({ done: 1001, remaining: 0 });
    expect((await admin.call(assets.resolveBin)).ids).toEqual([late.id]);
    expect((await admin.send(assets.deleteAssets, { selection: { ids: [1, 2], revisions: [1] } })).error).toBe(
      "invalid",
    );
  });
});

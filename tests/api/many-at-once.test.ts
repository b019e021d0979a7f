import { describe, expect, test } from "vitest";
import { listActivity } from "../../web/common/activity/api.ts";
import { Permission } from "../../web/common/api/permissions.ts";
import { assetDetails, assetHistory, findAsset, saveAsset, uploadPicture } from "../../web/common/assets/api.ts";
import { applyBulkEdit, bulkEditDetails, previewBulkEdit, undoBulkEdit } from "../../web/common/assets/bulk.ts";
import { AssetStatus } from "../../web/common/assets/model.ts";
import { checkPurchase, savePurchase } from "../../web/common/assets/purchase.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { DAY } from "../../web/common/calendar.ts";
import { undoImport } from "../../web/common/import/api.ts";
import { LIMITS } from "../../web/common/limits.ts";
import { mergeDepartments } from "../../web/common/people/actions.ts";
import { createTransaction, deleteTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { dropUnusedPictures } from "../../web/server/features/assets/pictures.ts";
import { PLANNED_FROM } from "../../web/server/features/assets/store/planned.ts";
import { companyOn } from "../support/books.ts";
import { onBothDatabases } from "../support/databases.ts";
import { photo } from "../support/photo.ts";
import { importFile, whenEnded } from "../support/sheets.ts";

const { editAsset, seePrices } = Permission;

async function company(server, assets) {
  const admin = await server.newCompany();
  const department = await admin.addDepartment("研发");
  const rows = assets.map((asset, at) => ({ code: `A${at}`, name: "电脑", departmentId: department, ...asset }));
  const ids = (await admin.addAssets(rows)).map(({ id }) => id);
  const read = (assetId) => admin.call(assetDetails, { assetId });
  return { admin, department, ids, read, selection: { ids } };
}

onBothDatabases("many at once", (server) => {
  test("all that match are previewed, changed once, found, logged, and put back but for a colleague's", async () => {
    const old = { supplier: "旧供应商", remark: "待查", attributes: '{"颜色":"黑","内存":"8G"}' };
    const assets = [
      ...Array(PLANNED_FROM).fill(old),
      { supplier: "联想", attributes: '{"内存":"16G"}' },
      { name: "桌" },
    ];
    const { admin, ids, read } = await company(server, assets);
    const parameters = [
      { name: "内存", value: "16G" },
      { name: "颜色", value: null },
    ];
    const change = { set: { supplier: "联想", remark: null }, parameters };
    const selection = { filter: { keyword: "电脑" }, sortKey: "id", isASC: true };
    const preview = await admin.call(previewBulkEdit, { ...change, selection, length: 1 });
    expect(preview).toMatchObject({ unchangedCount: 1, refusedCount: 0, treatmentNeed: null });
    expect(preview.changing.ids).toEqual(ids.slice(0, PLANNED_FROM));
    expect(preview.lines[0].changes).toEqual([
      { field: "supplier", from: "旧供应商", to: "联想" },
      { field: "remark", from: "待查", to: "" },
      { field: "attributes", from: old.attributes, to: '{"内存":"16G"}' },
    ]);

    const apply = () => admin.call(applyBulkEdit, { ...change, selection: preview.changing }, { key: "k".repeat(16) });
    const { id, changedCount } = await apply();
    expect(await apply()).toEqual({ id, changedCount: PLANNED_FROM });
    const found = async (keyword) => (await admin.call(listAssets, { keyword, length: 0 })).filterAssetCount;
    expect(await found("联想")).toBe(changedCount + 1);
    const { records } = await admin.call(assetHistory, { assetId: ids[0] });
    expect(records).toMatchObject([{ kind: "bulkEdit", sourceId: id, changes: preview.lines[0].changes }, {}]);
    expect(JSON.stringify(await admin.call(listActivity, {}))).toContain("(200): Supplier, Remark, 颜色, 内存");

    const colleague = await admin.addSubUser({ permissions: [editAsset] });
    await colleague.call(saveAsset, { id: ids[7], supplier: "戴尔" });
    const undone = await admin.call(undoBulkEdit, { id });
    expect(undone).toEqual({ undoneCount: PLANNED_FROM - 1, leftAloneCount: 1, leftAloneCodes: ["A7"] });
    expect(await read(ids[0])).toMatchObject({ supplier: "旧供应商", remark: "待查", attributeValues: old.attributes });
    expect(await read(ids[7])).toMatchObject({ supplier: "戴尔", remark: "" });
    expect(await found("旧供应商")).toBe(PLANNED_FROM - 1);
    expect((await admin.call(bulkEditDetails, { id, length: 2 })).lines).toMatchObject([
      { code: "A7", isUndone: false, refusal: expect.stringContaining(`Edited, by ${colleague.email}`) },
      { code: "A0", isUndone: true, refusal: null },
    ]);
    expect(await admin.call(undoBulkEdit, { id })).toMatchObject({ undoneCount: 0, leftAloneCount: 1 });
  });

  test("a purchase gets codes in sequence, once, and no serial number twice unless that is meant", async () => {
    const { admin, ids, read } = await company(server, [{ serial: "PF-001" }]);
    const purchase = {
      assetName: "笔记本",
      buyPrice: 5999,
      orderNumber: "FP-7",
      serials: ["PF002", "pf001"],
      count: 3,
    };
    const checked = await admin.call(checkPurchase, { serials: purchase.serials, firstCode: "a0" });
    expect(checked).toEqual({
      firstCode: "a0",
      takenCode: "a0",
      known: [{ serial: "pf001", assetId: ids[0], code: "A0" }],
    });
    const errorOf = async (change) => (await admin.send(savePurchase, { ...purchase, ...change })).error;
    expect(await errorOf({})).toBe("serialKnown");
    expect(await errorOf({ serials: ["X1", "x-1"] })).toBe("serialTwice");
    expect(await errorOf({ count: 1 })).toBe("tooManySerials");
    expect(await errorOf({ serials: [], count: null })).toBe("nothingBought");
    expect(await errorOf({ serials: [], firstCode: "A0" })).toBe("duplicateCode");

    const meant = { ...purchase, knownSerials: ["pf001"], firstCode: "N-09" };
    const save = () => admin.call(savePurchase, meant, { key: "p".repeat(16) });
    const saved = await save();
    expect(await save()).toEqual(saved);
    expect(await Promise.all(saved.ids.map(read))).toMatchObject([
      { assetCoding: "N-09", serial: "PF002", buyPrice: 5999, orderNumber: "FP-7" },
      { assetCoding: "N-10", serial: "pf001" },
      { assetCoding: "N-11", serial: "", buyPrice: 5999 },
    ]);
    expect((await admin.call(listAssets, { length: 0 })).filterAssetCount).toBe(4);
  });

  test("a merge of departments stops no undo, which puts assets into what their department has become", async () => {
    const { admin, department, ids, read } = await company(server, [{}, {}, {}]);
    const finance = await admin.addDepartment("财务");
    const office = await admin.addDepartment("办公室");
    const lab = await admin.addDepartment("实验室");
    const institute = await admin.addDepartment("研究院");
    const remarked = await admin.call(applyBulkEdit, { selection: { ids: [ids[0]] }, set: { remark: "误改" } });
    const moved = await admin.call(applyBulkEdit, { selection: { ids: [ids[1]] }, set: { affiliatedDept: finance } });
    const alteration = { businessStatus: TransactionKind.alter, AssetIds: [ids[2]], affiliatedDept: finance };
    const operationId = await admin.call(createTransaction, alteration);
    const imported = await importFile(admin, [
      ["资产编码", "资产名称", "所属部门"],
      ["N1", "桌", "研发"],
    ]);
    await admin.call(mergeDepartments, { id: department, intoId: lab });
    await admin.call(mergeDepartments, { id: lab, intoId: institute });
    await admin.call(mergeDepartments, { id: finance, intoId: office });

    for (const edit of [remarked, moved]) expect((await admin.call(undoBulkEdit, edit)).undoneCount).toBe(1);
    await admin.call(deleteTransaction, { id: operationId });
    expect(await Promise.all(ids.map(read))).toMatchObject(Array(3).fill({ affiliatedDept: institute, remark: "" }));
    await admin.call(undoImport, { recordID: imported.recordID });
    expect((await whenEnded(admin, imported)).state).toBe("undone");
    expect((await admin.call(listAssets, { length: 0 })).filterAssetCount).toBe(3);
  });

  describe.runIf(server.dialect === "sqlite")("a bulk edit's rules", () => {
    test("a stale preview, or one asset that refuses, changes nothing", async () => {
      const { admin, ids, read, selection } = await company(server, [{ priceFen: 500_00 }, { priceFen: 50_00 }]);
      const set = { surplusValue: 100 };
      const preview = await admin.call(previewBulkEdit, { selection, set });
      expect(preview.refusals).toMatchObject([{ error: "residualTooHigh", count: 1 }]);
      expect(preview.lines.map(({ code, refusal }) => [code, refusal !== null])).toEqual([
        ["A1", true],
        ["A0", false],
      ]);
      const refused = await admin.send(applyBulkEdit, { selection, set });
      expect(refused).toMatchObject({ error: "residualTooHigh", resultInfo: { ids: [ids[1]] } });
      await admin.call(saveAsset, { id: ids[0], remark: "新" });
      expect((await admin.send(applyBulkEdit, { selection: preview.changing, set })).error).toBe("stale");
      expect((await read(ids[0])).surplusValue).toBeNull();

      const errorOf = async (change) => (await admin.send(applyBulkEdit, { selection, ...change })).error;
      expect(await errorOf({})).toBe("nothingToSet");
      expect(await errorOf({ set: { assetName: "电脑" } })).toBe("nothingChanges");
      expect(await errorOf({ set: { assetCoding: "B" } })).toBe("invalid");
      expect(await errorOf({ set: { EPC: "E2" } })).toBe("invalid");
      expect(await errorOf({ set: { assetClassify: 5 } })).toBe("unknownClassification");
      const tooMany = { ids: Array.from({ length: LIMITS.bulkAssets + 1 }, (_, at) => at) };
      expect(await errorOf({ selection: tooMany, set })).toBe("tooManyToEdit");
    });

    test("codes are renumbered as previewed, never onto another asset's, and go back while they are free", async () => {
      const { admin, ids, read } = await company(server, [{}, {}, {}, {}, { code: "it-09" }, { code: "IT-11" }]);
      await admin.call(saveAsset, { id: ids[5], assetCoding: "X" });
      const codes = async () => (await Promise.all(ids.slice(0, 4).map(read))).map((asset) => asset.assetCoding);
      const selection = { ids: [ids[2], ids[1], ids[0], ids[3]] };
      const set = { firstCode: "IT-08" };
      const preview = await admin.call(previewBulkEdit, { selection, set });
      expect(preview.refusals.map(({ error }) => error)).toEqual(["codeInUse", "codeOnceUsed"]);
      const edit = await admin.call(applyBulkEdit, { selection: preview.changing, set, codes: preview.codes });
      expect(await codes()).toEqual(["IT-10", "A1", "IT-08", "A3"]);
      expect(await admin.call(findAsset, { code: "A0" })).toMatchObject({ id: ids[0], isFormerCode: true });

      await admin.call(saveAsset, { id: ids[5], assetCoding: "a2" });
      expect(await admin.call(undoBulkEdit, edit)).toMatchObject({ undoneCount: 1, leftAloneCodes: ["IT-08"] });
      await admin.call(applyBulkEdit, { selection, set: { codePrefix: { from: "a", to: "PC-" } } });
      expect(await codes()).toEqual(["PC-0", "PC-1", "IT-08", "PC-3"]);

      const errorOf = async (change) => (await admin.send(applyBulkEdit, { selection, ...change })).error;
      expect(await errorOf({ set: { firstCode: "PC-0" } })).toBe("codeInUse");
      expect(await errorOf({ set: { firstCode: "B\t1" } })).toBe("codeInvalid");
      expect(await errorOf({ set: { codePrefix: { from: "PC-0", to: "" } } })).toBe("codeRequired");
      expect(await errorOf({ set: { ...set, codePrefix: { from: "", to: "B" } } })).toBe("recodedTwice");
      expect(await errorOf({ codes: ["B1"] })).toBe("codeForEach");
      expect(await errorOf({ codes: ["B1", "B2", "B3", "b1"] })).toBe("duplicateCode");
    });

    test("a numbering can be done again, but never passes on a code that may be on a label", async () => {
      const { admin, ids } = await company(server, [{}, {}, {}]);
      const [printed] = await admin.addAssets([{ code: "A3", name: "机柜", printedAt: 1 }]);
      const renumber = (order, firstCode) => ({ selection: { ids: order }, set: { firstCode } });
      await admin.call(applyBulkEdit, renumber([...ids, printed.id], "B0"));
      const refusedIn = async (order) => {
        const { lines } = await admin.call(previewBulkEdit, renumber(order, "A0"));
        return lines.filter(({ refusal }) => refusal).map(({ assetId }) => assetId);
      };
      expect(await refusedIn([ids[2], ids[0], ids[1], printed.id])).toEqual([]);
      expect(await refusedIn([printed.id, ...ids])).toEqual([ids[2]]);
    });

    test("assets become parts of another and go to it, but not to themselves, and the undo brings them back", async () => {
      const { admin, department, ids, read, selection } = await company(server, [{}, { location: "库房" }]);
      const [parentId, part] = ids;
      const affiliatedStaff = await admin.addStaff("王芳", department);
      await admin.call(saveAsset, { id: parentId, affiliatedStaff, depositSite: "301" });
      const set = { parentId };
      const preview = await admin.call(previewBulkEdit, { selection, set });
      expect(preview.refusals).toMatchObject([{ error: "partOfItself", count: 1 }]);
      const edit = await admin.call(applyBulkEdit, { selection: preview.changing, set });
      expect(await read(part)).toMatchObject({ parentId, affiliatedStaff, depositSite: "301" });
      const freed = await admin.call(applyBulkEdit, { selection, set: { parentId: null, remark: "拆下" } });
      expect(await read(part)).toMatchObject({ parentId: null, affiliatedStaff });
      await admin.call(undoBulkEdit, freed);
      await admin.call(undoBulkEdit, edit);
      expect(await read(part)).toMatchObject({ parentId: null, status: AssetStatus.idle, depositSite: "库房" });

      const mixed = { selection, set: { parentId, depositSite: "302" } };
      expect((await admin.send(previewBulkEdit, mixed)).error).toBe("joinsAlone");
      const [outside] = await admin.addAssets([{ code: "B", name: "机柜" }]);
      const clerk = await admin.addSubUser({ permissions: [editAsset], departments: [department] });
      expect((await clerk.send(applyBulkEdit, { selection, set: { parentId: outside.id } })).error).toBe("outOfScope");
    });

    test("status and holder go through the life cycle, its permissions and the scope, and so does the undo", async () => {
      const { admin, department, ids, read, selection } = await company(server, [{}, { status: AssetStatus.scrapped }]);
      const clerk = await admin.addSubUser({ permissions: [editAsset], departments: [department] });
      const affiliatedStaff = await admin.addStaff("王芳", department);
      const given = await clerk.call(previewBulkEdit, { selection, set: { affiliatedStaff } });
      expect(given.refusals).toMatchObject([{ error: "scrappedTakesNoUser" }]);
      expect(given.lines[1].changes).toMatchObject([{ toName: "王芳" }, { field: "status", to: AssetStatus.inUse }]);
      const scrap = { selection, set: { status: AssetStatus.scrapped } };
      expect((await clerk.send(applyBulkEdit, scrap)).error).toBe("stepForbidden");
      const away = { selection, set: { affiliatedDept: await admin.addDepartment("财务") } };
      expect((await clerk.send(previewBulkEdit, away)).error).toBe("departmentOutOfScope");

      const { id } = await admin.call(applyBulkEdit, scrap);
      expect((await clerk.send(undoBulkEdit, { id })).error).toBe("notFound");
      const editor = await admin.addSubUser({ permissions: [editAsset] });
      expect(await editor.call(undoBulkEdit, { id })).toMatchObject({ undoneCount: 0, leftAloneCodes: ["A0"] });
      expect(await admin.call(undoBulkEdit, { id })).toMatchObject({ undoneCount: 1, leftAloneCount: 0 });
      expect(await read(ids[0])).toMatchObject({ status: AssetStatus.idle, scrapDate: null });
    });

    test("without the price permission, amounts are neither set, told, lost nor undone", async () => {
      const { admin, ids, read, selection } = await company(server, [{ attributes: '{"税额":"13"}' }]);
      const clerk = await admin.addSubUser({ permissions: [editAsset] });
      expect((await clerk.send(applyBulkEdit, { selection, set: { buyPrice: 1 } })).error).toBe("pricesHidden");
      const clearTax = { selection, parameters: [{ name: "税额", value: null }] };
      expect((await clerk.send(applyBulkEdit, clearTax)).error).toBe("parameterIsAmount");
      const colour = { selection, parameters: [{ name: "颜色", value: "红" }] };
      expect((await clerk.call(previewBulkEdit, colour)).lines[0].changes).toMatchObject([{ to: '{"颜色":"红"}' }]);
      await clerk.call(applyBulkEdit, colour);
      expect((await read(ids[0])).attributeValues).toBe('{"税额":"13","颜色":"红"}');

      const { id } = await admin.call(applyBulkEdit, { selection, set: { buyPrice: 777 } });
      expect((await clerk.call(bulkEditDetails, { id })).lines[0].changes).toEqual([]);
      expect((await clerk.send(undoBulkEdit, { id })).error).toBe("forbidden");
      const accountant = await admin.addSubUser({ permissions: [editAsset, seePrices] });
      expect((await accountant.call(undoBulkEdit, { id })).undoneCount).toBe(1);
    });

    test("edits are undone in reverse order, and a replaced picture waits for the undo", async () => {
      const { admin, ids, read, selection } = await company(server, [{}]);
      const { id: picture } = await admin.call(uploadPicture, { fileData: (await photo(8, 8)).toString("base64") });
      const first = await admin.call(applyBulkEdit, { selection, set: { picture } });
      const second = await admin.call(applyBulkEdit, { selection, set: { picture: null } });
      await dropUnusedPictures({ database: server.database, stopping: {} }, Date.now() + 2 * DAY);
      expect((await admin.call(undoBulkEdit, first)).leftAloneCount).toBe(1);
      await admin.call(undoBulkEdit, second);
      expect((await read(ids[0])).picture).toBe(picture);
      await admin.call(undoBulkEdit, first);
      expect((await read(ids[0])).picture).toBeNull();
    });

    test("the books are asked, count it as the form's edit, and are as before after the undo", async () => {
      const admin = await companyOn(server, "2025-01-10");
      const terms = { buyPrice: 3600, buyDate: "2025-01-10", lossCycle: 36 };
      const [bulk, single] = [await admin.add(terms), await admin.add(terms)];
      const change = { selection: { ids: [bulk] }, set: { lossCycle: 12 } };
      expect((await admin.call(previewBulkEdit, change)).treatmentNeed).toBeNull();
      await admin.goTo("2025-06-10");
      expect((await admin.call(previewBulkEdit, change)).treatmentNeed).toBe("required");
      const before = await admin.schedule(bulk);
      for (const treatment of ["correct", "change"]) {
        const edit = await admin.call(applyBulkEdit, { ...change, treatment });
        await admin.edit(single, { lossCycle: 12, treatment });
        const schedule = await admin.schedule(bulk);
        expect(schedule).toEqual(await admin.schedule(single));
        expect(schedule.find(({ month }) => month === "2025-02").charge).toBe(treatment === "change" ? 100 : 300);
        await admin.call(undoBulkEdit, edit);
        await admin.edit(single, { lossCycle: 36, treatment });
        expect(await admin.schedule(bulk)).toEqual(before);
      }
    });
  });
});

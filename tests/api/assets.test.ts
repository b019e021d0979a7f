import sharp from "sharp";
import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import * as api from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { DAY } from "../../web/common/calendar.ts";
import { deleteClassification } from "../../web/common/classifications/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { saveOrder } from "../../web/common/inventory/orders.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { emptyOldEntries } from "../../web/server/features/assets/bin.ts";
import { dropUnusedPictures } from "../../web/server/features/assets/pictures.ts";
import { onBothDatabases } from "../support/databases.ts";
import { photo } from "../support/photo.ts";
import { importFile } from "../support/sheets.ts";

const add = (user, assetCoding, more = {}) => user.call(api.saveAsset, { assetCoding, assetName: "桌子", ...more });
const read = (user, assetId) => user.call(api.assetDetails, { assetId });
const refusal = async (user, endpoint, input) => (await user.send(endpoint, input)).message;
const codes = async (user) => (await user.call(listAssets, { isASC: true })).assets.map((a) => a.assetCoding);

onBothDatabases("assets", (server) => {
  test("are saved as given, and an edit changes and records only what it names", async () => {
    const admin = await server.newCompany();
    const department = await admin.addDepartment("财务");
    const person = await admin.addStaff("王芳", department);
    const given = { buyPrice: 1.005, buyDate: "2024/01/31", lossCycle: "13", dept: department, epc: "00E2" };
    const id = await add(admin, " 007 ", {
      ...given,
      affiliatedDept: "",
      EPC: "",
      attributeValues: '{"颜色":"灰","__proto__":1}',
    });
    expect(await read(admin, id)).toMatchObject({
      assetCoding: "007",
      buyPrice: 1.01,
      expireDate: "2025-02-28",
      DeptName: "财务",
      EPC: "00E2",
      status: 2,
      attributeValues: '{"颜色":"灰","__proto__":"1"}',
    });
    await admin.call(api.saveAsset, { id, affiliatedStaff: person, lossCycle: 24, EPC: null });
    await admin.call(api.saveAsset, { id, assetName: "桌子" });
    const { records } = await admin.call(api.assetHistory, { assetId: id });
    expect(records.map(({ kind }) => kind)).toEqual(["edit", "create"]);
    expect(records[0].changes).toEqual([
      { field: "lifeMonths", from: 13, to: 24 },
      { field: "expiresOn", from: "2025-02-28", to: "2026-01-31" },
      { field: "staffId", from: null, to: person, toName: "王芳" },
      { field: "epc", from: "00E2", to: "" },
      { field: "status", from: 2, to: 4 },
    ]);
    await admin.call(api.saveAsset, { id, buyDate: "9999-01-01" });
    expect((await read(admin, id)).expireDate).toBe("9999-12-31");
  });

  test("are refused with the cause, and nothing is saved", async () => {
    const admin = await server.newCompany();
    const other = await server.newCompany();
    await add(admin, "A1");
    const cases = [
      [{ assetCoding: " " }, "Please enter the asset code"],
      [{ assetCoding: "A\u200b2" }, "only digits, letters and symbols"],
      [{ assetCoding: "ａ1" }, "Asset code duplication"],
      [{ assetName: "" }, "Please enter the asset name"],
      [{ buyPrice: -1 }, "buyPrice"],
      [{ buyDate: "2023-02-29" }, "buyDate"],
      [{ buyPrice: 5, surplusValue: 6 }, "residual value"],
      [{ buyDate: "2024-05-01", expireDate: "2024-04-30" }, "expiration date"],
      [{ attributeValues: '{"a":"1","a":"2"}' }, "Parameter name already exists"],
      [{ attributeValues: '{"a":{"b":1}}' }, "JSON object"],
      [{ attributeValues: '{"a":6377021234567890123}' }, "name to text"],
      [{ attributeValues: "[1" }, "JSON object"],
      [{ affiliatedDept: await other.addDepartment("x") }, "department does not exist"],
      [{ affiliatedStaff: await other.addStaff("x") }, "person does not exist"],
      [{ assetClassify: await other.addClassification("x") }, "category does not exist"],
      [{ affiliatedStaff: await admin.addStaff("李伟", null, { hasLeft: 1 }) }, "李伟 has left"],
      [{ picture: 12 }, "Upload it again"],
      [{ ids: "" }, "at least one asset"],
    ];
    for (const [input, message] of cases) {
      expect(await refusal(admin, api.saveAsset, { assetCoding: "A2", assetName: "椅", ...input })).toContain(message);
    }
    expect(await codes(admin)).toEqual(["A1"]);
  });

  test("of two saves of one revision, one is refused", async () => {
    const admin = await server.newCompany();
    const { id, revision } = await read(admin, await add(admin, "A1"));
    const names = ["甲", "乙"];
    const answers = await Promise.all(names.map((assetName) => admin.send(api.saveAsset, { id, revision, assetName })));
    expect(answers.map(({ error }) => error).sort()).toEqual(["stale", undefined]);
    expect((await read(admin, id)).assetName).toBe(names[answers.findIndex(({ http }) => http === 200)]);
  });

  test("stay within a sub-user's departments", async () => {
    const admin = await server.newCompany();
    const own = await admin.addDepartment("甲");
    const foreign = await admin.addDepartment("乙");
    const clerk = await admin.addSubUser({ permissions: [101, 102, Permission.deleteAsset], departments: [own] });
    const id = await add(clerk, "A1", { affiliatedDept: own });
    const picture = (await admin.call(api.uploadPicture, { fileData: (await photo(8, 8)).toString("base64") })).id;
    await add(admin, "B1", { affiliatedDept: foreign, picture });
    const outside = [
      { affiliatedDept: foreign },
      { affiliatedDept: null },
      { affiliatedStaff: await admin.addStaff("x", foreign) },
    ];
    for (const input of outside)
      expect(await refusal(clerk, api.saveAsset, { id, ...input })).toContain("authorized scope");
    expect(await refusal(clerk, api.saveAsset, { assetCoding: "A2", assetName: "x" })).toContain("authorized scope");
    expect(await refusal(clerk, api.saveAsset, { id, picture })).toContain("Upload it again");
    expect(await clerk.call(api.saveAsset, { ids: "all" })).toBe(1);
    expect(await codes(admin)).toEqual(["B1"]);
  });

  test("are offered codes that no label carries, and are copied with consecutive ones", async () => {
    const admin = await server.newCompany();
    expect(await admin.call(api.nextCode)).toBe("ZC000001");
    const id = await add(admin, "zc000007", { affiliatedStaff: await admin.addStaff("王"), EPC: "E1", buyPrice: 9 });
    await add(admin, "ZC00009X");
    await admin.call(api.deleteAsset, { id: await add(admin, "ZC000008") });
    expect(await admin.call(api.nextCode)).toBe("ZC000009");
    await admin.call(api.saveAsset, { id: await add(admin, "ZC000009"), assetCoding: "PC-99号" });
    expect(await admin.call(api.nextCode)).toBe("ZC000010");
    await add(admin, "PC-100号");
    expect(await admin.call(api.nextCode, { like: "PC-12号" })).toBe("PC-101号");

    expect(await refusal(admin, api.copyAsset, { id, count: 3, firstCode: "PC-97号" })).toContain(
      "duplication: PC-99号",
    );
    const { ids } = await admin.call(api.copyAsset, { id, count: 2 });
    expect((await codes(admin)).slice(4)).toEqual(["zc000010", "zc000011"]);
    expect(await read(admin, ids[1])).toMatchObject({ buyPrice: 9, EPC: "", affiliatedStaff: null, status: 2 });
  });

  test("are found by a former code until another takes it", async () => {
    const admin = await server.newCompany();
    const id = await add(admin, "旧/1");
    await admin.call(api.saveAsset, { id, assetCoding: "N1" });
    expect(await admin.call(api.findAsset, { code: "旧/1" })).toEqual({ id, revision: 2, isFormerCode: true });
    const heir = await add(admin, "旧/1");
    expect(await admin.call(api.findAsset, { code: "旧/1" })).toEqual({ id: heir, revision: 1, isFormerCode: false });
  });

  test("wait in the bin for 30 days, and come back unless their code is taken", async () => {
    const admin = await server.newCompany();
    const classificationId = await admin.addClassification("家具");
    const rows = await admin.addAssets(["A", "B", "C", "D"].map((code) => ({ code, name: "桌", classificationId })));
    const selection = { filter: {}, except: [rows[3].id] };
    expect(await admin.call(api.deleteAssets, { selection, limit: 2 })).toEqual({ done: 2, remaining: 1 });
    expect(await refusal(admin, api.saveAsset, { ids: `${rows[0].id},${rows[1].id}` })).toBe(
      "This asset is no longer valid",
    );
    expect(await codes(admin)).toEqual(["A", "D"]);
    await add(admin, "b");
    await admin.call(deleteClassification, { id: classificationId });
    expect(await admin.call(api.restoreAssets, { ids: "all" })).toEqual({
      done: 1,
      remaining: 0,
      blocked: 1,
      blockedCodes: ["B"],
    });
    expect((await read(admin, rows[2].id)).assetClassify).toBeNull();

    const binned = async () => (await admin.call(api.listBin)).assets.map((a) => a.assetCoding);
    await emptyOldEntries(server, Date.now() + 29 * DAY);
    expect(await binned()).toEqual(["B"]);
    await emptyOldEntries(server, Date.now() + 31 * DAY);
    expect(await binned()).toEqual([]);
    expect(await codes(admin)).toEqual(["A", "C", "D", "b"]);
  });

  test("are restored up to the limit, and no further", async () => {
    const admin = await server.newCompany();
    await admin.addAssets([..."ABCD"].map((code) => ({ code, name: "桌" })));
    await admin.call(api.deleteAssets, { selection: { filter: {} } });
    await add(admin, "D");
    expect(await admin.call(api.restoreAssets, { ids: "all", limit: 2 })).toMatchObject({
      done: 2,
      remaining: 1,
      blocked: 1,
    });
  });

  test("take pictures by their content, upright and without the camera's notes", async () => {
    const admin = await server.newCompany();
    const file = await photo(400, 200, 6);
    const send = (bytes) =>
      admin.send(api.uploadPicture, { fileData: Buffer.from(bytes).toString("base64"), suffix: "png" });
    for (const bad of [
      '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
      "",
      file.subarray(0, file.length - 400),
    ]) {
      expect((await send(bad)).error).toBe("notAPicture");
    }
    expect((await send(Buffer.concat([file, Buffer.alloc(5 * 1024 * 1024)]))).error).toBe("pictureTooLarge");

    const assetId = await add(admin, "A1", { picture: (await send(file)).resultInfo.id });
    const shown = async (id, thumbnail) =>
      sharp(await admin.call(api.assetPicture, { assetId: id, thumbnail })).metadata();
    expect(await shown(assetId, true)).toMatchObject({ width: 64, height: 128 });
    const whole = await shown(assetId);
    expect([whole.width, whole.height, whole.exif]).toEqual([200, 400, undefined]);

    const [copy] = (await admin.call(api.copyAsset, { id: assetId, count: 1 })).ids;
    await send(file);
    await admin.call(api.saveAsset, { id: assetId, picture: null });
    const stored = async () => {
      await dropUnusedPictures(server, Date.now() + 2 * DAY);
      return (await admin.scope.select("pictures").select("id").execute()).length;
    };
    expect(await stored()).toBe(1);
    expect((await shown(copy)).width).toBe(200);
    await admin.call(api.deleteAsset, { id: copy });
    await admin.call(api.purgeBin, { ids: [copy] });
    expect(await stored()).toBe(0);
  });

  test("are offered codes of the company's prefix, also when it ends in a year", async () => {
    const admin = await server.newCompany();
    const setPrefix = (codePrefix) => admin.send(updateCompany, { settings: { codePrefix, codeDigits: 2 } });
    await add(admin, "ZC202507");
    await setPrefix("ZC2026");
    expect(await admin.call(api.nextCode)).toBe("ZC202601");
    await importFile(
      admin,
      [
        ["名称", "单位"],
        ["椅子", "把"],
      ],
      { generateCodes: true },
    );
    expect(await codes(admin)).toEqual(["ZC202507", "ZC202601"]);
    await add(admin, "ZC202699");
    expect(await admin.call(api.nextCode)).toBe("ZC2026100");
    expect(await setPrefix(" ZC")).toMatchObject({ error: "codeInvalid" });
  });

  test("are not all taken for selected when a filter is misspelt", async () => {
    const admin = await server.newCompany();
    const id = await add(admin, "A");
    for (const selection of [{ filter: { department: 7 } }, { filter: {}, exclude: [id] }, {}]) {
      for (const endpoint of [api.deleteAssets, createTransaction, saveOrder]) {
        expect(await refusal(admin, endpoint, { selection, businessStatus: 4, name: "年终" })).toContain(
          "error (selection",
        );
      }
    }
    expect(await read(admin, id)).toMatchObject({ status: 2 });
  });
});

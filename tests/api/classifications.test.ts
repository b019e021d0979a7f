import { expect, test } from "vitest";
import { assetDetails, saveAsset } from "../../web/common/assets/api.ts";
import {
  classificationDetails,
  deleteClassification,
  saveClassification,
} from "../../web/common/classifications/api.ts";
import { onBothDatabases } from "../support/databases.ts";

const attributes = [
  { name: "序列号", type: 0 },
  { name: "内存", type: 1, items: ["8G", "16G"] },
  { name: "保修", type: 2 },
  { name: "开机", type: 3 },
];

onBothDatabases("classifications", (server) => {
  test("are refused with the cause", async () => {
    const admin = await server.newCompany();
    const id = await admin.call(saveClassification, { name: "PC", attributes });
    const { revision } = await admin.call(classificationDetails, { assetClassifyId: id });
    await admin.call(saveClassification, { id, revision, name: "Pc" });
    const swapped = [
      { name: "内存", formerName: "序列号" },
      { name: "序列号", formerName: "内存" },
    ];
    const cases = [
      [{ name: " " }, "classificationUnnamed"],
      [{ name: "ｐc" }, "classificationTwice"],
      [{ attributes: [{ name: "a", type: 1, items: [" "] }] }, "noItems"],
      [{ attributes: [{ name: "a", type: 1, items: ["x", "x "] }] }, "itemTwice"],
      [{ attributes: [{ name: "a" }, { name: "A" }] }, "parameterTwice"],
      [{ id, attributes: swapped }, "nameJustFreed"],
      [{ id, revision }, "stale"],
    ];
    for (const [input, error] of cases)
      expect((await admin.send(saveClassification, { name: "新", ...input })).error).toBe(error);
    for (const attributeValues of [{ 内存: "4G" }, { 保修: "明年" }, { 开机: "25:00" }]) {
      const asset = { assetCoding: "A", assetName: "a", assetClassify: id, attributeValues };
      expect((await admin.send(saveAsset, asset)).error).toBe("parameterValue");
    }
  });

  test("lose no value when they change or go", async () => {
    const admin = await server.newCompany();
    const id = await admin.call(saveClassification, { name: "PC", attributes, depreciationMethod: "sumOfYears" });
    const values = { 序列号: "007", 内存: "8G", 保修: "2030-01-01", 开机: "08:30" };
    const asset = { name: "a", classificationId: id, attributes: JSON.stringify(values) };
    const rows = await admin.addAssets(Array.from({ length: 1001 }, (_, at) => ({ ...asset, code: `A${at}` })));
    const assetId = rows.at(-1).id;
    const changed = [
      { name: "SN", formerName: "序列号" },
      { name: "内存", type: 1, items: ["32G"] },
    ];
    await admin.call(saveClassification, { id, name: "PC", attributes: changed });
    const attributeValues = JSON.stringify({ SN: "007", 内存: "8G", 保修: "2030-01-01", 开机: "08:30" });
    expect(await admin.call(assetDetails, { assetId })).toMatchObject({ attributeValues });
    await admin.call(saveAsset, { id: assetId, assetName: "b", attributeValues });

    await admin.call(deleteClassification, { id });
    const after = await admin.call(assetDetails, { assetId });
    expect(after).toMatchObject({ attributeValues, assetClassify: null, depreciationMethod: "sumOfYears" });
    expect(await admin.scope.assets().select("id").where("classificationId", "=", id).execute()).toEqual([]);
  });
});

import { randomUUID } from "node:crypto";
import { deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { moveParameters } from "../../web/common/assets/field-parameters.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import * as engine from "../../web/common/labels/node.ts";
import {
  createJob,
  freezeBatch,
  listJobs,
  PART_ROWS,
  readBatchColumns,
  readBatchPart,
  readJob,
  reportProgress,
  reprintJob,
} from "../../web/common/printing/api.ts";
import { fromColumns } from "../../web/common/printing/columns.ts";
import { labelAsset } from "../../web/common/printing/fields.ts";
import { BLANK_ROW } from "../../web/common/printing/kept.ts";
import { streamJob } from "../../web/common/printing/stream.ts";
import { deleteTemplate, saveTemplate } from "../../web/common/templates/api.ts";
import { updateAssets } from "../../web/server/features/assets/store/index.ts";
import { dropExpiredBatches, readPart } from "../../web/server/features/printing/batches.ts";
import { trimJobBatches } from "../../web/server/features/printing/job-batch.ts";
import { onBothDatabases } from "../support/databases.ts";
import { ODD_TEXT } from "../support/everything.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { bound, jobRequest, startJob, suppliesOf, wdfx } from "../support/print-jobs.ts";
import { scan } from "../support/scan.ts";

const IN_ORDER = { filter: {}, sortKey: "id", isASC: true };

async function company(server, count) {
  const admin = await server.newCompany();
  const rows = await admin.addAssets(Array.from({ length: count }, (_, at) => ({ code: `A${at}`, name: "椅子" })));
  const batch = await admin.call(freezeBatch, { selection: IN_ORDER });
  const printed = async () =>
    (await admin.call(listAssets, { ...IN_ORDER, filter: undefined })).assets
      .filter((a) => a.printTime)
      .map((a) => a.assetCoding);
  const lines = () => admin.scope.select("assetChanges").select("assetId").where("kind", "=", "print").execute();
  return { admin, rows, batch, printed, lines };
}

onBothDatabases("print jobs", (server) => {
  test("a batch is exactly the selection, in its order, and says what it lacks", async () => {
    const { admin, rows } = await company(server, 450);
    const ids = rows.map(({ id }) => id).reverse();
    const batch = await admin.call(freezeBatch, { selection: { ids: [...ids, 7, ids[0]], except: [ids[1]] } });
    expect(batch).toMatchObject({ count: 449, missing: 1, printedBefore: 0 });
    const parts = await Promise.all([0, 1, 2, 3].map((part) => suppliesOf(admin).part(batch.id, part)));
    expect(parts.flat().map(({ id }) => id)).toEqual(ids.toSpliced(1, 1));
  });

  test("a batch says of each asset what the list says to that user", async () => {
    const admin = await server.newCompany();
    const departmentId = await admin.addDepartment("一组", await admin.addDepartment("研发部"));
    const staffId = await admin.addStaff("王芳", departmentId, { jobNumber: "007" });
    const classificationId = await admin.addClassification("电脑");
    await admin.scope.write((tx) => tx.update("classifications").set({ depreciationMethod: "sumOfYears" }).execute());
    const bought = { departmentId, classificationId, boughtOn: "2020-02-29", priceFen: 99_999_999_999_999 };
    const valued = { ...bought, lifeMonths: 600, residualFen: 5 };
    const texts = ["specifications", "unit", "supplier", "manufacturer", "orderNumber", "location", "remark"];
    const [whole] = await admin.addAssets([{ code: "A", name: "别处的整机", attributes: '{"机器码":"X1"}' }]);
    await admin.call(moveParameters, { moves: [{ name: "机器码", field: "serial" }] });
    await admin.addAssets([
      { ...valued, ...Object.fromEntries(texts.map((field) => [field, field])), code: "B", name: ODD_TEXT },
      { ...valued, code: "C", name: "在用", status: 4, staffId, quantity: 3, warrantyEnd: "2030-01-01", serial: "S" },
      { ...valued, code: "D", name: "期初", openingMonth: "2022-12", openingDepreciationFen: 7, epc: "E2", tid: "E3" },
      { ...valued, code: "E", name: "报废", status: 32, scrappedOn: "2021-05-05", depreciationMethod: "straightLine" },
      { ...bought, code: "F", name: "部件", parentId: whole.id },
    ]);
    const clerk = await admin.addSubUser({ permissions: Object.values(Permission), departments: [departmentId] });
    for (const [user, count] of [
      [admin, 6],
      [clerk, 5],
    ]) {
      const batch = await user.call(freezeBatch, { selection: IN_ORDER });
      const { assets } = await user.call(listAssets, { ...IN_ORDER, filter: undefined });
      expect(batch).toMatchObject({ count, parameterNames: ["机器码"] });
      expect(await readPart(admin.scope, batch.id, 0)).toEqual(assets.map((asset) => labelAsset.parse(asset)));
    }
  });

  test("parts read the same by columns: as stored, with prices or rows blanked, and as 0.1.0 stored them", async () => {
    const admin = await server.newCompany();
    const departmentId = await admin.addDepartment("一组");
    const attributes = '{"税额":"13","内存":"8G"}';
    const like = { name: ODD_TEXT, departmentId, priceFen: 1999, attributes };
    await admin.addAssets(Array.from({ length: 2 * PART_ROWS + 1 }, (_, index) => ({ ...like, code: `A${index}` })));
    const withoutPrices = await admin.addSubUser({ permissions: [Permission.printLabels] });
    const scoped = await admin.addSubUser({ permissions: Object.values(Permission), departments: [departmentId] });
    async function readBothWays(user, id) {
      const { parts } = await user.call(readBatchColumns, { id, part: 1, parts: 5 });
      const byRows = [1, 2].map(async (part) => (await user.call(readBatchPart, { id, part })).assets);
      expect(parts.map(fromColumns)).toEqual(await Promise.all(byRows));
      expect((await user.call(readBatchColumns, { id, part: 1 })).parts).toEqual(parts.slice(0, 1));
      return parts.flatMap(fromColumns);
    }
    const freezeAs = async (user) => (await user.call(freezeBatch, { selection: IN_ORDER })).id;
    const batchId = await freezeAs(admin);
    const rows = await readBothWays(admin, batchId);
    expect(rows.at(-1)).toMatchObject({ assetName: ODD_TEXT, buyPrice: 19.99, attributeValues: attributes });
    const blanked = await readBothWays(withoutPrices, await freezeAs(withoutPrices));
    expect(blanked.at(-1)).toMatchObject({ buyPrice: null, attributeValues: '{"内存":"8G"}' });

    const scopedId = await freezeAs(scoped);
    await admin.scope.write((tx) =>
      tx.db.updateTable("assets").set({ departmentId: null }).where("id", "=", rows[0].id).execute(),
    );
    expect(await readBothWays(scoped, scopedId)).toEqual([{ ...BLANK_ROW, outOfScope: true }, ...rows.slice(1)]);

    const content = deflateRawSync(JSON.stringify({ version: 1, assets: rows.slice(-1) }));
    await admin.scope.write((tx) => tx.update("printParts").set({ content }).where("part", "=", 2).execute());
    expect(await readBothWays(admin, batchId)).toEqual(rows);
  });

  test("an asset is marked with its last label, once, however the reports repeat or cross", async () => {
    const { admin, rows, batch, printed, lines } = await company(server, 4);
    const request = jobRequest(batch, {
      runs: [
        [1, 2],
        [1, 0],
        [2, 3],
      ],
    });
    const { id, total } = await admin.call(createJob, request);
    expect([total, (await admin.call(createJob, request)).id]).toEqual([8, id]);
    expect((await admin.call(reportProgress, { id, confirmed: 4 })).printedAssetIds).toEqual([rows[0].id]);
    await Promise.all([5, 3, 5, 6].map((confirmed) => admin.call(reportProgress, { id, confirmed })));
    expect([await printed(), (await lines()).length]).toEqual([["A0", "A2"], 2]);
    expect((await admin.send(reportProgress, { id, confirmed: 9 })).error).toBe("outsideJob");
    const end = await admin.call(reportProgress, { id, confirmed: 6, cancelled: true, since: 0 });
    expect(end).toMatchObject({
      job: { status: "cancelled", confirmed: 6 },
      printedAssetIds: [rows[0].id, rows[2].id],
    });

    const rest = await admin.call(reprintJob, { id, key: randomUUID(), from: 7, to: 8 });
    expect((await admin.call(reportProgress, { id: rest.id, confirmed: 2 })).job).toMatchObject({
      status: "done",
      reprintOf: id,
    });
    expect(await printed()).toEqual(["A0", "A2", "A3"]);
    expect((await admin.call(listJobs, { status: "done" })).count).toBe(1);
    expect((await admin.send(reprintJob, { id, key: randomUUID(), from: 8, to: 9 })).error).toBe("outsideJob");
  });

  test("copies that do not fit the batch, or give no label, are refused", async () => {
    const { admin, batch } = await company(server, 2);
    const refusal = async (runs) => (await admin.send(createJob, jobRequest(batch, { runs }))).error;
    expect([await refusal([[3, 1]]), await refusal([[2, 0]]), await refusal([[2, 1e6]])]).toEqual([
      "wrongRuns",
      "wrongTotal",
      "wrongTotal",
    ]);
    expect((await admin.call(listJobs)).count).toBe(0);
  });

  test("unused batches expire, and a job's own never does", async () => {
    const { admin, batch } = await company(server, 1);
    const job = await admin.call(readJob, { id: (await startJob(admin, batch)).id });
    const unused = [];
    for (let visit = 0; visit < 11; visit++) unused.push(await admin.call(freezeBatch, { selection: IN_ORDER }));
    await dropExpiredBatches({ database: server.database, stopping: new AbortController().signal });
    const read = async ({ id }) => (await admin.send(readBatchPart, { id, part: 0 })).http;
    expect([await read(job.batch), await read(unused[0]), await read(unused[1])]).toEqual([200, 404, 200]);
    expect((await admin.send(createJob, jobRequest(unused[0]))).error).toBe("batchGone");
    expect(await admin.scope.select("printParts").select("part").execute()).toHaveLength(11);
  });

  test("a long job tells only its labels' fields at once, and holds no others after the upkeep", async () => {
    const { admin, batch } = await company(server, 201);
    const job = await admin.call(readJob, { id: (await startJob(admin, batch)).id });
    const told = await suppliesOf(admin).part(job.batch.id, 1);
    expect(told).toEqual([{ ...BLANK_ROW, id: expect.any(Number), assetCoding: "A200" }]);
    await trimJobBatches({ database: server.database, stopping: new AbortController().signal });
    expect(await readPart(admin.scope, job.batch.id, 1)).toEqual(told);
    expect(await admin.scope.select("printedCodes").select("codeKey").execute()).toHaveLength(201);
  });

  test("a job prints what was frozen, after its assets and its template have changed", async ({ onTestFinished }) => {
    const { admin, rows, batch, lines } = await company(server, 230);
    const plugin = await startPlugin();
    const printer = await startPrinter();
    onTestFinished(() => plugin.stop().then(() => printer.stop()));
    const destination = { via: "plugin", printerId: (await plugin.addPrinter(printer)).id, printerName: "" };
    const template = await admin.call(saveTemplate, {
      templateName: "t",
      templateContent: wdfx(bound("Barcode", "c", 5)),
    });
    const runs = [
      [2, 1],
      [196, 0],
      [4, 2],
      [28, 0],
    ];
    const { id } = await startJob(admin, batch, { template, bindings: { c: "field:code" }, runs, destination });
    await admin.call(deleteTemplate, { templateID: template.templateID });
    await admin.scope.write((tx) =>
      updateAssets(tx, [{ before: rows[200], patch: { code: "changed" } }], { kind: "edit" }),
    );

    async function print(id) {
      const report = (confirmed, cancelled) => admin.call(reportProgress, { id, confirmed, cancelled });
      await streamJob(await admin.call(readJob, { id }), {
        engine,
        client: plugin.client,
        loaders: suppliesOf(admin),
        report,
      });
      return (await Promise.all(printer.labels.splice(0).map((label) => scan(label)))).join(" ");
    }
    expect(await print(id)).toBe("A0 A1 A198 A198 A199 A199 A200 A200 A201 A201");
    expect(await lines()).toHaveLength(6);
    expect(await print(id)).toBe("");
    expect(await print((await admin.call(reprintJob, { id, key: randomUUID(), from: 6, to: 8 })).id)).toBe(
      "A199 A200 A200",
    );
  });
});

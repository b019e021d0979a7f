// The EPCs that jobs write to RFID tags: where they come from, that none goes to two assets, and what is stored.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import tds from "epc-tds";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { assetHistory, deleteAsset, purgeBin, saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import * as api from "../../web/common/printing/api.ts";
import { generatedEpc, giai96 } from "../../web/common/printing/epc.ts";
import { carryOver } from "../../web/server/features/backups/restore.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { backUp } from "../../web/server/platform/backup/backup.ts";
import { readHeader } from "../../web/server/platform/backup/read.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import { onBothDatabases } from "../support/databases.ts";
import { logInTo } from "../support/everything.ts";
import { jobRequest, TO_FILE } from "../support/print-jobs.ts";
import { startTestServer } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";

const OWN = "E28011700000020F1A2B3C4D";
const OTHER = "E28011700000020F1A2B3C4E";
const destination = { via: "plugin", printerId: "p1", printerName: "ZPL" };

test("a GIAI-96 is that of an outside library, for every length of prefix", () => {
  expect(giai96("0614141", 5678n)).toBe("3414257BF40000000000162E");
  expect(giai96("952123456789", 2n ** 42n - 1n)).toBe("340376BBEBF457FFFFFFFFFF");
  expect(() => giai96("952123456789", 2n ** 42n)).toThrow("does not fit");
  const ids = fc.integer({ min: 1e10, max: 1e15 });
  fc.assert(
    fc.property(fc.stringMatching(/^\d{6,12}$/), ids, (gs1Prefix, id) => {
      const epc = generatedEpc({ gs1Prefix, createdAt: 0 }, id);
      const uri = tds.valueOf(epc).toTagURI();
      expect([id, id % 1e10].map((number) => `urn:epc:tag:giai-96:0.${gs1Prefix}.${number}`)).toContain(uri);
      expect(tds.fromTagURI(uri).toHexString()).toBe(epc);
    }),
    { seed: 19 },
  );
});

function deskOf(admin) {
  const freeze = (ids) => admin.call(api.freezeBatch, { selection: { ids }, writesTags: true });
  const rowsOf = async ({ id }) => (await admin.call(api.readBatchPart, { id, part: 0 })).assets;
  const start = (batch, more) => admin.send(api.createJob, jobRequest(batch, { destination, ...more }));
  return {
    freeze,
    rowsOf,
    refusal: async (batch, more) => (await start(batch, more)).error,
    print: async (ids) => admin.call(api.createJob, jobRequest(await freeze(ids), { destination })),
    problems: async (ids) => (await rowsOf(await freeze(ids))).map(({ tagProblem }) => tagProblem),
    add: async (...epcs) => {
      const rows = await admin.addAssets(epcs.map((epc) => ({ code: randomUUID().slice(0, 8), name: "椅子", epc })));
      return rows.map(({ id }) => id);
    },
    setEpc: (id, EPC) => admin.call(saveAsset, { id, EPC }),
    stored: async () => (await admin.call(listAssets, { sortKey: "id", isASC: true })).assets,
  };
}

onBothDatabases("RFID tags", (server) => {
  test("what was read back is stored with its history, once, and nothing for a label that is not confirmed", async () => {
    const admin = await server.newCompany();
    const desk = deskOf(admin);
    const ids = await desk.add("e280-1170 0000020f1a2b3c4d", "", "", "");
    expect((await admin.send(updateCompany, { settings: { gs1Prefix: "12345" } })).error).toBe("badGs1Prefix");
    await admin.call(updateCompany, { settings: { gs1Prefix: "０614141" } });
    const batch = await desk.freeze(ids);
    const epcs = [OWN, ...ids.slice(1).map((id) => giai96("0614141", BigInt(id)))];
    expect((await desk.rowsOf(batch)).map(({ EPC, tagEpc }) => [EPC, tagEpc])).toEqual(epcs.map((epc) => [epc, epc]));
    expect(await desk.refusal(batch, { runs: [[4, 2]] })).toBe("oneTagEach");
    expect(await desk.refusal(batch, { destination: TO_FILE })).toBe("writesNoTags");

    const request = jobRequest(batch, { destination });
    const [{ id }] = await Promise.all([admin.call(api.createJob, request), admin.call(api.createJob, request)]);
    const tags = epcs.map((epc, index) => ({ index, epc, tid: `e200${index}` }));
    const wrong = await admin.send(api.reportProgress, { id, confirmed: 1, tags: [{ ...tags[0], epc: OTHER }] });
    expect(wrong.error).toBe("wrongTag");
    for (const _ of [1, 2]) await admin.call(api.reportProgress, { id, confirmed: 2, tags });
    // The user has counted the third label on the paper.
    await admin.call(api.reportProgress, { id, confirmed: 3, cancelled: true });
    expect((await desk.stored()).map(({ EPC, TID, printTime }) => [EPC, TID, Boolean(printTime)])).toEqual([
      [OWN, "E2000", true],
      [epcs[1], "E2001", true],
      [epcs[2], "", true],
      ["", "", false],
    ]);
    const { records } = await admin.call(assetHistory, { assetId: ids[1] });
    expect(records.map(({ kind }) => kind).slice(0, 2)).toEqual(["print", "tag"]);
    expect(records[1].changes).toMatchObject([{ to: epcs[1] }, { to: "E2001" }]);

    // A reprint replaces the tag with one of the same EPC.
    const reprint = (from) => admin.send(api.reprintJob, { id, key: randomUUID(), from, to: from });
    const again = (await reprint(2)).resultInfo;
    await admin.call(api.reportProgress, { id: again.id, confirmed: 1, tags: [{ ...tags[1], index: 0, tid: "AA" }] });
    expect((await desk.stored())[1]).toMatchObject({ EPC: epcs[1], TID: "AA" });
    await desk.setEpc(ids[0], OTHER);
    expect((await reprint(1)).error).toBe("epcChanged");
    await desk.add(epcs[2]);
    expect((await reprint(3)).error).toBe("epcRefused");
  });

  test("no EPC is written for two assets", async () => {
    const admin = await server.newCompany();
    const desk = deskOf(admin);
    const [a, b, ...bad] = await desk.add(OWN, OWN.toLowerCase(), "1234", "0".repeat(24), `${OWN.slice(1)}G`);
    expect(await desk.problems([a, b, ...bad])).toEqual(["doubledEpc", "doubledEpc", "badEpc", "badEpc", "badEpc"]);
    expect(await desk.refusal(await desk.freeze([a]))).toBe("epcRefused");
    await admin.call(deleteAsset, { id: b });
    expect(await desk.problems([a])).toEqual(["doubledEpc"]);
    await admin.call(purgeBin, { ids: [b] });

    // Two pages each hold the EPC for their own asset, and neither asset has it any more.
    const first = await desk.freeze([a]);
    await desk.setEpc(a, "");
    const [c] = await desk.add(OWN);
    const second = await desk.freeze([c]);
    await desk.setEpc(c, "");
    const refusals = await Promise.all([desk.refusal(first), desk.refusal(second)]);
    expect(refusals.filter(Boolean)).toEqual(["epcRefused"]);

    // A job that ends before the label frees its EPC. One that has printed it never does.
    const [d] = await desk.add(OWN);
    expect(await desk.problems([d])).toEqual(["writtenEpc"]);
    const [{ id }] = (await admin.call(api.listJobs, {})).jobs;
    await admin.call(api.reportProgress, { id, confirmed: 0, cancelled: true });
    await admin.call(api.reportProgress, { id: (await desk.print([d])).id, confirmed: 1 });
    await admin.call(deleteAsset, { id: d });
    await admin.call(purgeBin, { ids: [d] });
    expect(await desk.problems(await desk.add(OWN))).toEqual(["writtenEpc"]);
  });
});

test("a restore gives no EPC again that was written after the backup", async () => {
  const storage = await newStorage("sqlite");
  const server = await startTestServer("sqlite", storage.settings);
  onTestFinished(() => server.close().then(storage.remove));
  const admin = await server.newCompany();
  const path = join(storage.settings.dataDir, "before.backup");
  await backUp(server.database, path);
  const before = deskOf(admin);
  const job = await admin.call(api.readJob, { id: (await before.print(await before.add("", OWN))).id });
  const [{ tagEpc: lost }] = await before.rowsOf(job.batch);
  expect(lost).toMatch(/^A5[\dA-F]{22}$/);

  const options = { header: await readHeader(path), dialect: "sqlite", nothingSince: false, onLogged() {} };
  await restore(server.database, path, storage.settings.dataDir, MIGRATIONS, carryOver(options));
  const user = await logInTo(server.url, admin.email);
  const ids = [];
  for (const EPC of ["", OWN]) ids.push(await user.call(saveAsset, { assetCoding: `N${EPC}`, assetName: "桌", EPC }));
  const after = deskOf(user);
  const [fresh, own] = await after.rowsOf(await after.freeze(ids));
  expect([fresh.tagEpc.length, fresh.tagEpc === lost, own.tagProblem]).toEqual([24, false, "writtenEpc"]);
});

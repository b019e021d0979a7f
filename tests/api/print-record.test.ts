// What the server says of labels that it cannot see, and how it keeps a job's rest from being printed twice.
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { listAssets } from "../../web/common/assets/query.ts";
import * as api from "../../web/common/printing/api.ts";
import { portionsOf, rangeOfRuns } from "../../web/common/printing/plan.ts";
import { sqlitePath } from "../../web/server/platform/db/database.ts";
import { root } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { dump, logInTo } from "../support/everything.ts";
import { jobRequest, startJob, TO_FILE } from "../support/print-jobs.ts";
import { startTestServer } from "../support/server.ts";
import { newStorage } from "../support/storage.ts";

const ON_PAPER = { destination: { via: "plugin", printerId: "p1", printerName: "ZPL" } };
const IN_ORDER = { sortKey: "assetCoding", isASC: true };

/** The codes that match, after making sure that the list's count and its two ways of reading agree. */
async function codesOf(user, filter) {
  const page = await user.call(listAssets, { ...filter, ...IN_ORDER, length: 50 });
  const whole = await user.call(listAssets, { ...filter, ...IN_ORDER });
  expect([page.filterAssetCount, page.assets]).toEqual([whole.assets.length, whole.assets]);
  return page.assets.map(({ assetCoding }) => assetCoding).join("");
}

onBothDatabases("the record of print jobs", (server) => {
  async function company() {
    const admin = await server.newCompany();
    const rows = await admin.addAssets([..."ABCDEF"].map((code) => ({ code, name: "椅子" })));
    const freeze = (filter = {}) => admin.call(api.freezeBatch, { selection: { filter, ...IN_ORDER } });
    const reprint = (id, from, to, more) => admin.send(api.reprintJob, { id, key: randomUUID(), from, to, ...more });
    const split = async () => [
      await codesOf(admin, { neverPrinted: true }),
      await codesOf(admin, { printUnknown: true }),
    ];
    return { admin, ids: rows.map(({ id }) => id), freeze, reprint, split };
  }

  test("a label of an unfinished or closed job is unknown everywhere, until the count is final", async () => {
    const { admin, ids, freeze, reprint, split } = await company();
    const runs = [
      [5, 2],
      [1, 0],
    ];
    const { id } = await startJob(admin, await freeze(), { ...ON_PAPER, runs });
    await admin.call(api.reportProgress, { id, confirmed: 3 });
    expect(await split()).toEqual(["F", "BCDE"]);
    expect(await codesOf(admin, { neverPrinted: true, keyword: "椅子" })).toBe("F");
    const { assets } = await admin.call(listAssets, IN_ORDER);
    expect(assets.map(({ printUnknown }) => Number(printUnknown)).join("")).toBe("011110");
    const marks = await admin.call(api.readMarks, { ids });
    expect([marks.printed.map(([each]) => each), marks.unknown.toSorted()]).toEqual([[ids[0]], ids.slice(1, 5)]);
    expect(await freeze({ neverPrinted: true })).toMatchObject({ count: 1, neverPrinted: { unknown: 4 } });

    expect((await admin.call(api.closeJob, { id })).status).toBe("unknown");
    expect(await split()).toEqual(["F", "BCDE"]);
    expect((await admin.call(api.readRest, { id })).range).toBeNull();
    expect((await reprint(id, 4, 10)).error).toBe("restUnknown");
    expect((await admin.call(api.listJobs, { open: true })).count).toBe(1);

    await admin.call(api.reportProgress, { id, confirmed: 7, cancelled: true });
    expect(await split()).toEqual(["DEF", ""]);
    expect((await admin.call(api.closeJob, { id })).status).toBe("cancelled");
    expect((await admin.call(api.readRest, { id })).range).toEqual({ from: 8, to: 10 });
    expect((await reprint(id, 4, 10, { confirmed: 3 })).error).toBe("countMoved");
    expect((await admin.call(api.listJobs, { open: true })).count).toBe(0);
  });

  test("the rest is printed once, however many ask for it, and what is left of it stays on offer", async () => {
    const { admin, freeze, reprint, split } = await company();
    const { id } = await startJob(admin, await freeze(), ON_PAPER);
    await admin.call(api.reportProgress, { id, confirmed: 2, cancelled: true });
    const answers = await Promise.all([1, 2, 3].map(() => reprint(id, 3, 4)));
    expect(answers.map(({ error }) => error ?? "made").sort()).toEqual(["made", "restTaken", "restTaken"]);
    const made = answers.find(({ error }) => !error).resultInfo;
    expect((await reprint(id, 3, 4, { key: made.key })).resultInfo.id).toBe(made.id);
    expect(await admin.call(api.readRest, { id })).toMatchObject({ range: { from: 5, to: 6 }, reprintIds: [made.id] });
    expect(await split()).toEqual(["EF", "CD"]);

    // The second job's own rest belongs to it, and not to the first again.
    await admin.call(api.reportProgress, { id: made.id, confirmed: 1, cancelled: true });
    expect((await reprint(id, 4, 4)).error).toBe("restTaken");
    expect((await admin.call(api.readRest, { id: made.id })).range).toEqual({ from: 2, to: 2 });
    expect([(await reprint(id, 1, 2)).error, (await reprint(id, 3, 6, { again: true })).error]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await admin.call(api.readRest, { id })).range).toBeNull();
  });

  test("'never printed' and a job's rest do not print what the other, or a second page, has taken", async () => {
    const { admin, ids, freeze, reprint } = await company();
    const { id } = await startJob(admin, await freeze(), ON_PAPER);
    await admin.call(api.reportProgress, { id, confirmed: 2, cancelled: true });
    const [mine, hers] = [await freeze({ neverPrinted: true }), await freeze({ neverPrinted: true })];
    const runs = [
      [3, 1],
      [1, 0],
    ];
    const request = jobRequest(mine, { ...ON_PAPER, runs });
    const taken = await admin.call(api.createJob, request);
    expect((await admin.call(api.createJob, request)).id).toBe(taken.id);
    for (const confirmed of [0, 3]) {
      await admin.call(api.reportProgress, { id: taken.id, confirmed });
      expect((await admin.send(api.createJob, jobRequest(hers, ON_PAPER))).error).toBe("printedSince");
      expect((await reprint(id, 3, 6)).error).toBe("printedSince");
      expect(await admin.call(api.readRest, { id })).toMatchObject({ range: null, otherAssetIds: [ids[5]] });
    }
  });

  test("a file changes no asset until it is said to be printed", async () => {
    const { admin, freeze, split } = await company();
    const batch = await freeze();
    const pdf = await startJob(admin, batch, { destination: TO_FILE });
    const download = await startJob(admin, batch, { destination: { via: "download", printerId: "", printerName: "" } });
    const { job } = await admin.call(api.reportProgress, { id: pdf.id, confirmed: 0, saved: true });
    expect([job.status, download.status, await split()]).toEqual(["saved", "saved", ["ABCDEF", ""]]);
    await admin.call(api.reportProgress, { id: pdf.id, confirmed: 0, cancelled: true });
    expect((await admin.call(api.reportProgress, { id: download.id, confirmed: 6 })).job.status).toBe("done");
    expect(await split()).toEqual(["", ""]);
  });
});

test("a job that release 0.1.0 left unfinished opens, and its other assets are unknown", async () => {
  const { settings, remove } = await newStorage();
  const path = sqlitePath(settings.dataDir);
  writeFileSync(path, gunzipSync(readFileSync(`${root}tests/fixtures/stored/0.1.0/tagstock.db.gz`)));
  const old = new Database(path);
  old.exec(`update "printJobs" set "printerId" = 'p1', confirmed = 1`);
  old.close();
  const server = await startTestServer("sqlite", settings);
  onTestFinished(() => server.close().then(remove));
  const { users, printJobs } = await dump(server.database);
  const admin = await logInTo(server.url, users[0].email);
  const { id } = printJobs[0];
  expect(await admin.call(api.readJob, { id })).toMatchObject({ status: "unfinished", batch: { count: 3 } });
  expect(await codesOf(admin, { printUnknown: true })).toBe("007008");
  await admin.call(api.reportProgress, { id, confirmed: 3 });
  expect(await codesOf(admin, { printUnknown: true })).toBe("");
});

test("any range of a job, as runs of its own, has the same labels", () => {
  const runs = [
    [2, 0],
    [2, 4],
    [1, 0],
    [3, 1],
  ];
  const labels = (...range) => [...portionsOf(...range)].map(({ row, skip, count }) => [row, skip, count]);
  for (let from = 0; from < 11; from++) {
    for (let to = from + 1; to <= 11; to++) {
      const part = rangeOfRuns(runs, from, to);
      expect(labels(part.runs, part.skip, Infinity)).toEqual(labels(runs, from, to));
    }
  }
});

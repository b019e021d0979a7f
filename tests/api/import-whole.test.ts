// An import is whole or absent, whatever happens to it half-way.
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";

import { listAssets } from "../../web/common/assets/query.ts";
import { cancelImport, readImport, startImport } from "../../web/common/import/api.ts";
import { readAssets } from "../../web/server/features/assets/query/select.ts";
import { updateAssets } from "../../web/server/features/assets/store/index.ts";
import { finishAbandoned } from "../../web/server/features/import/finish.ts";
import { planImport } from "../../web/server/features/import/plan.ts";
import { beginImport } from "../../web/server/features/import/run.ts";
import { UPDATES_AT_ONCE } from "../../web/server/features/import/updates.ts";
import { RootScope } from "../../web/server/platform/scope/scope.ts";
import { LEASE } from "../../web/server/platform/work/lease.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { onBothDatabases } from "../support/databases.ts";
import { csv, importFile, manyRows, upload, whenEnded } from "../support/sheets.ts";

const visible = async (user, filter) => (await user.call(listAssets, { length: 1, ...filter })).filterAssetCount;
const stored = async ({ scope }, table) =>
  (await scope.db.selectFrom(table).select("companyId").where("companyId", "=", scope.companyId).execute()).length;
const recordOf = ({ scope }) => scope.select("imports").selectAll().orderBy("id", "desc").executeTakeFirst();

/** Runs an import whose next transaction waits, once, as soon as its record meets the condition. */
async function pausedImport(admin, rows, options, condition, stopping) {
  const [paused, resumed] = [0, 1].map(() => {
    const gate = {};
    gate.passed = new Promise((resolve) => Object.assign(gate, { open: resolve }));
    return gate;
  });
  class PausingScope extends RootScope {
    async write(work) {
      const record = await recordOf(admin);
      if (record && condition(record)) {
        paused.open();
        await resumed.passed;
      }
      return super.write(work);
    }
  }
  const scope = new PausingScope(admin.scope.database, admin.scope.actor);
  const plan = await planImport(scope, { companyId: scope.companyId }, Buffer.from(csv(rows)), options);
  const { id, finished } = await beginImport(scope, plan, { name: "a.csv" }, stopping);
  await paused.passed;
  const resume = async () => {
    resumed.open();
    await finished;
    return admin.call(readImport, { recordID: id });
  };
  return { recordID: id, resume };
}
const halfWay = ({ state, done }) => state === "running" && done > 0;

onBothDatabases("an import under way", (server) => {
  async function expectNothingLeft(admin) {
    for (const table of ["assets", "assetChanges", "departments", "importParts"])
      expect([table, await stored(admin, table)]).toEqual([table, 0]);
    expect(await importFile(admin, manyRows(2))).toMatchObject({ created: 2 });
    expect(await visible(admin)).toBe(2);
  }

  test("shows nothing and holds nobody up, then appears at once", async () => {
    const admin = await server.newCompany();
    const { recordID, resume } = await pausedImport(admin, manyRows(1001), {}, halfWay);
    await admin.addAssets([{ code: "meanwhile", name: "显示器" }]);
    expect([await stored(admin, "assets"), await visible(admin), await visible(admin, { keyword: "显示" })]).toEqual([
      1001, 1, 1,
    ]);
    expect(await stored(admin, "departments")).toBe(0);
    expect(await admin.call(readImport, { recordID })).toMatchObject({ importStatus: 1, progress: 1000 / 1001 });
    expect((await admin.send(startImport, upload(manyRows(1)))).error).toBe("importBusy");
    await finishAbandoned(server.database);
    expect(await resume()).toMatchObject({ state: "done" });
    expect(await visible(admin)).toBe(1002);
  });

  test.runIf(server.dialect === "postgres")("leaves PostgreSQL with statistics of a large one's assets", async () => {
    const admin = await server.newCompany();
    const analyses = sql`select analyze_count as count from pg_stat_user_tables where relid = 'assets'::regclass`;
    const count = async () => (await analyses.execute(server.database.reader)).rows[0].count;
    await server.whenIdle();
    const before = await count();
    await importFile(admin, manyRows(1000));
    await expect.poll(count).toBeGreaterThan(before);
  });

  test("can be cancelled", async () => {
    const admin = await server.newCompany();
    const { recordID, resume } = await pausedImport(admin, manyRows(3), {}, halfWay);
    await admin.call(cancelImport, { recordID });
    expect(await resume()).toMatchObject({
      state: "failed",
      isCancelled: true,
      created: 0,
      failCause: expect.stringContaining("cancelled"),
    });
    await expectNothingLeft(admin);
  });

  test("fails whole when someone adds one of its departments meanwhile", async () => {
    const admin = await server.newCompany();
    const { resume } = await pausedImport(admin, manyRows(3), {}, halfWay);
    await admin.addDepartment("部门1");
    expect(await resume()).toMatchObject({ state: "failed", failCause: expect.stringContaining("Someone changed") });
    expect([await stored(admin, "assets"), await stored(admin, "departments")]).toEqual([0, 1]);
  });

  test("on another machine is left alone until it falls silent, and cannot go on once it is taken over", async () => {
    const admin = await server.newCompany();
    const { resume } = await pausedImport(admin, manyRows(3), {}, halfWay);
    const pretend = (aliveAt) =>
      admin.scope.write((tx) => tx.update("imports").set({ runner: "elsewhere 1 x", aliveAt }).execute());
    await pretend(Date.now());
    await finishAbandoned(server.database);
    expect(await stored(admin, "assets")).toBe(3);
    await pretend(Date.now() - LEASE - 1);
    await finishAbandoned(server.database);
    expect(await resume()).toMatchObject({ state: "failed", failCause: expect.stringContaining("server stopped") });
    await expectNothingLeft(admin);
  });

  // Without a stop, the edit overtakes a batch that has been worked out ahead.
  test.each([
    ["after a stop", true, UPDATES_AT_ONCE],
    ["in one go", false, 2 * UPDATES_AT_ONCE],
  ])("with more updates than one commit takes is finished %s, but never over a newer edit", async (_, stops, saved) => {
    const admin = await server.newCompany();
    const count = 2 * UPDATES_AT_ONCE + 2;
    const assets = await admin.addAssets(
      Array.from({ length: count }, (_, index) => ({ code: `M${index}`, name: "旧" })),
    );
    const stop = new AbortController();
    const { recordID, resume } = await pausedImport(
      admin,
      manyRows(count, "新"),
      { update: true },
      ({ state, done }) => state === "updating" && done === saved,
      stop.signal,
    );
    await admin.scope.write(async (tx) => {
      const [before] = await readAssets(tx, [assets.at(-1).id]);
      await updateAssets(tx, [{ before, patch: { name: "手改" } }], { kind: "edit" });
    });
    if (stops) stop.abort();
    await resume();
    expect(await whenEnded(admin, { recordID })).toMatchObject({ state: "done", updated: count - 1, refused: 1 });
    expect([await visible(admin, { keyword: "新" }), await visible(admin, { keyword: "手改" })]).toEqual([
      count - 1,
      1,
    ]);
  });

  test("is cleared away when its server was killed", async () => {
    const admin = await server.newCompany();
    const doomed = await serveProcess(server.storage.flags);
    onTestFinished(() => doomed.stop("SIGKILL"));
    const answer = apiClient(doomed.url, admin.token)
      .send(startImport, upload(manyRows(40_000)))
      .catch(() => {});
    await expect.poll(async () => (await recordOf(admin))?.done, { interval: 5 }).toBeGreaterThan(0);
    await doomed.stop("SIGKILL");
    await answer;
    expect(await visible(admin)).toBe(0);

    const restarted = await serveProcess(server.storage.flags);
    onTestFinished(() => restarted.stop());
    await expect.poll(() => recordOf(admin)).toMatchObject({ state: "failed", runner: null });
    await expectNothingLeft(admin);
  });
});

// A server remembers columns, lists and names between requests. None may outlive the rows that it was made from.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findAnything } from "../../web/common/assets/find.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { countAssets } from "../../web/server/features/assets/query/count.ts";
import { Additions } from "../../web/server/features/assets/store/additions.ts";
import { hideRange, revealRange } from "../../web/server/features/assets/store/hidden.ts";
import { insertAssets, updateAssets } from "../../web/server/features/assets/store/index.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { backUp } from "../../web/server/platform/backup/backup.ts";
import { restore } from "../../web/server/platform/backup/restore.ts";
import { updateMany } from "../../web/server/platform/db/bulk.ts";
import { apiClient } from "../support/client.ts";
import { onBothDatabases } from "../support/databases.ts";
import { startTestServer } from "../support/server.ts";

/** Gives the asset this quantity and its user this name. */
async function change(tx, quantity, name) {
  const before = await tx.assets().selectAll().executeTakeFirstOrThrow();
  await updateAssets(tx, [{ before, patch: { quantity } }], { kind: "edit" });
  await tx.update("staff").set({ name }).execute();
}

async function countIn(user, filter) {
  return (await user.call(listAssets, { ...filter, length: 5 })).filterAssetCount;
}

const finds = (user, quantity, keyword) => countIn(user, { minQuantity: quantity, maxQuantity: quantity, keyword });

onBothDatabases("what a server remembers", (server) => {
  async function companyWithAsset() {
    const admin = await server.newCompany();
    const staffId = await admin.addStaff("赵一");
    await admin.addAssets([{ code: "1", name: "桌", status: 4, staffId, location: "东楼" }]);
    expect(await finds(admin, 1, "赵一")).toBe(1);
    return admin;
  }

  test("follows another server's writes, in whichever way they are made", async () => {
    const admin = await companyWithAsset();
    const second = await startTestServer("sqlite", server.storage.settings);
    onTestFinished(second.close);
    const there = apiClient(second.url, admin.token);
    const placesNamed = async (text) => (await there.call(findAnything, { text })).places.length;
    expect([await finds(there, 1, "赵一"), await placesNamed("东楼")]).toEqual([1, 1]);

    await admin.scope.write((tx) => change(tx, 2, "钱二"));
    expect([await finds(there, 2, "钱二"), await finds(there, 1, ""), await finds(there, 2, "赵一")]).toEqual([
      1, 0, 0,
    ]);

    const place = await admin.scope.select("places").selectAll().executeTakeFirstOrThrow();
    await admin.scope.write((tx) =>
      updateMany(tx, "places", [{ ...place, name: "西楼", path: "西楼" }], ["name", "path"]),
    );
    expect([await placesNamed("东楼"), await placesNamed("西楼")]).toEqual([0, 1]);

    await admin.addAssets([{ code: "2", name: "椅", location: "南楼" }]);
    expect([await countIn(there, {}), await placesNamed("南楼")]).toEqual([2, 1]);

    await admin.scope.write((tx) => tx.delete("staff").execute());
    expect(await countIn(there, { keyword: "钱二" })).toBe(0);
  });

  test("keeps nothing of a write that is rolled back, though that write sees itself", async () => {
    const admin = await companyWithAsset();
    const failing = admin.scope.write(async (tx) => {
      await change(tx, 2, "钱二");
      throw new Error(`found ${await countAssets(tx, { minQuantity: 2, keyword: "钱二" })}`);
    });
    await expect(failing).rejects.toThrow("found 1");
    expect([await finds(admin, 1, "赵一"), await finds(admin, 2, ""), await finds(admin, 1, "钱二")]).toEqual([
      1, 0, 0,
    ]);
  });

  test("has an import's assets once they come to light, which is no write to them", async () => {
    const admin = await companyWithAsset();
    const additions = new Additions();
    await admin.scope.write(async (tx) => {
      const { from: id } = await hideRange(tx, 1);
      await insertAssets(tx, [{ id, code: "2", name: "椅", quantity: 7 }], { kind: "import" }, additions);
    });
    expect([await countIn(admin, {}), await finds(admin, 7, "")]).toEqual([1, 0]);
    await admin.scope.write((tx) => revealRange(tx, additions));
    expect([await countIn(admin, {}), await finds(admin, 7, "")]).toEqual([2, 1]);
  });

  test("is not taken for other writes, as many, to a database that was put back under it", async () => {
    const admin = await companyWithAsset();
    const { dataDir } = server.settings;
    await backUp(server.database, join(dataDir, "earlier"));
    await admin.scope.write((tx) => change(tx, 2, "钱二"));
    expect(await finds(admin, 2, "钱二")).toBe(1);
    await restore(server.database, join(dataDir, "earlier"), dataDir, MIGRATIONS);
    await admin.scope.write((tx) => change(tx, 3, "孙三"));
    expect([await finds(admin, 3, "孙三"), await finds(admin, 2, "")]).toEqual([1, 0]);
  });
});

// The server's rules for shared printers. The stations' beats are sent by hand; tests/plugin/stations.test.ts has real ones.
import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { Permission } from "../../web/common/api/permissions.ts";
import { saveAsset } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { DEFAULT_PROFILE } from "../../web/common/plugin/protocol.ts";
import * as api from "../../web/common/printing/api.ts";
import { readSharedJob, steerSharedJob, unsharePrinter } from "../../web/common/printing/sharing/api.ts";
import { readStationPart } from "../../web/common/printing/sharing/station-api.ts";
import { closeWaitingJobs } from "../../web/server/features/printing/sharing/queue.ts";
import { keepSharedPrinters } from "../../web/server/features/printing/sharing/upkeep.ts";
import { onBothDatabases } from "../support/databases.ts";
import { jobRequest } from "../support/print-jobs.ts";
import { beatsOf, expireLease, share, sharedPrinterAt, stateOf } from "../support/stations.ts";

const PRINTS = [Permission.printLabels];
const PRINTS_PRICES = [...PRINTS, Permission.seePrices];
const WITH_PRICE = { bindings: { 价格: "field:price" } };

onBothDatabases("shared printers", (server) => {
  /** The host sees department A. The sender sees A and B, and prices. Assets 0 to 2 are A's, and 3 is B's. */
  async function office() {
    const admin = await server.newCompany();
    const a = await admin.addDepartment("A");
    const b = await admin.addDepartment("B");
    const rows = await admin.addAssets(
      [a, a, a, b].map((departmentId, at) => ({ code: `C${at}`, name: "椅子", departmentId })),
    );
    const host = await admin.addSubUser({ permissions: PRINTS, departments: [a] });
    const sender = await admin.addSubUser({ permissions: PRINTS_PRICES, departments: [a, b] });
    const destination = await share(host);
    async function send(count = 3, more = {}) {
      const selection = { ids: rows.slice(0, count).map(({ id }) => id), sortKey: "assetCoding", isASC: true };
      const batch = await sender.call(api.freezeBatch, { selection });
      const { resultInfo, error } = await sender.send(api.createJob, jobRequest(batch, { destination, ...more }));
      return error ?? resultInfo.id;
    }
    const jobOf = async (id) => {
      const { job, stopReason } = await sender.call(readSharedJob, { id });
      return [job.status, job.confirmed, stopReason];
    };
    const reprint = (id, from, to, more) => sender.send(api.reprintJob, { id, key: randomUUID(), from, to, ...more });
    return { admin, a, b, rows, host, sender, destination, send, jobOf, reprint, beat: beatsOf(host, destination) };
  }

  test("of many stations one has the printer, and only the first to take a job may open it", async () => {
    const { admin, host, sender, destination, send, jobOf } = await office();
    const [id, second] = [await send(), await send(1)];
    expect(await sharedPrinterAt(sender, destination)).toMatchObject({
      station: "away",
      own: null,
      queue: [{ id }, {}],
    });
    const stations = [1, 2, 3, 4].map(() => beatsOf(host, destination));
    const answers = await Promise.all(stations.map((beat) => beat({ job: { id, takes: true } })));
    expect(answers.map(({ role }) => role).sort()).toEqual(["serving", "standby", "standby", "standby"]);
    expect(answers.flatMap(({ order }) => order ?? [])).toMatchObject([{ id, mayOpen: true, isRecorded: false }]);
    const first = stations[answers.findIndex(({ order }) => order)];
    await first({ job: { id, state: stateOf(3) } });
    await host.call(api.reportProgress, { id, confirmed: 1, byStation: true });

    // While the station is there, nobody else gives the count.
    const count = (user, more) => user.send(api.reportProgress, { id, confirmed: 2, cancelled: true, ...more });
    expect([(await count(sender)).error, (await count(admin, { byStation: true })).error]).toEqual([
      "stationCounts",
      "forbidden",
    ]);

    await expireLease(host, destination);
    const other = beatsOf(host, destination);
    expect((await other({ job: { id, takes: true } })).order).toMatchObject({ id, isTaken: true, mayOpen: false });
    expect((await first()).role).toBe("standby");
    await other({ job: { id, isLost: true } });
    await count(sender);
    expect(await jobOf(id)).toEqual(["cancelled", 2, null]);
    expect((await other({ job: { id, isLost: true } })).order.id).toBe(second);

    // The history names who sent the job, whoever has reported it.
    const lines = await admin.scope.select("assetChanges").select("userId").where("kind", "=", "print").execute();
    expect(lines).toEqual([{ userId: sender.id }, { userId: sender.id }]);
  });

  test("it prints only what both the sender and the host may see, also when that changes in the queue", async () => {
    const { admin, b, rows, host, sender, send, jobOf, reprint, beat, destination } = await office();
    expect([await send(4), await send(3, WITH_PRICE)]).toEqual(["beyondHostScope", "priceHiddenFromHost"]);
    const local = await send(4, { destination: { via: "plugin", printerId: "p1", printerName: "" } });
    expect((await reprint(local, 1, 4, { destination, again: true })).error).toBe("beyondHostScope");
    expect((await host.send(api.readJob, { id: local })).error).toBe("notFound");

    await admin.setPermissions(host, PRINTS_PRICES);
    const [priced, plain] = [await send(3, WITH_PRICE), await send()];
    await admin.setPermissions(host, PRINTS);
    expect((await host.send(readStationPart, { jobId: priced, part: 0 })).error).toBe("priceOnLabel");
    expect((await beat()).order.id).toBe(plain);
    expect(await jobOf(priced)).toEqual(["cancelled", 0, expect.stringContaining("may not see prices")]);

    await admin.call(saveAsset, { id: rows[1].id, assetCoding: "C1", assetName: "椅子", affiliatedDept: b });
    const { assets } = await host.call(readStationPart, { jobId: plain, part: 0 });
    expect(assets.map(({ assetCoding }) => assetCoding)).toEqual(["C0", "", "C2"]);

    // A colleague sees the queue, and nothing of its jobs.
    const colleague = await admin.addSubUser({ permissions: PRINTS, departments: [b] });
    const { queue } = await sharedPrinterAt(colleague, destination);
    expect(queue).toMatchObject([{ id: plain, total: 3, mayOpen: false, mayAnswer: false }]);
    expect((await colleague.send(api.closeJob, { id: plain })).error).toBe("notFound");
    expect((await host.call(api.listJobs, {})).count).toBe(0);

    await admin.setPermissions(sender, []);
    expect((await beat()).order).toBeNull();
    expect((await admin.call(readSharedJob, { id: plain })).stopReason).toContain("may no longer print");
  });

  test("a question is answered once, and a count that moves stops the rest that was sent for it", async () => {
    const { admin, rows, host, sender, destination, send, jobOf, reprint, beat } = await office();
    const id = await send();
    const question = { reason: "restart", from: 0, to: 2 };
    await beat({ job: { id, state: stateOf(3, { status: "question", sent: 2, question, revision: 5 }) } });
    const answer = async (user, revision, printed) =>
      (await user.send(steerSharedJob, { id, command: { name: "settle", revision, printed } })).error ?? "taken";
    expect([await answer(sender, 4, 1), await answer(sender, 5, 3)]).toEqual(["jobMovedOn", "jobMovedOn"]);
    expect((await Promise.all([answer(sender, 5, 1), answer(host, 5, 1)])).sort()).toEqual(["jobMovedOn", "taken"]);
    const { command } = (await beat()).order;
    expect((await beat({ job: { id, obeyed: command.id } })).order.command).toBeNull();

    await expireLease(host, destination);
    await sender.call(api.closeJob, { id });
    expect((await reprint(id, 1, 3)).error).toBe("restUnknown");
    await sender.call(api.reportProgress, { id, confirmed: 1, cancelled: true });
    const rest = (await reprint(id, 2, 3)).resultInfo.id;
    expect((await beat()).order).toMatchObject({ id, isClosed: true, finalCount: 1 });
    await host.call(api.reportProgress, { id, confirmed: 2, cancelled: true, byStation: true });
    expect(await jobOf(rest)).toEqual(["cancelled", 0, expect.stringContaining("more labels than were on record")]);
    expect(await sender.call(api.readRest, { id: rest })).toMatchObject({ range: null, otherAssetIds: [rows[2].id] });
    expect((await admin.call(listAssets, { printUnknown: true })).assets).toEqual([]);
  });

  test("a waiting job ends with its printer's sharing, and does not print by itself after a restore", async () => {
    const { admin, host, sender, destination, send, jobOf, beat } = await office();
    await beat({ profile: { ...DEFAULT_PROFILE, dpi: 300 } });
    expect(await send()).toBe("otherResolution");
    await beat({ profile: DEFAULT_PROFILE });
    const restored = await send();
    await admin.scope.write(closeWaitingJobs);
    expect((await beat({ job: { id: restored, takes: true } })).order).toMatchObject({
      isClosed: true,
      mayOpen: false,
    });

    const { revision } = await sharedPrinterAt(host, destination);
    const waiting = await send(1);
    expect((await host.send(unsharePrinter, { id: destination.printerId, revision })).error).toBe("stale");
    expect((await sender.send(unsharePrinter, { id: destination.printerId })).error).toBe("forbidden");
    await admin.setPermissions(host, []);
    expect(await send()).toBe("notShared");
    await keepSharedPrinters(server);
    expect(await jobOf(waiting)).toEqual(["cancelled", 0, expect.stringContaining("has left")]);
    expect(await jobOf(restored)).toEqual(["unknown", 0, expect.stringContaining("backup was restored")]);
  });
});

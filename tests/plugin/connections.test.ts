import { spawn } from "node:child_process";
import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startCups } from "../support/cups.ts";
import { asking, dots, jobFor, labels, range, scratch, setUp, stoppedBy } from "./labels.ts";

describe.runIf(process.platform === "linux")("connections", () => {
  async function throughCups() {
    const cups = await startCups();
    onTestFinished(() => cups.stop());
    const parts = await setUp({ printer: { status: false }, plugin: { discovery: true, env: cups.env } });
    await cups.addQueue("Zebra_仓库", parts.printer);
    const found = (await parts.client.printers()).find(({ connection }) => connection.kind === "cups");
    expect(found).toMatchObject({ name: "Zebra_仓库", configured: false, profile: { language: "zpl" } });
    await expect(parts.client.openJob(jobFor(found.id, 1))).rejects.toMatchObject({ code: "printer-not-configured" });
    await parts.client.savePrinter({ ...found, profile: { language: "zpl", portion: 10 } });
    return { ...parts, cups, printerId: found.id };
  }

  test("a CUPS queue is found, and prints a job in portions", async () => {
    const { client, printer, printerId, print, cups } = await throughCups();
    const job = await print(25, { printerId, name: "-o 资产; $(x)" });
    for (const from of [0, 10, 20]) {
      const asked = await job.until(asking);
      expect(asked.question).toEqual({ reason: "end", from, to: Math.min(from + 10, 25) });
      await client.settle(asked, asked.sent);
    }
    expect((await job.ended).status).toBe("done");
    await printer.atRest();
    expect(printer.labels.map(dots)).toEqual(labels(0, 25).map(dots));
    expect((await cups.run("lpstat", "-W", "completed", "-o")).trim().split("\n").length).toBeGreaterThanOrEqual(3);
  });

  test("lpstat is asked in the way that keeps macOS from translating it", async () => {
    const bin = scratch();
    const lpstat =
      '#!/bin/sh\nif [ -n "$SOFTWARE" ]; then echo "Zebra accepting"; else echo "打印机Zebra正在接受请求"; fi\n';
    writeFileSync(join(bin, "lpstat"), lpstat, { mode: 0o755 });
    const { client } = await setUp({ plugin: { discovery: true, env: { PATH: bin } } });
    const queues = (await client.printers()).filter(({ connection }) => connection.kind === "cups");
    expect(queues).toMatchObject([{ name: "Zebra" }]);
  });

  test("a portion waiting in CUPS is withdrawn after a crash and on cancel, and missed if someone deletes it", async () => {
    const { plugin, client, printerId, print, cups, out } = await throughCups();
    expect((await client.printerStatus(printerId)).fault).toBeNull();
    await cups.run("cupsdisable", "Zebra_仓库");
    expect((await client.printerStatus(printerId)).fault.code).toBe("queue-paused");
    const job = await print(25, { printerId });
    const interruptions = {
      restart: () => plugin.restart(),
      "connection-lost": async () => cups.run("cancel", (await cups.run("lpstat", "-o")).match(/-(\d+) /)[1]),
      cancelled: () => client.cancel(job.id),
    };
    for (const [reason, interrupt] of Object.entries(interruptions)) {
      await job.until(stoppedBy("queue-paused"));
      await interrupt();
      const asked = await job.until(asking);
      expect(asked.question.reason).toBe(reason);
      expect(await cups.run("lpstat", "-o")).toBe("");
      await client.settle(asked, 0);
    }
    expect((await job.ended).status).toBe("cancelled");
    expect(out()).toEqual([]);
  });

  test("a portion that CUPS has broken off is withdrawn, since CUPS would send it again from its start", async () => {
    const { client, printer, printerId, print, cups, out } = await throughCups();
    printer.set({ bufferLabels: 1, paper: 3 });
    const job = await print(10, { printerId });
    await printer.until(() => printer.paperOut);
    await cups.run("cupsdisable", "Zebra_仓库");
    const asked = await job.until(asking);
    expect([asked.question.reason, await cups.run("lpstat", "-o")]).toEqual(["connection-lost", ""]);
    printer.dropConnection({ powerCut: true });
    printer.loadPaper();
    await cups.run("cupsenable", "Zebra_仓库");
    await client.settle(asked, 3);
    await job.until(asking);
    await printer.atRest();
    expect(out()).toEqual(range(0, 10));
  });

  test("a serial port carries labels and status", async () => {
    const { client, printer, print, out } = await setUp({ printer: { language: "tspl", paper: 2 } });
    const link = join(scratch(), "port");
    const cable = spawn("socat", [`pty,link=${link}`, `tcp:127.0.0.1:${printer.port}`], { stdio: "ignore" });
    onTestFinished(() => cable.kill());
    await expect.poll(() => existsSync(link) && printer.connections).toBe(1);
    const connection = { kind: "serial", path: realpathSync(link), baud: 921600 };
    const { id: printerId } = await client.savePrinter({ name: "Serial", connection, profile: { language: "tspl" } });
    const job = await print(5, { printerId });
    await job.until(stoppedBy("paper-out"));
    printer.loadPaper();
    expect((await job.ended).confirmed).toBe(5);
    expect(out()).toEqual(range(0, 5));
  });
});

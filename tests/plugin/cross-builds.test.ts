// These run where scripts/cross-build.mjs has run, and Debian's wine or qemu-user is installed.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/lib/paths.mjs";
import { which } from "../../scripts/lib/shell.mjs";
import { FILE_PRINTER_ID } from "../../web/common/plugin/index.ts";
import { startCups } from "../support/cups.ts";
import { asking, range, scratch, setUp, stoppedBy } from "./labels.ts";

const EXE = join(root, "dist/drivers/tagstock-plugin-windows-amd64.exe");
const ARM = join(root, "dist/drivers/tagstock-plugin-linux-arm64");

async function printsThroughFaults({ client, printer, print, out }) {
  const job = await print(40);
  await job.until(stoppedBy("paper-out"));
  printer.dropConnection({ powerCut: true });
  printer.loadPaper();
  await client.settle(await job.until(asking), printer.printed);
  await job.ended;
  expect(out()).toEqual(range(0, 40));
  const saved = await (await print(3, { printerId: FILE_PRINTER_ID })).ended;
  expect(await (await client.jobPdf(saved.id)).text()).toContain("/Count 3");
}

test.runIf(existsSync(ARM) && which("qemu-aarch64"))("the arm64 build prints under QEMU", async () => {
  const command = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", ARM];
  const parts = await setUp({ printer: { paper: 10 }, plugin: { command } });
  expect((await parts.client.check()).platform).toBe("linux-arm64");
  await printsThroughFaults(parts);
});

test.runIf(existsSync(EXE) && which("wine"))("the Windows build prints under Wine", { timeout: 600_000 }, async () => {
  // Wine shows CUPS's queues as installed printers, and passes its spooler's jobs on to them.
  const cups = await startCups();
  onTestFinished(() => cups.stop());
  const env = {
    ...cups.env,
    WINEPREFIX: scratch(),
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };
  const run = async (program, ...args) =>
    (await promisify(execFile)(program, args, { env: { ...process.env, ...env } })).stdout;
  onTestFinished(() => run("wineserver", "-w"));
  const spooled = await setUp({ printer: { status: false } });
  await cups.addQueue("Zebra", spooled.printer);
  await run("wine", "wineboot", "--init");
  const parts = await setUp({ printer: { paper: 10 }, plugin: { command: ["wine", EXE], discovery: true, env } });
  const { client, print } = parts;
  expect((await client.check()).platform).toBe("windows-amd64");
  await printsThroughFaults(parts);

  const found = (await client.printers()).find(({ name }) => name === "Zebra");
  expect(found).toMatchObject({ connection: { kind: "windows" }, configured: false });
  await client.savePrinter({ ...found, profile: { language: "zpl", portion: 50 } });
  const asked = await (await print(1, { printerId: found.id })).until(asking);
  expect([asked.fault, asked.question.reason]).toEqual([null, "end"]);
  await spooled.printer.waitForLabels(1);
  expect(spooled.out()).toEqual([0]);

  const startedAtLogin = () =>
    run("wine", "reg", "query", String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Run`);
  await run("wine", EXE, "--start-at-login", "on");
  expect(await startedAtLogin()).toContain('amd64.exe" "--port" "19216"');
  await run("wine", EXE, "--start-at-login", "off");
  expect(await startedAtLogin()).not.toContain("Tagstock");
});

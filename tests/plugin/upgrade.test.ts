import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/lib/paths.mjs";
import { asking, range, setUp } from "./labels.ts";

/**
 * The folder of plugin 0.1.0, killed with three jobs: `finished`; `watched`, paused at 4 of 10 with status; and
 * `blind`, paused on the same printer without status, with 20 of 30 labels sent and none confirmed.
 */
const OLD = join(root, "tests/fixtures/stored/0.1.0/plugin");

test("the journal and the printers of 0.1.0 open, and its jobs go on", async () => {
  const { plugin, client, printer, print, out } = await setUp();
  await plugin.kill();
  mkdirSync(join(plugin.dataDir, "jobs"), { recursive: true });
  for (const name of ["printers.json", ...readdirSync(join(OLD, "jobs")).map((each) => join("jobs", each))]) {
    const text = readFileSync(join(OLD, name), "utf8");
    writeFileSync(join(plugin.dataDir, name), text.replaceAll(/"port":\d+/g, `"port":${printer.port}`));
  }
  await plugin.restart();
  expect((await client.printers()).map(({ name }) => name)).toEqual(["PDF", "With status", "Without status"]);
  expect(await client.job("finished")).toMatchObject({ status: "done", confirmed: 3 });

  const rejoin = async (id) => {
    const { total, printerId } = await client.job(id);
    await client.resume(id);
    return print(total, { id, printerId });
  };
  const watched = await rejoin("watched");
  expect((await watched.until((job) => job.waitingFor)).waitingFor).toBe("blind");
  const blind = await rejoin("blind");
  const asked = await blind.until(asking);
  expect(asked.question).toEqual({ reason: "restart", from: 0, to: 20 });
  await client.settle(asked, 17);
  for (const printed of [27, 30]) {
    const next = await blind.until(asking);
    await printer.waitForLabels(printed - 17);
    await client.settle(next, printed);
  }
  await Promise.all([blind.ended, watched.ended]);
  expect(out()).toEqual([...range(17, 30), ...range(4, 10)]);
});

// Freezing a whole register for a print job, against the way of release 0.1.0. --assets and --databases choose.
// --against FOLDER also times the built checkout of that release which is there.
import { deepStrictEqual, strictEqual } from "node:assert";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { readAttributes } from "../../web/common/assets/model.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { batchesOf } from "../../web/common/batches.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { freezeBatch, PART_ROWS } from "../../web/common/printing/api.ts";
import { labelAsset } from "../../web/common/printing/fields.ts";
import { presentAssets } from "../../web/server/features/assets/query/present.ts";
import { readAssets, selectedIds } from "../../web/server/features/assets/query/select.ts";
import { openBatch, readPart } from "../../web/server/features/printing/batches.ts";
import { startPostgres } from "../support/postgres.ts";
import { fillRegister } from "../support/register.ts";
import { startTestServer } from "../support/server.ts";
import { MACHINE, percentile, printTable, target, timed } from "./measure.ts";
import { startRelease } from "./release.ts";

const ROUNDS = 3;
const TARGETS = { shareOfFormer: 0.25, longestWait: 1000 };
const SELECTION = { filter: {} };
const text = (fallback) => ({ type: "string", default: fallback });
const { values: flags } = parseArgs({
  options: { assets: text("100000"), databases: text("sqlite,postgres"), against: text(undefined) },
});
const SIZE = Number(flags.assets);

/** Whole assets in their wire form, cut down by the schema, and one step after another. Gives the batch's id. */
async function formerFreeze(scope) {
  const ids = await selectedIds(scope, SELECTION);
  const batchId = await openBatch(scope);
  const names = new Set();
  let parts = 0;
  for (const some of batchesOf(ids, 10 * PART_ROWS)) {
    const labels = (await presentAssets(scope, await readAssets(scope, some))).map((asset) => {
      for (const name of Object.keys(readAttributes(asset.attributeValues))) names.add(name);
      return labelAsset.parse(asset);
    });
    const rows = [...batchesOf(labels, PART_ROWS)].map(async (assets) => ({
      batchId,
      part: parts++,
      assetIds: JSON.stringify(assets.map(({ id }) => id)),
      content: await promisify(deflateRaw)(JSON.stringify({ version: 1, assets })),
    }));
    const packed = await Promise.all(rows);
    await scope.write((tx) => tx.insert("printParts", packed));
  }
  return batchId;
}

/** Over HTTP. Gives the batch's id. */
async function freezeAll(admin) {
  const { id, count } = await admin.call(freezeBatch, { selection: SELECTION });
  strictEqual(count, SIZE);
  return id;
}

/** The slowest answer to someone who saves a setting and looks at the list, until `work` ends. */
async function longestWaitBeside(admin, work) {
  let isOver = false;
  let longest = 0;
  async function useMeanwhile() {
    for (let turn = 0; !isOver; turn++) {
      const save = await timed(() => admin.call(updateCompany, { settings: { importLimitMb: 10 + (turn % 2) } }));
      longest = Math.max(longest, save, await timed(() => admin.call(listAssets, { length: 50 })));
      await delay(50);
    }
  }
  await Promise.all([useMeanwhile(), work().finally(() => (isOver = true))]);
  return longest;
}

async function measure(dialect) {
  const server = await startTestServer(dialect);
  let release = null;
  try {
    if (flags.against) release = await startRelease(flags.against, [madeUpCsv(SIZE)], { dialect });
    const admin = await server.newCompany();
    const { scope } = admin;
    await fillRegister(scope, SIZE, { detailed: true });
    const freeze = () => freezeAll(admin);
    const times = { released: [], former: [], present: [] };
    const ids = {};
    for (let round = 0; round < ROUNDS; round++) {
      if (release) times.released.push(await timed(() => freezeAll(release.admins[0])));
      times.former.push(await timed(async () => (ids.former = await formerFreeze(scope))));
      times.present.push(await timed(async () => (ids.present = await freeze())));
    }
    for (let part = 0; part <= SIZE / PART_ROWS; part++) {
      deepStrictEqual(await readPart(scope, ids.present, part), await readPart(scope, ids.former, part));
    }
    const former = percentile(times.former, 0.5);
    const present = percentile(times.present, 0.5);
    const wait = await longestWaitBeside(admin, freeze);
    target(present <= TARGETS.shareOfFormer * former, `a quarter of the former time on ${dialect}`);
    target(wait <= TARGETS.longestWait, `others wait a second at most on ${dialect}`);
    const released = percentile(times.released, 0.5);
    if (release) target(present <= TARGETS.shareOfFormer * released, `a quarter of the release's time on ${dialect}`);
    const ms = (time) => `${Math.round(time)} ms`;
    const against = (time) => `${ms(time)}: ${(present / time).toFixed(2)}`;
    return [dialect, ms(present), release ? against(released) : "not run", against(former), ms(wait)];
  } finally {
    await release?.close();
    await server.close();
  }
}

const dialects = flags.databases.split(",");
const postgres = dialects.includes("postgres") && !process.env.TEST_POSTGRES_URL ? await startPostgres() : undefined;
if (postgres) process.env.TEST_POSTGRES_URL = postgres.url;
try {
  const rows = [];
  for (const dialect of dialects) rows.push(await measure(dialect));
  console.log(`Freezing ${SIZE.toLocaleString("en")} assets (${MACHINE})\n`);
  printTable(["Database", "Time", "The release: ratio", "Its way: ratio", "Longest wait of others"], rows);
} finally {
  postgres?.stop();
}

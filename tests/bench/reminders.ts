// A day's reminders for 10,000 people are written and mailed, while two users work on: one of that company, and one of
// another. `npm run bench -- reminders PEOPLE` takes another number.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { batchesOf } from "../../web/common/batches.ts";
import { DAY } from "../../web/common/calendar.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { saveChannel, setDigest } from "../../web/common/messages/channels.ts";
import { insertAssets, updateAssets } from "../../web/server/features/assets/store/index.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { serveProcess } from "../support/command.ts";
import { freePort } from "../support/ports.ts";
import { startMailServer } from "../support/receivers.ts";
import { fillRegister } from "../support/register.ts";
import { newCompany } from "../support/server.ts";
import { startBystander } from "./abuse/bystander.ts";
import { MACHINE, percentile, printTable, target, timed } from "./measure.ts";

const PEOPLE = Number(process.argv[2] ?? 10_000);
/** Of the 95th percentile, to the same at rest. */
const MOST_RATIO = 2;
const REST = 5000;
const GIVE_UP = 20 * 60_000;

/** Each person has an e-mail address and an overdue loan. */
async function addBorrowers(admin) {
  const departmentId = await admin.addDepartment("研发部");
  for (const numbers of batchesOf([...Array(PEOPLE).keys()], 1000)) {
    await admin.scope.write(async (tx) => {
      const firstId = await tx.newIds(numbers.length);
      const blank = { departmentId, jobNumber: "", position: "", hasLeft: 0 };
      const staff = numbers.map((n, at) => ({
        ...blank,
        id: firstId + at,
        name: `员工${n}`,
        email: `p${n}@example.com`,
      }));
      await tx.insert("staff", staff);
      const assets = numbers.map((n) => ({ code: `L${n}`, name: "笔记本电脑" }));
      const loans = (await insertAssets(tx, assets, { kind: "create" })).map((before, at) => ({
        before,
        event: { kind: "borrow", to: { departmentId, staffId: firstId + at }, loanId: null, dueAt: tx.now - DAY },
      }));
      await updateAssets(tx, loans, { kind: "borrow" });
    });
  }
}

async function bystanderOf(user, url) {
  await fillRegister(user.scope, 500);
  const { id: assetId } = await user.scope.assets().select("id").executeTakeFirstOrThrow();
  return startBystander({ url, token: user.token, assetId });
}

async function until(isDone) {
  const end = Date.now() + GIVE_UP;
  while (!(await isDone())) {
    if (Date.now() > end) throw new Error("The reminders did not end.");
    await delay(100);
  }
}

const dataDir = mkdtempSync(join(tmpdir(), "tagstock-reminders-"));
const database = await openDatabase({ dataDir });
const smtp = await startMailServer();
const env = { TAGSTOCK_PLUGIN_ADDRESS: `http://127.0.0.1:${await freePort()}`, TAGSTOCK_VENDOR_PLUGIN_ADDRESSES: "" };
const server = await serveProcess(["--data-dir", dataDir, "--allow-internal", "127.0.0.1"], { env });

try {
  const admin = await newCompany(database, server.url);
  const colleague = await bystanderOf(admin, server.url);
  const stranger = await bystanderOf(await newCompany(database, server.url), server.url);
  await addBorrowers(admin);
  await admin.call(updateCompany, {
    settings: { dueTasks: true, myAssets: true, publicAddress: "https://assets.example.com" },
  });
  await admin.call(saveChannel, smtp.channel);

  async function watch(work) {
    const phase = {};
    phase.colleague = await colleague(async () => {
      phase.stranger = await stranger(async () => {
        phase.took = await timed(work);
      });
    });
    return phase;
  }
  const isWritten = async () => {
    const { day, writtenThrough } = await admin.scope.select("digests").selectAll().executeTakeFirstOrThrow();
    return day !== "" && writtenThrough === null;
  };
  const isMailed = async () =>
    !(await admin.scope.select("outbox").select("id").where("nextAt", "is not", null).limit(1).executeTakeFirst());

  await watch(() => delay(REST));
  const rest = await watch(() => delay(REST));
  const phases = {
    "At rest": rest,
    "Writing the digests": await watch(() => admin.call(setDigest, { hour: 0 }).then(() => until(isWritten))),
    "Mailing the rest of them": await watch(() => until(isMailed)),
  };

  const addresses = smtp.mails.map(({ to }) => to).filter((to) => to !== admin.email);
  target(addresses.length === PEOPLE && new Set(addresses).size === PEOPLE, `${addresses.length} e-mails arrived`);
  target(!server.output().includes('"level":'), `the server logged:\n${server.output().slice(0, 3000)}`);
  const rows = Object.entries(phases).map(([name, phase]) => {
    const cells = ["colleague", "stranger"].flatMap((who) =>
      ["reads", "writes"].map((what) => {
        const time = percentile(phase[who][what], 0.95);
        const ratio = time / percentile(rest[who][what], 0.95);
        target(ratio <= MOST_RATIO, `${name}: the ${who}'s ${what} took ${ratio.toFixed(1)} times as long`);
        return phase === rest ? `${time.toFixed(0)} ms` : `${ratio.toFixed(1)}×`;
      }),
    );
    target(phase.colleague.failures.length + phase.stranger.failures.length === 0, `${name}: a request failed`);
    return [name, `${(phase.took / 1000).toFixed(1)} s`, ...cells];
  });
  console.log(`## Reminders for ${PEOPLE.toLocaleString("en")} people (${MACHINE})\n`);
  printTable(
    ["95th percentile", "Takes", "Colleague reads", "Colleague writes", "Stranger reads", "Stranger writes"],
    rows,
  );
} finally {
  await server.stop();
  await smtp.close();
  await database.close();
  rmSync(dataDir, { recursive: true });
}

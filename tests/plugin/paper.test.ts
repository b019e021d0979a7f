// Random jobs meet random faults on the real plugin, and a clerk follows the page. The paper decides.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { expect, onTestFinished, test } from "vitest";
import { feedJob, isFinished } from "../../web/common/plugin/index.ts";
import { startCups } from "../support/cups.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { Clerk, contentOf, smallLabel } from "./clerk.ts";
import { randomFrom } from "./dice.ts";
import { jobFor, range } from "./labels.ts";
import { NEED_STATUS, numbersOn, plain, WORK_WITHOUT_STATUS } from "./stocks.ts";

const SEED = Number(process.env.FAULT_SEED ?? 7);
const SETTINGS = { widthMm: 8, heightMm: 2, dpi: 203 };
/** The looks of a colleague's job begin here. */
const SECOND = 1000;

/** All different, or with copies, or with rows that look alike. */
function randomRows({ between, oneOf }, base) {
  const mostCopies = oneOf([1, 1, 3, 6]);
  const looks = oneOf([Infinity, Infinity, 2, 3]);
  return range(0, mostCopies === 1 ? between(6, 14) : between(2, 5)).map((row) => ({
    look: base + (looks === Infinity ? row : between(1, looks)),
    copies: between(1, mostCopies),
  }));
}

const looksOf = (rows) => rows.flatMap(({ look, copies }) => Array(copies).fill(look));

/** Plays one sequence, and returns the kinds of advice that the clerk followed. */
async function play(seed, { plugin, status, cups, stocks = [plain] }) {
  const dice = randomFrom(SEED * 100_000 + seed);
  const { random, between, oneOf } = dice;
  const { client } = plugin;
  const stock = stocks[seed % stocks.length](dice);
  const { language, rfid } = stock.printer;
  const printer = await startPrinter({
    ...stock.printer,
    status,
    bufferLabels: status ? 64 : oneOf([1, 3, 64]),
    labelMs: oneOf([0, 2]),
    neverCloses: !status && !cups && random() < 0.15,
    breakAfterBytes: random() < 0.25 ? between(1, 2000) : undefined,
  });
  const queue = `Q${seed}`;
  await cups?.addQueue(queue, printer);
  const { id: printerId } = await client.savePrinter({
    name: queue,
    connection: cups ? { kind: "cups", queue } : { kind: "tcp", host: "127.0.0.1", port: printer.port },
    profile: { ...stock.profile, language, readStatus: status, portion: between(cups ? 6 : 3, 9) },
  });
  const settings = { ...SETTINGS, dpi: stock.profile?.dpi ?? SETTINGS.dpi };
  const resumeQueue = () => cups.run("cupsenable", queue);
  const clerk = new Clerk({ client, printer, random, stillMs: cups ? 600 : 45, resumeQueue });
  const roll = [];
  printer.on("label", (page) => roll.push(...numbersOn(page, stock.places)));
  const pages = new AbortController();
  const open = new Map();
  /** Where on the roll each job that has ended stopped. */
  const ends = [0];

  /** Prints the rows from label `offset` on, and then what a cancellation has left. */
  async function print(rows, offset = 0) {
    const looks = looksOf(rows).slice(offset);
    const isMine = (look) => look >= SECOND === rows[0].look >= SECOND;
    const mine = () => roll.filter(isMine).slice(offset);
    const request = jobFor(printerId, looks.length, { settings, firstAlone: random() < 0.15, writesTags: rfid });
    let torn = 0;
    const strip = {
      read: () => mine().slice(torn),
      tearOff() {
        torn = mine().length;
      },
    };
    let job = await client.openJob(request);
    open.set(request.id, job);
    const onState = (state) => {
      job = state;
    };
    const epcOf = (index) => `E2${rows[0].look >= SECOND ? "B" : "A"}${String(offset + index).padStart(21, "0")}`;
    const labelAt = (index) => ({ ...smallLabel(looks[index]), epc: rfid ? epcOf(index) : undefined });
    const source = (index) => range(index, looks.length).map(labelAt);
    const fed = feedJob(client, request, source, { signal: pages.signal, onState });
    fed.catch(() => {});
    let answered = null;
    for (const deadline = Date.now() + 90_000; !isFinished(job); await sleep(20)) {
      if (Date.now() > deadline) throw new Error(`It is stuck at ${JSON.stringify(job)}`);
      expect(job.confirmed).toBeLessThanOrEqual(mine().length);
      expect(job.sent - job.confirmed).toBeLessThanOrEqual(9);
      if (!job.question) await clerk.attend(job, contentOf(rows, offset), strip);
      else if (job.revision !== answered) {
        answered = job.revision;
        const now = await client.job(job.id);
        if (now.question) await clerk.attend(now, contentOf(rows, offset), strip);
      }
    }
    await fed;
    open.delete(request.id);
    // The print marks follow `confirmed`.
    expect(mine()).toEqual(looks.slice(0, job.confirmed));
    if (rfid) {
      const written = printer.labels.filter((_, at) => isMine(roll[at])).slice(offset);
      expect(written.map(({ tag }) => tag.epc)).toEqual(range(0, job.confirmed).map(epcOf));
      const onPaper = written.map(({ tag }, index) => ({ index, ...tag }));
      // A label that the clerk has confirmed may have no report.
      const read = await client.tags(job.id, 0, looks.length);
      expect(onPaper).toEqual(answered === null ? read : expect.arrayContaining(read));
    }
    ends.push(roll.findLastIndex(isMine) + 1);
    if (job.confirmed < looks.length) await print(rows, offset + job.confirmed);
  }

  const steer = (call) => [...open.keys()].slice(0, 1).map((id) => client[call](id).catch(() => {}));
  const faults = {
    paper: () => printer.runOutOfPaper(),
    cover: () => printer.set({ coverOpen: true }),
    drop: () => printer.dropConnection(),
    power: () => printer.cutPower(),
    pause: () => steer("pause"),
    cancel: () => steer("cancel"),
  };
  const first = randomRows(dice, 0);
  const second = !cups && random() < 0.3 ? randomRows(dice, SECOND) : [];
  const total = looksOf([...first, ...second]).length;
  // Several may strike at one label, such as a cancellation when the paper has run out.
  const planned = range(0, between(1, 3)).flatMap(() => {
    const at = between(1, Math.ceil(total / (stock.profile?.across ?? 1)));
    return range(0, between(1, 2)).map(() => ({ at, kind: oneOf(Object.keys(faults)) }));
  });
  printer.on("label", () => {
    for (const { at, kind } of planned) if (at === printer.printed) faults[kind]();
  });

  if (rfid) {
    const spoil = () => printer.voidNext(oneOf([0, 0, 0, 1, 2, 4]));
    spoil();
    printer.on("label", spoil);
  }

  try {
    await Promise.all([print(first), second.length > 0 && printer.waitForLabels(1).then(() => print(second))]);
    // Nothing may come out with tomorrow's roll.
    printer.set({ off: false, coverOpen: false, paused: false });
    printer.loadPaper();
    await sleep(cups ? 600 : 50);
    expect(roll.filter((look) => look < SECOND)).toEqual(looksOf(first));
    expect(roll.filter((look) => look >= SECOND)).toEqual(looksOf(second));
    const changesOfJob = range(1, roll.length).filter((at) => roll[at] >= SECOND !== roll[at - 1] >= SECOND);
    expect(ends).toEqual(expect.arrayContaining(changesOfJob));
    await printer.stop();
  } catch (error) {
    error.message = `Sequence ${seed} (${JSON.stringify(stock.printer)}, ${JSON.stringify(planned)}): ${error.message}`;
    await printer.stop().catch(() => {});
    throw error;
  } finally {
    pages.abort();
  }
  return clerk.followed;
}

async function playAll(seeds, options, pluginOptions) {
  const plugin = await startPlugin(pluginOptions);
  onTestFinished(() => plugin.stop());
  const results = await Promise.allSettled(seeds.map(limited(25, (seed) => play(seed, { plugin, ...options }))));
  expect(results.flatMap(({ reason }) => (reason ? [reason.message] : []))).toEqual([]);
  return [...new Set(results.flatMap(({ value }) => [...value]))];
}

function limited(most, work) {
  const limit = pLimit(most);
  return (input) => limit(work, input);
}

test("without status, 200 fault sequences leave each label on paper once", async () => {
  const followed = await playAll(range(0, 200), { status: false }, { statusTimeoutMs: 150 });
  const steps = ["compare", "make-ready", "name-last", "confirm-last", "count-alike", "count-all", "judge-first"];
  expect(followed).toEqual(expect.arrayContaining([...steps, "resume", "finish-other"]));
});

test("with status, 100 fault sequences do", async () => {
  const followed = await playAll(range(200, 300), { status: true });
  expect(followed).toEqual(expect.arrayContaining(["mend", "make-ready", "confirm-last", "count-alike"]));
});

test("on Brother, DYMO and NIIMBOT, several across, and with void RFID tags, 54 with status do", async () => {
  const followed = await playAll(range(400, 454), { status: true, stocks: [...WORK_WITHOUT_STATUS, ...NEED_STATUS] });
  expect(followed).toEqual(expect.arrayContaining(["mend", "make-ready", "confirm-last", "resume"]));
});

test("on Brother, DYMO and several across, 24 without status do", async () => {
  const options = { status: false, stocks: WORK_WITHOUT_STATUS };
  const followed = await playAll(range(500, 524), options, { statusTimeoutMs: 150 });
  expect(followed).toEqual(expect.arrayContaining(["compare", "make-ready", "confirm-last"]));
});

test.runIf(process.platform === "linux")("behind a real CUPS queue, 10 do", async () => {
  const cups = await startCups();
  onTestFinished(() => cups.stop());
  const followed = await playAll(range(300, 310), { status: false, cups }, { env: cups.env });
  expect(followed).toEqual(expect.arrayContaining(["compare", "make-ready", "name-last"]));
});

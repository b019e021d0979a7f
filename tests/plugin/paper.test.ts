// Random jobs meet random faults on the real plugin, and a clerk follows the page. The paper decides.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { expect, onTestFinished, test } from "vitest";
import { feedJob, isFinished, PRINTER_LANGUAGES } from "../../web/common/plugin/index.ts";
import { startCups } from "../support/cups.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";
import { Clerk, contentOf, smallLabel } from "./clerk.ts";
import { randomFrom } from "./dice.ts";
import { jobFor, numberOf, range } from "./labels.ts";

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
async function play(seed, { plugin, status, cups }) {
  const dice = randomFrom(SEED * 100_000 + seed);
  const { random, between, oneOf } = dice;
  const { client } = plugin;
  const language = oneOf(PRINTER_LANGUAGES);
  const printer = await startPrinter({
    language,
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
    profile: { language, readStatus: status, portion: between(cups ? 6 : 3, 9) },
  });
  const resumeQueue = () => cups.run("cupsenable", queue);
  const clerk = new Clerk({ client, printer, random, stillMs: cups ? 600 : 45, resumeQueue });
  const paper = () => printer.labels.map(numberOf);
  const pages = new AbortController();
  const open = new Map();
  /** Where on the roll each job that has ended stopped. */
  const ends = [0];

  /** Prints the rows from label `offset` on, and then what a cancellation has left. */
  async function print(rows, offset = 0) {
    const looks = looksOf(rows).slice(offset);
    const isMine = (look) => look >= SECOND === rows[0].look >= SECOND;
    const mine = () => paper().filter(isMine).slice(offset);
    const request = jobFor(printerId, looks.length, { settings: SETTINGS, firstAlone: random() < 0.15 });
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
    const source = (index) => looks.slice(index).map(smallLabel);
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
    ends.push(paper().findLastIndex(isMine) + 1);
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
    const at = between(1, total);
    return range(0, between(1, 2)).map(() => ({ at, kind: oneOf(Object.keys(faults)) }));
  });
  printer.on("label", () => {
    for (const { at, kind } of planned) if (at === printer.printed) faults[kind]();
  });

  try {
    await Promise.all([print(first), second.length > 0 && printer.waitForLabels(1).then(() => print(second))]);
    // Nothing may come out with tomorrow's roll.
    printer.set({ off: false, coverOpen: false });
    printer.loadPaper();
    await sleep(cups ? 600 : 50);
    const roll = paper();
    expect(roll.filter((look) => look < SECOND)).toEqual(looksOf(first));
    expect(roll.filter((look) => look >= SECOND)).toEqual(looksOf(second));
    const changesOfJob = range(1, roll.length).filter((at) => roll[at] >= SECOND !== roll[at - 1] >= SECOND);
    expect(ends).toEqual(expect.arrayContaining(changesOfJob));
    await printer.stop();
  } catch (error) {
    error.message = `Sequence ${seed} (${language}, ${JSON.stringify(planned)}): ${error.message}`;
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

test.runIf(process.platform === "linux")("behind a real CUPS queue, 10 do", async () => {
  const cups = await startCups();
  onTestFinished(() => cups.stop());
  const followed = await playAll(range(300, 310), { status: false, cups }, { env: cups.env });
  expect(followed).toEqual(expect.arrayContaining(["compare", "make-ready", "name-last"]));
});

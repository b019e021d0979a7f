// A NIIMBOT that the browser drives itself meets random faults and reloads, and a clerk follows the page.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { memoryJournal } from "../../web/common/browser-jobs/journal.ts";
import { isFinished } from "../../web/common/plugin/index.ts";
import { niimbluelib } from "../support/niimbluelib.ts";
import { startPrinter } from "../support/plugin.ts";
import { Clerk, contentOf, smallLabel } from "./clerk.ts";
import { randomFrom } from "./dice.ts";
import { openTab } from "./direct-tab.ts";
import { dots, jobFor, numbered, numberOf, range } from "./labels.ts";

const SETTINGS = { widthMm: 8, heightMm: 2, dpi: 203 };
const SEQUENCES = Number(process.env.DIRECT_SEQUENCES ?? 60);

/** The pictures in the packets that niimbluelib reads from these bytes. It checks each one's frame and sum. */
function pagesIn(bytes) {
  const { PacketParser, RequestCommandId: Command } = niimbluelib();
  // Only the packet that connects has a byte before it.
  const packets = bytes.toString("latin1").replaceAll("\x03\x55\x55\xc1", "\x55\x55\xc1");
  const pages = [];
  for (const packet of PacketParser.parsePacketBundle(new Uint8Array(Buffer.from(packets, "latin1")))) {
    const data = Buffer.from(packet.data);
    if (packet.command === Command.SetPageSize) {
      const [height, width] = [data.readUInt16BE(0), data.readUInt16BE(2)];
      pages.push({ width, height, bits: new Uint8Array((width / 8) * height) });
    } else if (packet.command === Command.PrintBitmapRow || packet.command === Command.PrintBitmapRowIndexed) {
      const { width, bits } = pages.at(-1);
      for (const y of range(data.readUInt16BE(0), data.readUInt16BE(0) + data[5])) {
        if (packet.command === Command.PrintBitmapRow) bits.set(data.subarray(6), (y * width) / 8);
        else
          for (const x of range(3, data.length / 2).map((at) => data.readUInt16BE(2 * at)))
            bits[(y * width + x) >> 3] |= 0x80 >> (x & 7);
      }
    }
  }
  return pages;
}

async function play(seed) {
  const { random, between, oneOf } = randomFrom(seed);
  const printer = await startPrinter({
    language: "niimbot",
    model: oneOf(["B1", "B21", "B21S"]),
    labelMs: oneOf([0, 3]),
    breakAfterBytes: random() < 0.3 ? between(1, 2000) : undefined,
  });
  const journal = memoryJournal();
  const rows = range(0, between(4, 7)).map((look) => ({ look, copies: oneOf([1, 1, 2]) }));
  const looks = rows.flatMap(({ look, copies }) => Array(copies).fill(look));
  const request = jobFor("desk", looks.length, { settings: SETTINGS, firstAlone: random() < 0.2 });
  const paper = () => printer.labels.map(numberOf);
  // The clerk has a tab of her own, which feeds nothing.
  const { client } = openTab(printer, journal);
  const clerk = new Clerk({ client, printer, random, stillMs: 45 });
  let tab = null;
  function reload() {
    tab?.close();
    tab = openTab(printer, journal);
    tab.feed(request, looks).catch(() => {});
  }
  const faults = [
    () => printer.runOutOfPaper(),
    () => printer.set({ coverOpen: true }),
    () => printer.dropConnection(),
    () => printer.cutPower(),
    () => client.pause(request.id),
    () => client.cancel(request.id),
    reload,
  ];
  const planned = range(0, between(1, 3)).map(() => ({ at: between(1, looks.length), strike: oneOf(faults) }));
  printer.on("label", () => {
    for (const { at, strike } of planned) if (at === printer.printed) setTimeout(strike, oneOf([0, 2, 8]));
  });

  let job = await client.openJob(request);
  reload();
  for (; !isFinished(job); job = await client.job(request.id)) {
    expect(job.confirmed).toBeLessThanOrEqual(paper().length);
    expect(job.sent - job.confirmed).toBeLessThanOrEqual(1);
    // She needs longer to read a question than the printer does for the label that it has.
    if (job.question) await printer.until(() => printer.isStill);
    await clerk.attend(job, contentOf(rows), { read: paper });
    await sleep(20);
  }
  printer.set({ off: false, coverOpen: false });
  printer.loadPaper();
  await sleep(50);
  tab.close();
  expect(paper(), `seed ${seed}`).toEqual(looks.slice(0, job.confirmed));
  await printer.stop();
  return [...clerk.followed, job.status];
}

test("no label is lost or printed twice, whatever befalls the printer or the tab", async () => {
  const met = new Set((await Promise.all(range(1, SEQUENCES + 1).map(play))).flat());
  expect([...met]).toEqual(expect.arrayContaining(["mend", "resume", "confirm-last", "compare", "done", "cancelled"]));
});

test("the jobs of two tabs take turns, and one that cannot be printed holds up no other", async () => {
  const printer = await startPrinter({ language: "niimbot", model: "B1" });
  const journal = memoryJournal();
  const tabs = [openTab(printer, journal), openTab(printer, journal)];
  onTestFinished(() => printer.stop());
  const request = (total) => jobFor("desk", total, { settings: SETTINGS });
  const wide = tabs[0].feed(request(1), [9], (look) => numbered(look, 400, 400));
  await expect(wide).rejects.toMatchObject({ code: "label-too-wide" });
  await Promise.all([tabs[0].feed(request(3), [0, 1, 2]), tabs[1].feed(request(2), [3, 4])]);
  expect(printer.labels.map(numberOf)).toEqual([0, 1, 2, 3, 4]);
  expect(pagesIn(printer.received()).map(dots)).toEqual(
    range(0, 5)
      .map((look) => smallLabel(look))
      .map(dots),
  );
});

// A label in a file beside its drawing; and `tagstock render` of 50,000 labels into one file, on one thread and on all.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { exportPages, labelSettings, openLabel } from "../../web/common/labels/node.ts";
import { readTable } from "../../web/common/spreadsheet/index.ts";
import { root } from "../support/command.ts";
import { percentile, printTable, target, timed } from "./measure.ts";

const REFERENCE = join(root, "tests/fixtures/reference.wdfx");
const LABELS_A_ROUND = 2000;
const ROUNDS = 21;
const WARM_UP_ROUNDS = 5;
const MOST_TIMES_DRAWING = 3;
const LABELS_OF_COMMAND = 50_000;

/** The microseconds and bytes a label, of pages or of a file's pieces. */
async function consume(items) {
  let bytes = 0;
  const ms = await timed(async () => {
    for await (const item of items) bytes += (item.bits ?? item).length;
  });
  return { micros: (ms * 1000) / LABELS_A_ROUND, bytes: bytes / LABELS_A_ROUND };
}

async function compareWithDrawing() {
  const label = await openLabel(readFileSync(REFERENCE), { dpi: 203 });
  const { rows } = await readTable(new TextEncoder().encode(madeUpCsv(LABELS_A_ROUND)));
  const table = [];
  for (const format of ["pdf", "zpl"]) {
    // The two take turns in short rounds, so that a busy machine slows both.
    const rounds = [];
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      const drawn = await consume(label.render(rows));
      const written = await consume(exportPages(label.render(rows), { format, settings: labelSettings(label) }));
      if (round >= 0) rounds.push({ drawn, written });
    }
    const median = (pick) => percentile(rounds.map(pick), 0.5);
    const ratio = median(({ drawn, written }) => written.micros / drawn.micros);
    target(ratio <= MOST_TIMES_DRAWING, `${format}: a label in at most ${MOST_TIMES_DRAWING} times its drawing`);
    table.push([
      format.toUpperCase(),
      median(({ drawn }) => drawn.micros).toFixed(1),
      median(({ written }) => written.micros).toFixed(1),
      `${ratio.toFixed(2)}×`,
      median(({ written }) => written.bytes).toFixed(0),
    ]);
  }
  printTable(["Format", "Drawn, µs a label", "Drawn and in the file", "Ratio", "Bytes a label"], table);
}

async function timeCommand() {
  const dir = mkdtempSync(join(tmpdir(), "tagstock-export-"));
  const node = (...args) => execFileSync(process.execPath, args, { cwd: root, maxBuffer: 1 << 28 });
  const rows = join(dir, "rows.csv");
  writeFileSync(rows, madeUpCsv(LABELS_OF_COMMAND));
  const threads = Math.min(4, availableParallelism());
  const table = [];
  for (const format of ["pdf", "zpl", "tspl"]) {
    const times = [[], []];
    const files = ["one", "all"].map((name) => join(dir, `${name}.${format}`));
    for (let round = 0; round < 3; round++) {
      for (const [at, count] of [1, threads].entries()) {
        const flags = ["--rows", rows, "--threads", String(count), "--format", format, "--out", files[at]];
        times[at].push(await timed(() => node("scripts/tagstock.mjs", "render", REFERENCE, ...flags)));
      }
    }
    target(readFileSync(files[0]).equals(readFileSync(files[1])), `${format}: the files differ`);
    const [one, all] = times.map((each) => percentile(each, 0.5) / 1000);
    table.push([format.toUpperCase(), `${one.toFixed(1)} s`, `${all.toFixed(1)} s`, `${(one / all).toFixed(2)}×`]);
  }
  rmSync(dir, { recursive: true });
  printTable(["Format", "One thread", `${threads} threads`, "Gain"], table);
}

console.log("## Labels as a file\n");
await compareWithDrawing();
await timeCommand();

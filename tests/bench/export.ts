// `tagstock render` of 50,000 labels into one file, on one thread and on all.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { root } from "../support/command.ts";
import { percentile, printTable, target, timed } from "./measure.ts";

const LABELS = 50_000;
const dir = mkdtempSync(join(tmpdir(), "tagstock-export-"));
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, maxBuffer: 1 << 28 });
const rows = join(dir, "rows.csv");
writeFileSync(rows, madeUpCsv(LABELS));
const threads = Math.min(4, availableParallelism());

const table = [];
for (const format of ["pdf", "zpl", "tspl"]) {
  const times = [[], []];
  for (let round = 0; round < 3; round++) {
    for (const [at, count] of [1, threads].entries()) {
      const flags = ["--rows", rows, "--threads", String(count), "--format", format, "--out", join(dir, String(at))];
      times[at].push(
        await timed(() => node("scripts/tagstock.mjs", "render", "tests/fixtures/reference.wdfx", ...flags)),
      );
    }
  }
  target(readFileSync(join(dir, "0")).equals(readFileSync(join(dir, "1"))), `${format}: the files differ`);
  const [one, all] = times.map((each) => percentile(each, 0.5) / 1000);
  table.push([format.toUpperCase(), `${one.toFixed(1)} s`, `${all.toFixed(1)} s`, `${(one / all).toFixed(2)}×`]);
}
rmSync(dir, { recursive: true });
console.log("## Labels as a file\n");
printTable(["Format", "One thread", `${threads} threads`, "Gain"], table);

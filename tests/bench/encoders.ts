// Each model's encoder beside TSPL's, on the same labels, on one thread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { exportPages, findModel, labelSettings, openLabel, parseLabel } from "../../web/common/labels/node.ts";
import { readTable } from "../../web/common/spreadsheet/index.ts";
import { root } from "../support/command.ts";
import { percentile, printTable, target, timed } from "./measure.ts";

const LABELS = 50;
const ROUNDS = 101;
const WARM_UP_ROUNDS = 40;
const MOST_TIMES_TSPL = 2;

const reference = await parseLabel(readFileSync(join(root, "tests/fixtures/reference.wdfx")));
const { rows } = await readTable(new TextEncoder().encode(madeUpCsv(LABELS)));

/** With a size, the reference is scaled into the middle of a label of that size, which then lies along its roll. */
const CASES = [
  { name: "QL-820NWB", roll: "DK-22205" },
  { name: "QL-820NWB", roll: "DK-11208", size: [90, 38], scale: 1.15 },
  { name: "PT-P750W", roll: "TZe-24", size: [40, 24], scale: 0.6 },
  { name: "PT-P900W", roll: "TZe-36" },
  { name: "LabelWriter 450", roll: "99012", size: [89, 36], scale: 1.2 },
  { name: "LabelWriter 550", roll: "11354" },
  { name: "B1" },
  { name: "B21" },
  { name: "D110", size: [30, 15], scale: 0.4 },
];

async function microsEach(pages, options) {
  let bytes = 0;
  const ms = await timed(async () => {
    for await (const piece of exportPages(pages, options)) bytes += piece.length;
  });
  target(bytes > LABELS * 100, `${options.format} wrote only ${bytes} bytes`);
  return (ms * 1000) / LABELS;
}

/** The two take turns in short rounds, so that a busy machine slows both. */
async function compare(pages, options) {
  const rounds = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const tspl = await microsEach(pages(), { format: "tspl", settings: options.settings });
    const own = await microsEach(pages(), options);
    if (round >= 0) rounds.push({ tspl, own, ratio: own / tspl });
  }
  const median = (key) =>
    percentile(
      rounds.map((round) => round[key]),
      0.5,
    );
  return { tspl: median("tspl"), own: median("own"), ratio: median("ratio") };
}

const table = [];
for (const { name, roll, size, scale } of CASES) {
  const { id, maker, language, dpi } = findModel(name);
  const resized = size && { labelWidth: size[0], labelHeight: size[1], printScale: scale, autoCenter: true };
  const label = await openLabel({ ...reference, ...resized }, { dpi });
  const options = { format: language, model: id, roll, settings: labelSettings(label) };
  const drawn = [];
  for await (const page of label.render(rows)) drawn.push(page);
  const whole = await compare(() => label.render(rows), options);
  const alone = await compare(() => drawn, options);
  target(whole.ratio <= MOST_TIMES_TSPL, `${id}: at most ${MOST_TIMES_TSPL} times TSPL's time from rows to bytes`);
  target(alone.ratio <= MOST_TIMES_TSPL, `${id}: at most ${MOST_TIMES_TSPL} times TSPL's time from dots to bytes`);
  const cells = ({ tspl, own, ratio }) => [`${own.toFixed(0)} / ${tspl.toFixed(0)}`, ratio.toFixed(2)];
  table.push([`${maker} ${id}`, `${label.widthMm} × ${label.heightMm}`, ...cells(whole), ...cells(alone)]);
}
console.log("## Encoders\n");
printTable(["Model", "Label, mm", "Drawn and encoded, µs / TSPL's", "×", "Encoded alone, µs / TSPL's", "×"], table);

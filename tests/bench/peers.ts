// A PDF beside zpl-forge's, and PNGs beside labelize's, of the reference label in English: labelize has no Chinese font.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheDir, exe } from "../../scripts/lib/paths.mjs";
import { ensureRust } from "../../scripts/lib/rust.mjs";
import { encodePng, exportPages, labelSettings, openLabel } from "../../web/common/labels/node.ts";
import { root } from "../support/command.ts";
import { percentile, printTable, target, timed } from "./measure.ts";

const LABELS = 2000;
const ROUNDS = 5;
const WARM_UP_ROUNDS = 4;
const LEAST_RATIO = 10;

/** The reference label's words and columns. The longer ones come first, as they hold the shorter. */
const ENGLISH = {
  "远川科技 固定资产": "Riverside Labs asset",
  资产名称: "item",
  所属部门: "department",
  使用人: "user",
  存放地点: "site",
  资产编码: "code",
  名称: "Item",
  部门: "Dept",
  人员: "User",
  地点: "Site",
};
const ITEMS = ["Laptop", "Monitor", "Laser printer", "Projector", "Office chair", "Oscilloscope", "Rack server"];
const DEPARTMENTS = ["Finance", "Research", "Marketing", "Sales", "Logistics"];
const USERS = ["A. Okafor", "M. Lindqvist", "J. Chen", "R. Alvarez", "T. Novak", "S. Haddad"];

const rows = Array.from({ length: LABELS }, (_, at) => ({
  item: `${ITEMS[at % ITEMS.length]} KX-${1000 + ((at * 37) % 9000)}`,
  department: DEPARTMENTS[at % DEPARTMENTS.length],
  user: USERS[at % USERS.length],
  site: `Block ${1 + (at % 9)}, room ${100 + (at % 811)}`,
  code: `ZC2026-${String(at + 1).padStart(7, "0")}`,
}));

const source = join(root, "scripts/bench/peers");
const built = join(cacheDir, "peers");
ensureRust();
execFileSync("cargo", ["build", "--release", "--target-dir", built], { cwd: source, stdio: "inherit" });

const dir = mkdtempSync(join(tmpdir(), "tagstock-peers-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: dir, encoding: "utf8", stdio: "pipe" });
const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
writeFileSync(join(dir, "rows.tsv"), lines.map((values) => values.join("\t")).join("\n"));

const reference = readFileSync(join(root, "tests/fixtures/reference.wdfx"), "utf8");
const template = Object.entries(ENGLISH).reduce((text, [word, english]) => text.replaceAll(word, english), reference);
const label = await openLabel(template, { dpi: 203 });

/** Each gives the pieces of the file that its peer writes: the whole PDF, or the last PNG. */
const OURS = {
  async pdf() {
    const pieces = [];
    const options = { format: "pdf", settings: labelSettings(label) };
    for await (const piece of exportPages(label.render(rows), options)) pieces.push(piece);
    return pieces;
  },
  async png() {
    let last = new Uint8Array();
    for await (const page of label.render(rows)) last = await encodePng(page, 203);
    return [last];
  },
};

async function timeOurs(format) {
  let pieces = [];
  const ms = await timed(async () => {
    pieces = await OURS[format]();
  });
  writeFileSync(join(dir, `ours.${format}`), Buffer.concat(pieces));
  return (ms * 1000) / LABELS;
}

function timePeer(format) {
  const program = join(built, "release", `label-peers${exe}`);
  return Number(run(program, format, join(source, "label.zpl"), "rows.tsv", `peer.${format}`));
}

/** A side that left a code out would have done less work. */
function checkCodes(file) {
  const isPdf = file.endsWith(".pdf");
  if (isPdf) run("pdftoppm", "-r", "600", "-f", `${LABELS}`, "-singlefile", "-png", file, "last");
  const codes = run("zbarimg", "-q", "--nodbus", isPdf ? "last.png" : file);
  const { code } = rows.at(-1);
  const scans = codes.includes(`CODE-128:${code}`) && codes.includes(`QR-Code:https://assets.example/a/${code}`);
  target(scans, `${file}: both codes of the last label scan`);
}

const table = [];
for (const [format, peer] of Object.entries({ pdf: "zpl-forge", png: "labelize" })) {
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await timeOurs(format);
  // The two take turns, so that a busy machine slows both.
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ theirs: timePeer(format), ours: await timeOurs(format) });
  const median = (pick) => percentile(rounds.map(pick), 0.5);
  const ratio = median(({ theirs, ours }) => theirs / ours);
  target(ratio >= LEAST_RATIO, `${LEAST_RATIO} times as fast as ${peer}`);
  const files = [`peer.${format}`, `ours.${format}`];
  files.forEach(checkCodes);
  const sizes = files.map((file) => Math.round(statSync(join(dir, file)).size / (format === "pdf" ? LABELS : 1)));
  const times = [median(({ theirs }) => theirs), median(({ ours }) => ours)].map((micros) => micros.toFixed(1));
  table.push([format.toUpperCase(), peer, ...times, `${ratio.toFixed(1)}×`, sizes.join(" / ")]);
}
rmSync(dir, { recursive: true });
console.log("## Against other renderers\n");
printTable(["Format", "Peer", "Its µs a label", "Tagstock's", "As fast", "Bytes a label, its / ours"], table);

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { targetOf } from "../../web/cli/render/target.ts";
import { openLabel } from "../../web/common/labels/node.ts";
import { readTable } from "../../web/common/spreadsheet/index.ts";
import { dots, fromPng, partOf, scratch } from "../plugin/labels.ts";
import { root, tagstock } from "../support/command.ts";
import { decodeLabels } from "../support/plugin.ts";

const REFERENCE = join(root, "tests/fixtures/reference.wdfx");
const NOW = "2026-01-02T03:04";
const CSV = madeUpCsv(3);

async function previews(dpi) {
  const label = await openLabel(readFileSync(REFERENCE), { dpi, now: NOW });
  const { rows } = await readTable(new TextEncoder().encode(CSV));
  return Promise.all(rows.map((row, index) => label.renderPage(row, index)));
}

/** Runs in a folder of its own, with `rows` as the data. */
async function render(flags, rows = CSV) {
  const cwd = scratch();
  writeFileSync(join(cwd, "rows.csv"), rows);
  const args = ["render", REFERENCE, "--rows", "rows.csv", "--now", NOW, "--out", "out", ...flags.split(" ")];
  return { ...(await tagstock(args, { cwd })), out: join(cwd, "out") };
}

test.each([
  // The label has too much ink for the 50 mm roll, so it goes in the middle of the 62 mm one.
  ["brother-ql", "--model ql820nwb", "QL-820NWB", 300, 64, "the roll DK-22205"],
  ["dymo", "--threads 2", "450", 300, 0, "for a LabelWriter 450"],
  ["niimbot", "--model B1", "B1", 203, -8, ""],
])("--format %s %s holds the previews' dots", async (format, flags, model, dpi, left, note) => {
  const { code, stderr, out } = await render(`--format ${format} ${flags}`);
  expect([code, stderr]).toEqual([0, note && expect.stringContaining(note)]);
  const printed = decodeLabels(format, readFileSync(out), { model });
  const [{ width }] = printed;
  expect(printed.map(dots)).toEqual(
    (await previews(dpi)).map((page) => dots(partOf(page, -left, 0, width, page.height))),
  );
});

test("--across puts the labels side by side, in pictures as in a printer's file", async () => {
  const pictures = await render("--across 2 --gutter 2.5");
  const file = await render("--format tspl --across 2 --gutter 2.5 --finishing cut --threads 2");
  expect(readdirSync(pictures.out)).toEqual(["000001.png", "000002.png"]);
  const rows = readdirSync(pictures.out).map((name) => fromPng(readFileSync(join(pictures.out, name))));
  const printed = decodeLabels("tspl", readFileSync(file.out));
  expect(printed.map(dots)).toEqual(rows.map(dots));
  expect(printed[0]).toMatchObject({ width: 820, isCut: true, settings: { widthMm: 102.5 } });
  const cells = rows.flatMap((row) => [0, 420].map((left) => partOf(row, left, 0, 400, 240)));
  expect(cells.slice(0, 3).map(dots)).toEqual((await previews(203)).map(dots));
  expect(cells[3].bits.some(Boolean)).toBe(false);
});

const withEpcs = (...cells) =>
  CSV.trim()
    .split("\n")
    .map((line, at) => `${line},${at === 0 ? "EPC" : cells[at - 1]}`)
    .join("\n");
const EPC = "3414257BF40000000000162E";

test("--epc-column writes each row's EPC, and refuses a file with a bad or doubled one", async () => {
  const good = await render(
    "--format zpl --epc-column epc --pages 2-3",
    withEpcs("", "3414 257b f400 0000 0000 162f", EPC),
  );
  const printed = decodeLabels("zpl", readFileSync(good.out));
  expect(printed.map(({ epc }) => epc)).toEqual(["3414257BF40000000000162F", EPC]);
  expect(printed.map(dots)).toEqual((await previews(203)).slice(1).map(dots));

  const bad = await render("--format zpl --epc-column EPC", withEpcs(EPC, "^XZ", EPC.toLowerCase()));
  expect(bad.stderr).toContain('page 2 (row 3): an EPC is 24 hex digits and not all zeros, unlike "^XZ"');
  expect(bad.stderr).toContain(`page 3 (row 4): the EPC ${EPC} is also that of page 1 (row 2)`);
  expect([bad.code, existsSync(bad.out)]).toEqual([1, false]);
});

test("a flag that cannot be followed is refused with its cause", async () => {
  for (const [flags, cause] of [
    [{ format: "niimbot" }, "needs --model: B1, B21"],
    [{ format: "brother-ql", model: "QL-9" }, "Those of brother-ql are QL-500"],
    [{ format: "zpl", model: "B1" }, "takes the format niimbot"],
    [{ model: "QL-800", dpi: 203 }, "prints at 300 dpi"],
    [{ model: "QL-800", roll: "102" }, "Its rolls are DK-22205"],
    [{ format: "tspl", epcColumn: "EPC" }, "needs --format zpl"],
    [{ format: "zpl", epcColumn: "EPC", across: 2 }, "does not go with --across"],
    [{ gutter: 2 }, "needs --across"],
    [{ format: "pdf", finishing: "cut" }, "no --finishing cut"],
  ]) {
    expect(() => targetOf({ out: "out", ...flags }), cause).toThrow(cause);
  }
  const { code, stderr, out } = await render("--model QL-800 --roll 29");
  expect([code, stderr, existsSync(out)]).toEqual([1, expect.stringContaining("on the roll DK-22210"), false]);
});

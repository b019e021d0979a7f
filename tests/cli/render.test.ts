import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { madeUpCsv } from "../../scripts/lib/made-up.mjs";
import { exportPages, labelSettings, openLabel, printsOf } from "../../web/common/labels/node.ts";
import { writeXlsx } from "../../web/common/spreadsheet/index.ts";
import { root, tagstock } from "../support/command.ts";
import { fromPng, scan, toPbm } from "../support/scan.ts";

const dir = mkdtempSync(join(tmpdir(), "tagstock-render-"));
afterAll(() => rmSync(dir, { recursive: true }));
const run = (...args) => tagstock(args, { cwd: dir });
const read = (path) => readFileSync(join(dir, path));
const write = (path, content) => {
  writeFileSync(join(dir, path), content);
  return path;
};
const template = (name, elements) => write(name, `<LPAPI><Page>${elements}</Page></LPAPI>`);
const QR = "<x>10</x><y>5</y><width>20</width><height>20</height>";

const REFERENCE = join(root, "tests/fixtures/reference.wdfx");
const csv = madeUpCsv(4000);
const [header, ...cells] = csv
  .trim()
  .split("\n")
  .map((line) => line.split(","));
const rowOf = (page) => Object.fromEntries(header.map((name, at) => [name, cells[page - 1][at]]));
const ROWS = write("rows.csv", csv);

/** The share of one picture's dots that have a dot of the other within `reach`, inside a box. */
function nearness(one, other, [left, top, right, bottom], reach) {
  const dot = ({ bits }, x, y) => (bits[y * 50 + (x >> 3)] >> (7 - (x & 7))) & 1;
  const steps = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  let dots = 0;
  let near = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      if (!dot(one, x, y)) continue;
      dots++;
      if (steps.some((dy) => steps.some((dx) => dot(other, x + dx, y + dy)))) near++;
    }
  }
  return near / dots;
}

test("the reference comes out like the canvas's picture, with no warning", async () => {
  expect(await run("render", REFERENCE, "--rows", ROWS, "--pages", "3998-4000", "--out", "labels")).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect(readdirSync(join(dir, "labels"))).toEqual(["003998.png", "003999.png", "004000.png"]);
  const canvas = fromPng(readFileSync(join(root, "tests/fixtures/reference-canvas.png")));
  const ours = fromPng(read("labels/004000.png"));
  expect([ours.width, ours.height]).toEqual([400, 240]);
  expect(await scan(ours)).toEqual([cells[3999][0], `https://assets.example/a/${cells[3999][0]}`]);
  expect(await scan(canvas)).toEqual(await scan(ours));
  const parts = {
    title: [0, 0, 400, 38],
    words: [12, 44, 60, 150],
    values: [68, 44, 284, 150],
    qr: [292, 38, 400, 156],
    bars: [0, 156, 400, 240],
  };
  for (const [part, box] of Object.entries(parts)) {
    expect(Math.min(nearness(ours, canvas, box, 3), nearness(canvas, ours, box, 3)), part).toBeGreaterThan(0.95);
  }
});

test("every format holds the library's dots", async () => {
  const page = await (await openLabel(readFileSync(REFERENCE), { dpi: 300 })).renderPage(rowOf(2));
  const rows = write(
    "rows.xlsx",
    await writeXlsx([{ name: "资产", columns: header.map((header) => ({ header })), rows: cells.slice(0, 2) }]),
  );
  const render = (...flags) => run("render", REFERENCE, "--rows", rows, "--pages", "2", "--dpi", "300", ...flags);
  const starts = { pdf: "%PDF", zpl: "^XA", tspl: "SIZE 50", escpos: "\x1b@", cpcl: "! 0 " };
  for (const [format, start] of Object.entries(starts)) {
    expect(await render("--format", format, "--out", `out/${format}`)).toMatchObject({ code: 0, stderr: "" });
    expect(read(`out/${format}`).toString("latin1", 0, 40), format).toContain(start);
  }
  await render("--out", "by-extension.pbm");
  expect(read("by-extension.pbm")).toEqual(toPbm(page));
  execFileSync("pdfimages", ["out/pdf", "from-pdf"], { cwd: dir });
  expect(read("from-pdf-000.pbm")).toEqual(toPbm(page));
});

test("pages without rows count serial numbers on, and --now sets the clock", async () => {
  const serial = template("serial.wdfx", `<Qrcode>${QR}<content>A-098</content><contentType>1</contentType></Qrcode>`);
  await run("render", serial, "--pages", "2-3", "--out", "serial");
  expect(await scan(fromPng(read("serial/000003.png")))).toEqual(["A-100"]);
  const date = template("date.wdfx", "<Date><x>1</x><y>1</y><width>38</width></Date>");
  await run("render", date, "--now", "2031-02-03T04:05:06", "--out", "date.pbm");
  expect(read("date.pbm")).toEqual(
    toPbm(await (await openLabel(read(date), { now: "2031-02-03T04:05:06" })).renderPage()),
  );
});

test.each(["pdf", "zpl", "tspl"])("several threads write the library's very bytes: %s", async (format) => {
  // Off the centre, or its mirror copy would cover it.
  const serial = '<Qrcode x="3" y="3" width="12" height="12" content="A-001" contentType="1"/>';
  const mirrored = `<mirrorMode>1</mirrorMode><mirrorPrint>${format === "zpl"}</mirrorPrint><labelName>N</labelName>`;
  const file = write(
    "copies.wdfx",
    `<LPAPI>${mirrored}<printCopyBindName>n</printCopyBindName><Page>${serial}</Page></LPAPI>`,
  );
  const rows = Array.from({ length: 2100 }, (_, at) => ({ n: String(1 + (at % 3)), m: "x" }));
  const sheet = write("copies.csv", `n,m\n${rows.map(({ n }) => `${n},x`).join("\n")}`);
  const flags = ["--rows", sheet, "--pages", "7-", "--threads", "3", "--out", `shared.${format}`];
  expect(await run("render", file, ...flags)).toMatchObject({ code: 0 });
  const label = await openLabel(read(file));
  const prints = [];
  const pieces = [];
  for await (const page of label.render(rows.slice(6), { firstIndex: 6 })) prints.push(...printsOf(page));
  for await (const piece of exportPages(prints, { format, settings: labelSettings(label), title: "N" }))
    pieces.push(piece);
  expect(prints.length).toBeGreaterThan(2000);
  expect(Buffer.compare(read(`shared.${format}`), Buffer.concat(pieces))).toBe(0);
});

test("with several threads, a failure still names its row and a serial number's end stops the job", async () => {
  const rows = write("late.csv", csv.replace(cells[3500][0], "资产"));
  expect(await run("render", REFERENCE, "--rows", rows, "--threads", "2", "--out", "late.zpl")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: page 3501 \(row 3502\)[\s\S]*nothing was written/m),
  });
  const last = template("last.wdfx", "<Text><content>999999000</content><contentType>1</contentType></Text>");
  expect(await run("render", last, "--pages", "1-1001", "--threads", "2", "--out", "last")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("1000"),
  });
  expect(["late.zpl", "last"].filter((name) => existsSync(join(dir, name)))).toEqual([]);
});

test("a code that cannot be drawn names its row, and its label is never written", async () => {
  const rows = write("bad.csv", `${csv.split("\n", 4).join("\n").replace(cells[1][0], "资产2")}\n`);
  const pictures = await run("render", REFERENCE, "--rows", rows, "--out", "bad");
  expect(pictures.code).toBe(1);
  expect(pictures.stderr).toMatch(/^error: page 2 \(row 3\), element 4 \(barcode\): .*资/m);
  expect(readdirSync(join(dir, "bad"))).toEqual(["000001.png", "000003.png"]);
  write("kept.zpl", "^XA earlier");
  expect(await run("render", REFERENCE, "--rows", rows, "--out", "kept.zpl")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nothing was written"),
  });
  expect(read("kept.zpl").toString()).toBe("^XA earlier");
  expect(readdirSync(dir).filter((name) => name.startsWith("."))).toEqual([]);
});

test("a column that the rows lack is an error, on one line for all labels", async () => {
  const unbound = template(
    "unbound.wdfx",
    "<Text><x>1</x><y>1</y><contentType>2</contentType><dataColumnName>颜色</dataColumnName></Text>",
  );
  const { code, stderr } = await run("render", unbound, "--rows", ROWS, "--pages", "1-50", "--out", "unbound.pbm");
  expect([code, existsSync(join(dir, "unbound.pbm"))]).toEqual([1, false]);
  expect(stderr.match(/^.*颜色/gm)).toEqual([expect.stringMatching(/^error: pages 1-50, element 1 \(text\): /)]);
});

const wrong = (name, ...flags) => {
  const path = join(root, "tests/fixtures/wrong-labels", name);
  return run("render", `${path}.wdfx`, "--rows", `${path}.csv`, "--out", name, ...flags);
};

test("a name that runs over the QR code fails its row, and cannot be overruled", async () => {
  const { code, stderr } = await wrong("covered", "--overrule", "all");
  expect([code, readdirSync(join(dir, "covered"))]).toEqual([1, ["000001.png"]]);
  expect(stderr).toMatch(/^error: page 2 \(row 3\), element 1 \(qrcode\): “资产编码”: .*will not scan/m);
  expect(await scan(fromPng(read("covered/000001.png")))).toEqual(["ZC000001"]);
});

test("a cut number, a cut date and a missing character are errors, until their page is overruled", async () => {
  const { code, stderr } = await wrong("cut", "--overrule", "2-9");
  expect([code, existsSync(join(dir, "cut"))]).toEqual([1, false]);
  expect(stderr.match(/(?<=^error: .*“).*(?=”)/gm)).toEqual(["购买价格", "购买日期", "使用人", "购买价格"]);
  expect(stderr).toContain("--overrule");
  expect(await wrong("cut", "--overrule", "1,3")).toMatchObject({ code: 0, stderr: expect.stringMatching(/^warning/) });
  expect(readdirSync(join(dir, "cut"))).toEqual(["000001.png"]);
});

test("--sheet without --rows draws the sample, with a warning", async () => {
  expect(await run("render", REFERENCE, "--sheet", "资产", "--out", "sheetless.pbm")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("warning: --sheet has no effect without --rows."),
  });
  await run("render", REFERENCE, "--out", "sample.pbm");
  expect(read("sheetless.pbm")).toEqual(read("sample.pbm"));
});

test.each([
  [["missing.wdfx"], /missing\.wdfx: there is no such file/],
  [[ROWS], /not a label template/],
  [[REFERENCE, "--rows", join(root, "tests/fixtures/reference-canvas.png")], /picture|spreadsheet/i],
  [[REFERENCE, "--rows", write("empty.csv", `${header}\n`)], /no rows/],
  [[REFERENCE, "--rows", ROWS, "--pages", "3999-4001"], /no page 4001: the last is 4000/],
  [[REFERENCE, "--pages", "0-2"], /count from 1/],
  [[REFERENCE, "--dpi", "0"], /dpi|resolution/],
  [[REFERENCE, "--threads", "0"], /1 to 8/],
  [[REFERENCE, "--now", "soon"], /soon/],
])("bad input %# is named, and nothing is written", async (args, message) => {
  expect(await run("render", ...args, "--out", "refused")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(dir, "refused"))).toBe(false);
});

test("convert goes both ways and loses neither a dot nor an unknown property", async () => {
  write("own.wdfx", readFileSync(REFERENCE, "utf8").replace("<Page>", "<futureThing>7</futureThing><Page>"));
  expect(await run("convert", "own.wdfx", "own.json")).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(read("own.json"))).toMatchObject({ layerClass: "LPAPI", futureThing: "7" });
  await run("convert", "own.json", "back.WDFX");
  const [before, after] = await Promise.all(["own.wdfx", "back.WDFX"].map((path) => openLabel(read(path))));
  expect(after.document).toEqual(before.document);
  expect((await after.renderPage(rowOf(1))).bits).toEqual((await before.renderPage(rowOf(1))).bits);
  expect(await run("convert", "own.wdfx", "own.txt")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(".wdfx or .json"),
  });
});

test("a column bound by position is counted from the left, also beside one named 2024", async () => {
  const file = template("first.wdfx", `<Qrcode>${QR}<contentType>2</contentType><dataColumn>1</dataColumn></Qrcode>`);
  await run("render", file, "--rows", write("years.csv", "code,2024\nA-1,99"), "--out", "years");
  expect(await scan(fromPng(read("years/000001.png")))).toEqual(["A-1"]);
});

test("the first example in the library's manual runs as it is printed", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/library.md"), "utf8"));
  // Inside the package, its own name leads to the library.
  const program = `process.chdir(${JSON.stringify(dir)});\n${example}`;
  execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd: root });
  expect(await scan(fromPng(read("label-0.png")))).toEqual(["IT-0001"]);
});

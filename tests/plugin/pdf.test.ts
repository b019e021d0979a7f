import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sheetsFor } from "../../web/app/printing/page/sheet-form.ts";
import { fitSheet, SHEET_PRESETS } from "../../web/common/labels/export.ts";
import { openLabel } from "../../web/common/labels/node.ts";
import { FILE_PRINTER_ID, feedJob } from "../../web/common/plugin/index.ts";
import { dots, exported, fromPng, jobFor, labels, numbered, numberedFrom, SETTINGS, scratch, setUp } from "./labels.ts";

const ROW = {
  资产名称: "数字示波器",
  规格型号: "DS-1102",
  所属部门: "研发部",
  使用人: "赵安",
  存放地点: "1号楼",
  购买日期: "2024-03-11",
};

/** A PDF as poppler reads it. Poppler repairs a broken file, but not without a complaint. */
function opened(bytes) {
  const dir = scratch();
  writeFileSync(join(dir, "in.pdf"), bytes);
  const run = (program, ...args) => {
    const { stdout, stderr } = spawnSync(program, args, { cwd: dir, encoding: "utf8" });
    expect(stderr).toBe("");
    return stdout;
  };
  const files = (prefix) =>
    readdirSync(dir)
      .filter((name) => name.startsWith(prefix))
      .sort()
      .map((name) => join(dir, name));
  const info = run("pdfinfo", "in.pdf");
  return {
    info,
    pages: Number(/Pages: +(\d+)/.exec(info)[1]),
    sizeMm: /Page size: +([\d.]+) x ([\d.]+)/
      .exec(info)
      .slice(1)
      .map((points) => (points / 72) * 25.4),
    listing: () => run("pdfimages", "-list", "in.pdf"),
    images: () =>
      run("pdfimages", "-png", "in.pdf", "image") || files("image").map((path) => fromPng(readFileSync(path))),
    rasterize: (dpi) => run("pdftoppm", "-r", String(dpi), "-png", "in.pdf", `page${dpi}`) || files(`page${dpi}`),
  };
}

test.each([203, 300])("a PDF at %i dpi has the label's size and dots, and its codes scan", async (dpi) => {
  const label = await openLabel(readFileSync("tests/fixtures/reference.wdfx", "utf8"), { dpi });
  const rows = ["ZC2024-0000001", "ZC2025-0000002"].map((code) => ({ ...ROW, 资产编码: code }));
  const pages = [];
  for await (const page of label.render(rows)) pages.push(page);
  const settings = { widthMm: label.widthMm, heightMm: label.heightMm, dpi };
  const pdf = opened(await exported(pages, { format: "pdf", settings, title: "资产 (一)\\" }));
  expect(pdf.info).toContain("资产 (一)\\");
  expect(Math.abs(pdf.sizeMm[0] - 50) + Math.abs(pdf.sizeMm[1] - 30)).toBeLessThan(0.01);
  expect(pdf.listing()).toMatch(/ gray +1 +1 +image +no /);
  expect(pdf.images().map(dots)).toEqual(pages.map(dots));
  for (const [at, path] of pdf.rasterize(600).entries()) {
    const codes = execFileSync("zbarimg", ["-q", "--nodbus", path], { encoding: "utf8" }).trim().split("\n").sort();
    const code = rows[at].资产编码;
    expect(codes).toEqual([`CODE-128:${code}`, expect.stringMatching(`^QR-Code:.*${code}$`)]);
  }
});

test("on sheets, each label is in its cell, from the starting cell on", async () => {
  const grid = {
    pageWidthMm: 60,
    pageHeightMm: 40,
    columns: 2,
    rows: 3,
    leftMm: 5,
    topMm: 2,
    pitchXMm: 25,
    pitchYMm: 12,
  };
  const pages = [numbered(1), { ...numbered(2), copies: 2 }];
  const pdf = opened(await exported(pages, { format: "pdf", settings: SETTINGS, sheet: grid, firstCell: 4 }));
  const sheets = pdf.rasterize(203.2).map((path) => fromPng(readFileSync(path)));
  const cell = (sheet, column, row) => {
    const stride = Math.ceil(sheet.width / 8);
    const at = (y) => (16 + row * 96 + y) * stride + 5 + column * 25;
    const bits = Buffer.concat(Array.from({ length: 80 }, (_, y) => sheet.bits.subarray(at(y), at(y) + 20)));
    return dots({ width: 160, height: 80, bits });
  };
  const empty = dots({ width: 160, height: 80, bits: new Uint8Array(1600) });
  expect(sheets).toHaveLength(2);
  expect([cell(sheets[0], 1, 1), cell(sheets[1], 1, 0)]).toEqual([empty, empty]);
  expect([cell(sheets[0], 0, 2), cell(sheets[0], 1, 2), cell(sheets[1], 0, 0)]).toEqual(
    [1, 2, 2].map((index) => dots(numbered(index))),
  );
  const options = { format: "pdf", settings: SETTINGS, sheet: grid };
  await expect(exported(pages, { ...options, sheet: { ...grid, pitchXMm: 19 } })).rejects.toThrow("overlap");
  await expect(exported(pages, { ...options, sheet: { ...grid, rows: 4 } })).rejects.toThrow("run off");
  await expect(exported(pages, { ...options, firstCell: 6 })).rejects.toThrow("6 cells");
});

test("every preset and fitted sheet holds labels of its own size", async () => {
  expect(fitSheet("A4", { widthMm: 50, heightMm: 30 })).toMatchObject({ columns: 3, rows: 9 });
  expect(fitSheet("Letter", { widthMm: 265, heightMm: 30 })).toBeNull();
  for (const sheet of [...SHEET_PRESETS, fitSheet("Letter", { widthMm: 50, heightMm: 30 })]) {
    const [width, height] = [sheet.labelWidthMm, sheet.labelHeightMm].map((mm) => Math.round(mm * 8));
    const label = {
      width,
      height,
      bits: new Uint8Array(Math.ceil(width / 8) * height),
      copies: sheet.columns * sheet.rows,
    };
    const settings = { widthMm: sheet.labelWidthMm, heightMm: sheet.labelHeightMm, dpi: 203 };
    expect(opened(await exported([label], { format: "pdf", settings, sheet })).pages).toBe(1);
  }
});

test("each sheet that the page offers takes the label, in the middle of its cell", async () => {
  const settings = { widthMm: 50, heightMm: 30, dpi: 203 };
  const sheets = sheetsFor(settings, false);
  for (const sheet of sheets.values()) await exported([numbered(1, 400, 240)], { format: "pdf", settings, sheet });
  const name = "A4 · 3 × 8 · 70 × 37 mm";
  expect(sheets.get(name)).toMatchObject({ leftMm: 10, topMm: 4 });
  expect(sheetsFor(settings, true).get(name)).toMatchObject({ leftMm: 10, topMm: 0.5 });
});

test("the file printer saves each label once, also across a crash", async () => {
  const { plugin, client } = await setUp();
  const request = jobFor(FILE_PRINTER_ID, 12);
  await client.openJob(request);
  await client.sendLabels(request.id, 0, labels(0, 5));
  await plugin.until(request.id, (job) => job.confirmed === 5);
  await expect(client.jobPdf(request.id)).rejects.toMatchObject({ code: "wrong-state" });
  await plugin.kill();
  const dir = join(plugin.dataDir, "jobs");
  appendFileSync(
    join(
      dir,
      readdirSync(dir).find((name) => name.endsWith(".labels")),
    ),
    "half a label",
  );
  await plugin.restart();
  const job = await feedJob(client, request, numberedFrom);
  const bytes = Buffer.from(await (await client.jobPdf(request.id)).arrayBuffer());
  expect(job).toMatchObject({ status: "done", file: { bytes: bytes.length } });
  expect(opened(bytes).images().map(dots)).toEqual(labels(0, 12).map(dots));
});

test("a cancelled job keeps the labels that the file printer had saved", async () => {
  const { plugin, client } = await setUp();
  const request = jobFor(FILE_PRINTER_ID, 12, { first: 4 });
  await client.openJob(request);
  await client.sendLabels(request.id, 4, [{ ...numbered(4), copies: 3 }]);
  await plugin.until(request.id, (job) => job.confirmed === 7);
  await client.cancel(request.id);
  const { file } = await plugin.until(request.id, (job) => job.status === "cancelled");
  expect(opened(readFileSync(file.path)).pages).toBe(3);
});

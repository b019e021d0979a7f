import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBarcodes } from "zxing-wasm/reader";
import * as engine from "../../web/common/labels/node.ts";
import { packPages } from "../../web/common/labels/packing.ts";
import { defaultBindings, matchColumn, rowMaker } from "../../web/common/printing/bindings.ts";
import { LABEL_FIELDS } from "../../web/common/printing/fields.ts";
import { fileOf } from "../../web/common/printing/file.ts";
import { rowKeeper } from "../../web/common/printing/kept.ts";
import { Labels } from "../../web/common/printing/labels.ts";
import { countLabels, portionsOf, toRuns } from "../../web/common/printing/plan.ts";
import { checkRows, isTooWide, joinChecks, runsOf, withOverruledRows } from "../../web/common/printing/preflight.ts";
import { withCurrentOffset } from "../../web/common/printing/printer-offset.ts";
import { codeReader, hasUnknownCodes } from "../../web/common/printing/read-codes.ts";
import { labelsOf } from "../../web/common/printing/stream.ts";
import { bound, jobRequest, wdfx } from "../support/print-jobs.ts";
import { scan } from "../support/scan.ts";

const CONTEXT = { companyName: "青禾", publicAddress: "", language: "zh" };

/** Without `assets`, the rows are the template's own. */
function open(templateContent, assets, printWidth) {
  const bindings = { c: "field:code", n: "field:quantity" };
  const rows = assets?.map((asset, at) => ({ id: at + 1, quantity: 1, ...asset }));
  const batch = rows ? { id: 1, count: rows.length, ...CONTEXT } : null;
  const { rendering } = jobRequest(batch, { bindings });
  return Labels.open(
    engine,
    { templateContent, batch, rendering: { ...rendering, printWidth } },
    { part: async () => rows },
  );
}

async function onPaper(labels, runs, from = 0) {
  const paper = [];
  for await (const label of labelsOf(labels, runs, from, countLabels(runs)))
    paper.push(...Array(label.copies ?? 1).fill(label));
  return paper;
}

describe("matching columns to assets", () => {
  test.each([
    ["一级部门", "topDepartment"],
    ["公司名称", "company"],
    ["使用单位", "department"],
    ["单位", "unit"],
    ["名称", "name"],
    ["购买价格（元）", "price"],
    ["资产编号：", "code"],
    ["ｅｐｃ", "epc"],
    ["Asset Tag", "code"],
    ["purchase_date", "boughtOn"],
    ["assetName", "name"],
    ["资产链接", "link"],
  ])("%s is the field %s", (column, key) => {
    expect(matchColumn(column)).toEqual({ source: `field:${key}`, quality: "exact" });
  });

  test("each field's own names match it, and no keyword belongs to two", () => {
    for (const [key, { name, keywords }] of Object.entries(LABEL_FIELDS)) {
      for (const word of [name.zh, name.en, ...`${keywords.zh} ${keywords.en}`.split(" ")].filter(Boolean)) {
        expect([word, matchColumn(word)]).toEqual([word, { source: `field:${key}`, quality: "exact" }]);
      }
    }
  });

  test("a serial number is printed from its field, or else from a parameter that has not been moved there", () => {
    const bindings = defaultBindings(["Serial Number"]);
    const printed = (asset) => rowMaker(bindings, {})(rowKeeper(bindings)(asset))["Serial Number"];
    expect(printed({ serial: "F1", attributeValues: '{"SN":"P1"}' })).toBe("F1");
    expect(printed({ serial: "", attributeValues: '{"颜色":"银","SN":"P1"}' })).toBe("P1");
  });

  test("a part of a name is a guess, and a part of a word is nothing", () => {
    expect(matchColumn("内部编号")).toEqual({ source: "field:code", quality: "partial" });
    expect(matchColumn("Machine Number")).toEqual({ source: "field:code", quality: "partial" });
    expect(matchColumn("所在一级部门")).toEqual({ source: "field:topDepartment", quality: "partial" });
    expect(matchColumn("购买价格（万元）")).toEqual({ source: "field:price", quality: "partial" });
    expect(matchColumn("编号(一级部门)")).toEqual({ source: "field:code", quality: "partial" });
    for (const column of ["community", "颜色", "", "constructor"]) expect(matchColumn(column).quality).toBe("none");
  });

  test("a parameter comes first; an asset without it shows the field of that name, but never a guess", () => {
    const row = rowMaker(defaultBindings(["备注", "出厂编号", "资产链接"], ["备注", "出厂编号"]), {
      ...CONTEXT,
      publicAddress: "http://a",
    });
    const asset = { assetCoding: "A/1", remark: "旧" };
    expect(row({ ...asset, attributeValues: '{"备注":"新","出厂编号":"S9"}' })).toMatchObject({
      备注: "新",
      出厂编号: "S9",
    });
    expect(row({ ...asset, attributeValues: "{}" })).toEqual({
      备注: "旧",
      出厂编号: "",
      资产链接: "http://a/a/A%2F1",
    });
  });
});

test("any range of a job's labels belongs to the right rows", () => {
  const counts = fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: 20 });
  fc.assert(
    fc.property(counts, fc.nat(40), fc.nat(40), (labels, from, to) => {
      const all = labels.flatMap((count, row) => Array.from({ length: count }, (_, copy) => [row, copy]));
      const portions = [...portionsOf(toRuns(labels), from, to)];
      expect(
        portions.flatMap(({ row, skip, count }) => Array.from({ length: count }, (_, at) => [row, skip + at])),
      ).toEqual(all.slice(from, to));
      for (const { row, skip, count, completes } of portions) expect(completes).toBe(skip + count === labels[row]);
    }),
    { seed: 7, numRuns: 300 },
  );
});

describe("a batch on paper", () => {
  test("a row that cannot be drawn is found, left out, and never sent", async () => {
    const labels = await open(
      wdfx(bound("Barcode", "c", 5)),
      ["A", "资产", "C", "台"].map((assetCoding) => ({ assetCoding, quantity: 2 })),
    );
    const check = joinChecks([await checkRows(labels, 2, 4), await checkRows(labels, 0, 2)]);
    expect([...check.problems.values()]).toMatchObject([{ example: { code: "codeContent" }, rows: [1, 3] }]);
    const paper = await onPaper(labels, runsOf(check, { each: 1, byQuantity: true }));
    expect((await Promise.all(paper.map((label) => scan(label)))).join()).toBe("A,A,C,C");
    expect(countLabels(runsOf(check, { each: 3, byQuantity: false, without: new Set([1]) }))).toBe(3);
    await expect(onPaper(labels, [[4, 1]])).rejects.toThrow("Row 2 has an error");
  });

  test("an error of text stops the print itself, unless the job says that its row was overruled", async () => {
    const template = wdfx(bound("Text", "n", 5).replace("<width>44", "<autoReturn>0</autoReturn><width>3"));
    const labels = await open(template, [{ quantity: 1234567 }, { quantity: 1 }, { quantity: 7654321 }]);
    const check = await checkRows(labels, 0, 3);
    const runs = runsOf(withOverruledRows(check, new Set([2])), { each: 1, byQuantity: false });
    expect(runs).toEqual([
      [1, 0],
      [2, 1],
    ]);
    await expect(onPaper(labels, runs)).rejects.toThrow("Row 3 has an error");
    const rendering = { ...labels.set.rendering, overruledRows: [2] };
    const overruled = await Labels.open(engine, { ...labels.set, rendering }, labels.loaders);
    expect(await onPaper(overruled, runs)).toHaveLength(2);
    await expect(onPaper(overruled, [[3, 1]])).rejects.toThrow("Row 1 has an error");
  });

  test("a reprint is checked against the offset that its printer has now", async () => {
    const labels = await open(wdfx(bound("Barcode", "c", 5)), [{ assetCoding: "ZC2026-0001" }]);
    const job = {
      via: "plugin",
      printerId: "p",
      reprintOf: 1,
      confirmed: 0,
      plan: { rendering: labels.set.rendering },
    };
    const printers = async () => [{ id: "p", profile: { offsetXMm: 15, offsetYMm: 0 } }];
    const { rendering } = (await withCurrentOffset(job, { printers })).plan;
    const shifted = await Labels.open(engine, { ...labels.set, rendering }, labels.loaders);
    await expect(onPaper(shifted, [[1, 1]])).rejects.toThrow("The printer's offset");
  });

  test("ink beyond the print head is found before the job, row by row", async () => {
    const assets = ["A", "ZC2026-00000001", "B"].map((assetCoding) => ({ assetCoding }));
    const text = bound("Text", "c", 5, "<horAlignment>1</horAlignment><fontHeight>4</fontHeight>");
    const template = wdfx(`${text}<Line x="1" y="20" width="48"/>`);
    const check = async (head) => checkRows(await open(template, assets, head), 0, 3);
    expect([...(await check(20)).problems.values()]).toMatchObject([
      { example: { code: "offLabel", reason: "printer", severity: "warning" }, rows: [0, 1, 2] },
      { example: { code: "tooWide", severity: "error" }, rows: [0, 2] },
      { example: { code: "offLabel", reason: "printer", severity: "error" }, rows: [1] },
    ]);
    expect([isTooWide(await check(20)), isTooWide(await check(48))]).toEqual([true, false]);
  });

  test("a mirror print with a copies column resumes at any label", async () => {
    const properties =
      "<mirrorMode>1</mirrorMode><mirrorPrint>yes</mirrorPrint><printCopyBindName>n</printCopyBindName>";
    const template = wdfx(bound("Barcode", "c", 2, "<mirrorMode>1</mirrorMode>"), properties);
    const labels = await open(template, [{ assetCoding: "A", quantity: 2 }, { assetCoding: "B" }]);
    const runs = runsOf(await checkRows(labels, 0, 2), { each: 1, byQuantity: false });
    const dots = (paper) => paper.map(({ bits }) => Buffer.from(bits).toString("base64"));
    const whole = dots(await onPaper(labels, runs));
    expect(whole).toEqual(dots([...engine.printsOf(await labels.page(0)), ...engine.printsOf(await labels.page(1))]));
    expect([whole.length, new Set(whole).size]).toEqual([6, 4]);
    for (let from = 1; from < 6; from++) expect(dots(await onPaper(labels, runs, from))).toEqual(whole.slice(from));
  });

  test("a range of a template's own serial numbers keeps its numbers", async () => {
    const serial =
      "<Barcode><x>3</x><y>5</y><width>44</width><height>10</height><content>S008</content><contentType>1</contentType><degreeOffset>1</degreeOffset></Barcode>";
    const labels = await open(wdfx(serial));
    const paper = await onPaper(labels, runsOf(await checkRows(labels, 1, 4), { each: 1, byQuantity: false }));
    expect((await Promise.all(paper.map((label) => scan(label)))).join()).toBe("S009,S010,S011");
  });

  test("serial numbers that would run out within a batch stop it before it starts", async () => {
    const labels = await open(wdfx('<Text content="N999999998" contentType="1" degreeLength="9"/>'), [{}, {}, {}]);
    expect((await checkRows(labels, 0, 2)).rows).toHaveLength(2);
    await expect(checkRows(labels, 0, 3)).rejects.toMatchObject({ code: "serialRange" });
  });

  test("a code in a table's cell is read back too", async () => {
    const table = (type) =>
      wdfx(`<Table x="1" y="1" width="48" height="28" rows="2" cols="1"><Cells><Text content="Tag"/>
        <Barcode type="${type}" content="12345678"/></Cells></Table>`);
    const labels = await open(table(28));
    const read = codeReader(labels, await engine.openDesigner(), readBarcodes);
    const page = await labels.page(0);
    expect(await read(page)).toEqual([]);
    for (let y = 0; y < page.height; y++) page.bits.fill(255, y * 50 + 22, y * 50 + 27);
    expect(await read(page)).toMatchObject([{ code: "unreadable", element: 0, cell: 1 }]);
    const isUnknown = async (type) => hasUnknownCodes((await engine.parseLabel(table(type))).elements);
    expect([await isUnknown(28), await isUnknown(32)]).toEqual([false, true]);
  });

  test.each([
    [28, "zc-01"],
    [24, "ZC-01"],
    [30, "zc-01"],
    [27, "ZC-01"],
    [22, "690123456789"],
    [23, "1234567"],
    [20, "01234567890"],
    [21, "0123456"],
    [25, "1234567"],
    [31, "1234567890123"],
    [26, "12345"],
    [29, "9787111213826"],
    [35, "(01)06901234567892"],
  ])("barcode type %i reads back, and a spoilt one does not", async (type, assetCoding) => {
    const labels = await open(wdfx(bound("Barcode", "c", 5, `<type>${type}</type>`)), [{ assetCoding }]);
    const read = codeReader(labels, await engine.openDesigner(), readBarcodes);
    const page = await labels.page(0);
    expect([page.failed, await read(page)]).toEqual([false, []]);
    for (let y = 0; y < page.height; y++) page.bits.fill(255, y * 50 + 22, y * 50 + 27);
    expect(await read(page)).toMatchObject([{ code: "unreadable", element: 0 }]);
  });
});

test("a file from threads that answer out of turn has the job's labels, in order", async () => {
  const labels = await open(wdfx('<Text content="N-1" contentType="1"/>'));
  const options = { format: "zpl", settings: engine.labelSettings(labels.label) };
  const bytes = async (pieces) => {
    const all = [];
    for await (const piece of pieces) all.push(piece);
    return Buffer.concat(all);
  };
  const runs = fc.array(fc.tuple(fc.constantFrom(1, 2, 199, 401), fc.nat(3)), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(
    runs,
    fc.array(fc.nat(20), { minLength: 1, maxLength: 4 }),
    async (runs, delays) => {
      const lanes = delays.map((delay) => async ([from, to]) => {
        await new Promise((resolve) => setTimeout(resolve, delay));
        return packPages(labels.pages(from, to), options);
      });
      let counted = 0;
      const shared = await bytes(fileOf(lanes, runs, options, (count) => (counted += count)));
      const alone = await bytes(engine.exportPages(labelsOf(labels, runs, 0, countLabels(runs)), options));
      expect([Buffer.compare(shared, alone), counted]).toEqual([0, countLabels(runs)]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

describe("the currency on a label", () => {
  const fixed = (text) => `<Text><x>3</x><y>20</y><width>44</width><height>5</height><content>${text}</content></Text>`;
  async function priceOn(elements, currency, buyPrice = 1200) {
    const batch = { id: 1, count: 1, ...CONTEXT, currency };
    const bindings = { 价格: "field:price", "价格（元）": "field:price", c: "field:code" };
    const set = { templateContent: wdfx(elements), batch, rendering: jobRequest(batch, { bindings }).rendering };
    const labels = await Labels.open(engine, set, { part: async () => [{ id: 1, assetCoding: "A", buyPrice }] });
    const row = await labels.row(0);
    const { warnings } = await labels.page(0);
    labels.close();
    expect(warnings.filter(({ severity }) => severity === "error")).toEqual([]);
    return row[labels.label.columns.find((column) => column !== "c")];
  }

  test.each([
    ["¥1200.00", "CNY", bound("Text", "价格", 2)],
    ["¥1200.00", "CNY", bound("Text", "价格（元）", 2) + fixed("三单元") + bound("Qrcode", "c", 14)],
    ["€1200.00", "EUR", bound("Text", "价格", 2)],
    ["£1200.00", "GBP", bound("Text", "价格", 2)],
    ["CHF 1200.00", "CHF", bound("Text", "Price: [价格]", 2)],
    ["1200.00", "CNY", bound("Text", "￥[价格]", 2)],
    ["1200.00", "CNY", bound("Text", "[价格]元", 2)],
    ["1200.00", "CNY", bound("Text", "价格", 2) + fixed("原值（元）")],
    ["1200.00", "CHF", bound("Text", "价格", 2) + fixed("CHF")],
    ["1200.00", "CNY", bound("Barcode", "价格", 2)],
    ["1200.00", "CNY", bound("Text", "价格", 2) + bound("Qrcode", "[c];[价格]", 14)],
    ["1200.00", "CNY", bound("Text", "价格", 2, "<contentId>p1</contentId>") + bound("Qrcode", "[id=p1]", 14)],
    // A batch of an older release.
    ["1200.00", undefined, bound("Text", "价格", 2)],
  ])("%s in %s (%#)", async (expected, currency, elements) => {
    expect(await priceOn(elements, currency)).toBe(expected);
  });

  test("an asset with no price gets no sign", async () => {
    expect(await priceOn(bound("Text", "价格", 2), "CNY", null)).toBe("");
  });
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { describeWarning, inspectFont, openDesigner, openLabel, parseLabel } from "../../web/common/labels/node.ts";
import { hostOptions } from "../../web/common/printing/labels.ts";
import { documents } from "./arbitrary.ts";
import { collect, dotAt, faults, isBlank, reference, sameDots, template } from "./support.ts";

const asset = (number) => ({
  资产编码: `ZC2026-${String(number).padStart(7, "0")}`,
  资产名称: `笔记本电脑 WM-${number}`,
  所属部门: "研发一部",
  使用人: "赵安宁",
  存放地点: "3号楼12层08室",
});
const render = async (elements, properties = "", options = {}) =>
  (await openLabel(template(elements, properties), options)).renderPage(options.row);

describe("the reference label", () => {
  test.each([
    [203, 400, 240],
    [300, 591, 354],
    [600, 1181, 709],
  ])("at %i dpi is %i by %i, with no warning", async (dpi, width, height) => {
    const label = await openLabel(reference, { dpi });
    const page = await label.renderPage(asset(1));
    expect(label).toMatchObject({ width, height, widthMm: 50, heightMm: 30 });
    expect(page).toMatchObject({ width, height, warnings: [], failed: false });
    expect(page.bits).toHaveLength(Math.ceil(width / 8) * height);
  });

  test("a batch gives each row the dots that it has alone, in pages that stay as they are", async () => {
    const rows = Array.from({ length: 200 }, (_, at) => asset(at));
    const pages = await collect((await openLabel(reference)).render(rows));
    expect(pages.map(({ index }) => index)).toEqual([...rows.keys()]);
    for (const at of [0, 1, 63, 127, 199]) {
      expect(sameDots(pages[at], await (await openLabel(reference)).renderPage(rows[at]))).toBe(true);
    }
    expect(new Set(pages.map(({ bits }) => Buffer.from(bits).toString("base64"))).size).toBe(200);
  });

  test("rows are read as they are needed, also from one reused object, and a job can be stopped", async () => {
    const row = {};
    const stop = new AbortController();
    let read = 0;
    function* endless() {
      for (;;) yield Object.assign(row, asset(++read));
    }
    const label = await openLabel(reference);
    const pages = label.render(endless(), { signal: stop.signal });
    await pages.next();
    expect(read).toBe(1);
    expect(sameDots((await pages.next()).value, await label.renderPage(asset(2)))).toBe(true);
    stop.abort();
    await expect(pages.next()).rejects.toMatchObject({ name: "AbortError" });
    label.close();
    await expect(label.renderPage(row)).rejects.toMatchObject({ code: "closed" });
  });
});

test("the fixed layer changes no dot: bound elements print as if their values were typed", async () => {
  const row = { 编码: "12345678" };
  const typed = (element) => {
    const content = element.dataColumnName?.replace(/^编码$|\[编码\]/, row.编码);
    if (element.kind === "table") return { ...element, cells: element.cells.map(typed) };
    return element.contentType === "column" ? { ...element, contentType: "typed", content } : element;
  };
  const property = fc.asyncProperty(await documents(), async (document) => {
    const options = { now: "2026-03-01" };
    const label = await openLabel(document, options);
    await label.renderPage({ 编码: "the page before" });
    const fixed = await openLabel({ ...document, elements: document.elements.map(typed) }, options);
    expect(sameDots(await label.renderPage(row), await fixed.renderPage(row))).toBe(true);
  });
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

describe("preflight", () => {
  const qr = (properties = "") => `<Qrcode x="10" y="10" width="8" height="8" content="A" ${properties}/>`;
  const narrow = (name) =>
    `<Text x="1" y="1" width="8" height="3" autoHeight="no" contentType="2" dataColumnName="${name}"/>`;
  const row = { 备注: "一二三四五六七八九十", 资产编码: "ZC2026-0000001" };

  test.each([
    [qr(), []],
    ['<Qrcode x="10" y="10" width="4" height="4" content="A"/>', ["smallModules@0"]],
    ['<Qrcode x="10" y="10" width="2" height="2" content="A"/>', ["codeTooLarge!@0"]],
    ['<Qrcode x="0" y="10" width="8" height="8" content="A"/>', ["quietZone@0"]],
    ['<Qrcode x="36" y="10" width="8" height="8" content="A"/>', ["offLabel!@0"]],
    [`${qr()}<Line x="18.5" y="10" width="0.25" height="8"/>`, ["quietZone@0"]],
    [`${qr()}<Rectangle x="7" y="7" width="14" height="14"/>`, []],
    [`${qr()}<Rectangle x="13" y="13" width="2" height="2" filled="yes"/>`, ["codeCovered!@0"]],
    [qr('antiColor="yes"'), ["quietZone!@0"]],
    [qr('antiColor="yes" zoneSize="4"'), ["codeInverted@0"]],
    [qr('drawColorHex="ffffff"'), ["codeCovered!@0"]],
    ['<Barcode x="5" y="5" content="资产"/>', ["codeContent!@0"]],
    ['<Barcode x="5" y="5" type="22" content="6901234567890"/>', ["codeContent!@0"]],
    ['<Barcode x="5" y="5" contentType="2" dataColumnName="A[none]"/>', ["unmatchedColumn!@0"]],
    ['<Barcode x="5" y="5" content="资产" printing="no"/>', []],
    ['<Text x="38" y="1" content="Desk"/>', ["offLabel@0"]],
    ['<Table rows="1" cols="1"><Cells><Text/><Text content="A"/></Cells></Table>', ["badProperty@0"]],
    ["<Table><Cells><Table/></Cells></Table>", ["badProperty@0.0"]],
    [narrow("备注"), ["textCut@0"]],
    [narrow("资产编码"), ["textCut!@0"]],
    ['<Image content="png*****AAAA"/><Image content="https://pictures.example/a.png"/>', ["picture@0", "picture@1"]],
  ])("%s", async (elements, expected) => {
    const page = await render(elements, "", { row });
    expect(faults(page)).toEqual(expected);
    expect(page.failed).toBe(expected.some((fault) => fault.includes("!")));
    for (const warning of page.warnings) expect(describeWarning(warning, "zh")).toMatch(/^[^{]*\p{Script=Han}[^{]*$/u);
  });

  test("a code that cannot hold its content leaves no dots", async () => {
    expect(isBlank(await render('<Barcode x="5" y="5" type="24" content="a_b"/>'))).toBe(true);
  });

  test("offsets and margins count", async () => {
    expect(faults(await render('<Line x="1" y="1"/>', 'printHorOffset="-2"'))).toEqual(["offLabel@0"]);
    expect((await render('<Line x="1" y="1"/>', 'margin="2"')).warnings).toMatchObject([{ reason: "margin" }]);
  });

  test("a batch's findings are by element and row, errors first", async () => {
    const rows = Array.from({ length: 100 }, (_, at) => asset(at));
    rows[3].使用人 = rows[70].使用人 = "王\u{20BB7}";
    rows[0].存放地点 = "东区实验楼".repeat(9);
    rows[99].资产编码 = "资产";
    const onProgress = vi.fn();
    expect(await (await openLabel(reference)).preflight(rows, { onProgress })).toMatchObject({
      pages: 100,
      prints: 100,
      failed: 3,
      findings: [
        { warning: { code: "missingGlyph", detail: "\u{20BB7}", element: 1, cell: 5 }, pages: [3, 70] },
        { warning: { code: "codeContent", reason: "character", detail: "资", element: 3 }, pages: [99] },
        { warning: { code: "textCut", severity: "warning", field: "存放地点" }, pages: [0] },
      ],
    });
    expect(onProgress).toHaveBeenLastCalledWith(100);
  });
});

describe("the page", () => {
  test("autoRotation turns a label that is wider than the head", async () => {
    const size = 'labelWidth="80" labelHeight="20" autoRotation="yes"';
    expect(await render("", size, { printWidth: 48 })).toMatchObject({ width: 160, height: 640 });
    expect(await render("", size, { printWidth: 104 })).toMatchObject({ width: 640, height: 160 });
  });

  test("the padding bits of a row stay clear", async () => {
    const page = await render('<Text x="8" content="WWWW"/>', 'labelWidth="10.125" antiColor="yes" horFlip="yes"');
    expect([page.width, dotAt(page, 80, 100)]).toEqual([81, 1]);
    expect(page.bits.filter((byte, at) => at % 11 === 10 && byte & 0x7f)).toHaveLength(0);
  });

  test.each([
    ['labelWidth="266"', {}, "tooLarge"],
    ['labelHeight="1e9"', {}, "tooLarge"],
    ['labelWidth="265" labelHeight="1200"', { dpi: 1200 }, "tooLarge"],
    ["", { dpi: 10 }, "badOption"],
    ["", { dpi: Number.NaN }, "badOption"],
  ])("%s %o is refused", async (properties, options, code) => {
    await expect(render("", properties, options)).rejects.toMatchObject({ code });
  });

  test.each([
    '<Text fontHeight="1e9" content="一二三四五六七八九十一二三四五六七八九十"/>',
    '<Ellipse width="1e9" height="1e9"/>',
    '<Image width="1e5" height="1e5" content="a"/>',
    '<Line x="-1e9" y1="0" y2="0" x1="-1e9" x2="1e9" lineWidth="1e9" type="1"/>',
  ])("what would take too long is left out, with an error: %s", async (element) => {
    expect(faults(await render(element))).toContain("tooComplex!@0");
  });
});

describe("what the host supplies", () => {
  const mono = readFileSync(new URL("../../web/common/generated/fonts/mono.ttf", import.meta.url));

  test("a font is loaded once, and only when a label uses it", async () => {
    const data = vi.fn(async () => mono);
    const fonts = [{ family: "Company", data }];
    await render('<Text content="Desk"/>', "", { fonts });
    expect(data).not.toHaveBeenCalled();
    const own = await render('<Text x="1" y="1" fontName="company" content="Desk 桌"/>', "", { fonts });
    await render('<Text fontName="Company" content="Chair"/>', "", { fonts });
    expect(data).toHaveBeenCalledOnce();
    expect(own.warnings).toEqual([]);
    expect(sameDots(own, await render('<Text x="1" y="1" fontName="JetBrains Mono" content="Desk 桌"/>'))).toBe(true);
  });

  test("a font that fails to load stops the job, and is tried again", async () => {
    const data = vi.fn().mockRejectedValueOnce(new Error("offline")).mockResolvedValue(mono);
    const label = await openLabel(template('<Text fontName="F" content="A"/>'), { fonts: [{ family: "F", data }] });
    await expect(label.renderPage()).rejects.toMatchObject({ code: "loadFailed", detail: "F" });
    expect(isBlank(await label.renderPage())).toBe(false);
  });

  test("font files are checked", async () => {
    expect(await inspectFont(mono)).toEqual({ family: "JetBrains Mono", bold: false, italic: false, weight: 400 });
    for (const file of [Buffer.from("wOF2...."), Buffer.from("hello"), mono.subarray(0, 2000)]) {
      await expect(inspectFont(file)).rejects.toMatchObject({ code: "badFont" });
    }
  });

  test("pictures named by rows are asked for once each", async () => {
    const png = readFileSync(new URL("../fixtures/golden/shapes.png", import.meta.url));
    const loadImage = vi.fn(async (name) => (name === "a.png" ? png : undefined));
    const label = await openLabel(template('<Image contentType="2" dataColumnName="photo"/>'), { loadImage });
    const pages = await collect(label.render(["a.png", "b.png", "", "a.png"].map((photo) => ({ photo }))));
    expect(pages.map(isBlank)).toEqual([false, true, true, false]);
    expect(pages.flatMap(({ warnings }) => warnings)).toMatchObject([{ reason: "missing", detail: "b.png" }]);
    expect(loadImage.mock.calls).toEqual([["a.png"], ["b.png"]]);
  });

  test("an asset's picture that fails to load stops the job, and is tried again", async () => {
    const png = readFileSync(new URL("../fixtures/golden/shapes.png", import.meta.url));
    const picture = vi.fn().mockRejectedValueOnce(new Error("offline")).mockResolvedValue(png);
    const label = await openLabel(template('<Image content="a.png"/>'), hostOptions([], { picture }));
    await expect(label.renderPage()).rejects.toMatchObject({ code: "loadFailed", detail: "a.png" });
    expect(isBlank(await label.renderPage())).toBe(false);
  });
});

describe("the designer's layout", () => {
  const draw = async (xml, options = {}) => (await openDesigner()).draw(await parseLabel(xml), options);

  test("its dots are the print's, and its warnings too", async () => {
    const designer = await openDesigner();
    const property = fc.asyncProperty(await documents(), async (random) => {
      const document = { ...random, printOrientation: 0, printHorOffset: 0, horFlip: false };
      const now = "2026-03-01";
      const page = await (await openLabel(document, { now })).renderPage();
      const { picture, warnings } = await designer.draw(document, { now, view: "dots", highlight: false });
      const differs = (value, at) =>
        at % 4 === 0 && dotAt(page, (at / 4) % page.width, Math.floor(at / 4 / page.width)) !== Number(value === 0);
      expect([picture.width, picture.height, picture.rgba.some(differs)]).toEqual([page.width, page.height, false]);
      expect(warnings).toEqual(page.warnings);
      expect((await designer.draw(document, { pixelsPerMm: 5 })).elements).toHaveLength(document.elements.length);
    });
    await fc.assert(property, { seed: 3, numRuns: 50 });
  });

  test("text with autoHeight takes the vendor's height, growing from its first line", async () => {
    const text = (box) => `<Text ${box} fontHeight="2" content="一&#10;二"/>`;
    const { elements } = await draw(
      template(text('x="1" y="1" width="9" height="1"') + text('x="20" y="1" width="9" height="8" orientation="90"')),
    );
    expect(elements.map(({ box }) => box)).toEqual([
      { x: 1, y: 1, width: 9, height: 4.688 },
      { x: 24.312, y: 1, width: 4.688, height: 8 },
    ]);
  });

  test("cells of a turned table with a merge", async () => {
    const table = `<Table x="2" y="2" width="11.5" height="21.5" orientation="90" rows="2" cols="2" rowHeight="4,6"
      colWidth="5,15" group="1,1,1,2"><Cells><Text content="A"/></Cells></Table>`;
    const [{ cells, colWidths, rowHeights }] = (await draw(template(table))).elements;
    expect([rowHeights, colWidths]).toEqual([
      [4, 6],
      [5, 15],
    ]);
    expect(cells).toMatchObject([
      { index: 0, colSpan: 2, text: "A", box: { x: 9, y: 2.5, width: 4, height: 20.5 } },
      { index: 2, row: 1, col: 0, box: { x: 2.5, y: 2.5, width: 6, height: 5 } },
      { index: 3, row: 1, col: 1, box: { x: 2.5, y: 8, width: 6, height: 15 } },
    ]);
  });

  test("minimum sizes", async () => {
    const all =
      '<Line/><Rectangle lineWidth="1"/><ArcText/><Text/><Qrcode content="A" zoneSize="2"/><Barcode content="12"/>';
    const { elements } = await draw(template(all));
    expect(elements.map(({ minWidth }) => minWidth)).toEqual([0.25, 2, 5, 0.5, 25 / 8, (46 + 20) / 8]);
  });

  test("a flag's tail and fold, on a clear ground", async () => {
    const { flag, picture } = await draw(template("", 'isFlagLabel="yes" tailDirection="2" tailLength="25"'));
    expect(flag).toEqual({
      tail: { x: -25, y: 4.5, width: 25, height: 6 },
      midline: { x: 0, y: 15, width: 40, height: 0 },
    });
    expect(picture.rgba[3]).toBe(0);
  });

  test("a long picture, which is sent only once, still follows the document", async () => {
    const designer = await openDesigner();
    const seen = [];
    for (const name of ["shapes", "color-elements", "shapes"]) {
      const png = readFileSync(new URL(`../fixtures/golden/${name}.png`, import.meta.url), "base64");
      const document = await parseLabel(template(`<Logo content="png*****${png}"/>`));
      const { picture, warnings } = await designer.draw(document);
      expect([png.length > 2000, warnings]).toEqual([true, []]);
      seen.push(Buffer.from(picture.rgba).toString("base64"));
    }
    expect([seen[0] === seen[1], seen[0] === seen[2]]).toEqual([false, true]);
  });
});

test.each([5, 6, 7, 8, 9])("the serif face keeps its hairlines at %d pt", async (points) => {
  const text = `<Text x="1" y="1" width="9" fontName="宋体" fontHeight="${(points * 25.4) / 72}" content="目"/>`;
  const page = await (await openLabel(template(text))).renderPage();
  const x = 8 + Math.floor((points * 25.4 * 4) / 72);
  const column = Array.from({ length: page.height }, (_, y) => dotAt(page, x, y)).join("");
  expect(column.match(/1+/g)).toHaveLength(4);
});

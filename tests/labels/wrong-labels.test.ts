// A label that would mislead its reader is an error, and only errors of text can be overruled.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import {
  describeFix,
  describeWarning,
  embedPicture,
  inspectFont,
  openDesigner,
  openLabel,
  parseLabel,
} from "../../web/common/labels/node.ts";
import { scan } from "../support/scan.ts";
import { faults, isBlank, sameDots, template } from "./support.ts";

const render = async (elements, row, options = {}, properties = "") =>
  (await openLabel(template(elements, properties), options)).renderPage(row);
const bound = (pattern, box) =>
  `<Text ${box} height="3" fontHeight="2.5" autoReturn="0" contentType="2" dataColumnName="${pattern}"/>`;
const NARROW = 'x="1" y="1" width="6"';
const AT_THE_EDGE = 'x="34" y="1" width="60"';
const QR = '<Qrcode x="25" y="10" width="11" height="11" content="A"/>';

describe("text", () => {
  test.each([
    ["1280000.00", "!"],
    ["¥1,280,000", "!"],
    ["2025-01-10", "!"],
    ["2025年1月10日", "!"],
    ["10 Jan 2025", "!"],
    ["5CGXYZABCD", "!"],
    ["楼12345678室西侧", "!"],
    ["东区实验楼B座3层302室西侧", "", "!"],
    ["Conference table", ""],
    ["东区实验楼西侧", ""],
  ])("%s, cut by its box or by the edge", async (value, inBox, atEdge = inBox) => {
    expect(faults(await render(bound("值", NARROW), { 值: value }))).toEqual([`textCut${inBox}@0`]);
    expect(faults(await render(bound("值", AT_THE_EDGE), { 值: value }))).toEqual([`offLabel${atEdge}@0`]);
  });

  test("a number in a pattern counts, and words after it do not", async () => {
    const row = { 价格: "12", 备注: "一二三四五六七八" };
    expect(faults(await render(bound("[备注][价格]", NARROW), row))).toEqual(["textCut!@0"]);
    expect(faults(await render(bound("[价格][备注]", NARROW), row))).toEqual(["textCut@0"]);
    expect(faults(await render(`<Date ${NARROW} height="2" autoHeight="no"/>`))).toEqual(["textCut!@0"]);
  });

  test.each([
    ["6.37702E+15", true],
    [" 8,61234e+14", true],
    ["1E+12", true],
    ["1.5E+03", false],
    ["A1E+12", false],
  ])("a spreadsheet's %s", async (value, isLost) => {
    const code = '<Qrcode x="25" y="10" width="11" height="11" contentType="2" dataColumnName="x/[值]"/>';
    const { warnings } = await render(bound("No. [值]", 'x="1" y="1" width="38"') + code, { 值: value });
    const lost = (overrulable) => ({ code: "lostDigits", severity: "error", field: "值", overrulable });
    expect(warnings).toMatchObject(isLost ? [lost(true), lost(false)] : []);
  });

  test("text that has grown into another element is reported with the height that a save gives it", async () => {
    const label = (height, y) =>
      `<Text x="1" y="1" width="8" height="${height}" content="一二三四五六七八九"/><Text x="1" y="${y}" content="Desk"/>`;
    for (const height of [3, 8.7]) expect(faults(await render(label(height, 6)))).toEqual(["textOverlaps@0"]);
    expect(faults(await render(label(20, 12)))).toEqual([]);
  });

  test("a finding names its field and its fix, in both languages", async () => {
    const typed = '<Text x="1" y="9" width="9" height="3" autoReturn="0" content="固定资产卡"/>';
    const { warnings } = await render(bound("名称", NARROW) + typed, { 名称: "会议桌" });
    expect(warnings.map((warning) => describeWarning(warning, "en"))).toEqual([
      expect.stringMatching(/^“名称”: The text does not fit, and was shrunk/),
      expect.stringMatching(/^“固定资产卡”: /),
    ]);
    expect(describeWarning(warnings[0], "zh")).toMatch(/^“名称”：文字放不下/);
    expect(describeFix(warnings[0], "en")).toMatch(/^Enlarge its box/);
  });
});

test("errors of text can be overruled page by page, and errors of a code cannot", async () => {
  const barcode = '<Barcode x="2" y="18" width="36" contentType="2" dataColumnName="条"/>';
  const label = await openLabel(template(bound("价格", NARROW) + bound("编码", 'x="1" y="9" width="9"') + barcode));
  const cut = { 价格: "1280000.00", 编码: "A", 条: "A" };
  const rows = [cut, cut, { ...cut, 条: "资" }, { ...cut, 编码: "ZC2026-00000001" }];
  const failed = async (overrule) => {
    const all = [];
    for await (const page of label.render(rows, { overrule })) all.push(page.failed);
    return all;
  };
  expect(await failed([1, 2, 3])).toEqual([true, false, true, true]);
  expect(await failed("all")).toEqual([false, false, true, true]);
  expect(await label.preflight(rows, { overrule: [0] })).toMatchObject({ failed: 3 });
});

test.each([
  [{ printOffset: { x: 15, y: 0 } }, "", ["offLabel!@0"]],
  [{ printOffset: { x: 0, y: -11 } }, "", ["offLabel!@0"]],
  [{ printOffset: { x: -15, y: 2 } }, "", []],
  [{ printOffset: { x: -15, y: 0 } }, 'horFlip="yes"', ["offLabel!@0"]],
  [{ printOffset: { x: 15, y: 0 } }, 'horFlip="yes"', []],
  [{ printWidth: 28 }, "", ["offLabel!@0"]],
  [{ printWidth: 36 }, "", []],
])("the printer's %j %s", async (options, properties, expected) => {
  const page = await render(QR, undefined, options, properties);
  expect(faults(page)).toEqual(expected);
  for (const warning of page.warnings) expect(warning).toMatchObject({ reason: "printer", overrulable: false });
  expect(sameDots(page, await render(QR, undefined, {}, properties))).toBe(true);
});

test("a pale logo is reported, and the threshold that the warning names prints it", async () => {
  const png = new PNG({ width: 2, height: 1 });
  png.data = Buffer.from([255, 230, 0, 255, 173, 216, 230, 255]);
  const logo = (more = "") => `<Logo x="2" y="2" content="${embedPicture(PNG.sync.write(png), "png")}" ${more}/>`;
  const pale = await render(logo());
  expect([isBlank(pale), pale.warnings]).toMatchObject([true, [{ code: "picture", reason: "pale" }]]);
  const solid = await render(logo(`colorMode="2" threshold="${pale.warnings[0].detail}"`));
  expect([isBlank(solid), solid.warnings]).toEqual([false, []]);
});

test("GS1-128 may be typed with spaces", async () => {
  const code = '<Barcode x="2" y="2" width="70" type="35" content=" (01) 09501101530003 (10) AB"/>';
  const page = await render(code, undefined, {}, 'labelWidth="74"');
  expect([page.warnings, await scan(page, { textMode: "HRI" })]).toEqual([[], ["(01)09501101530003(10)AB"]]);
});

describe("fonts", () => {
  const file = (style) =>
    readFileSync(
      new URL(
        `../../node_modules/@expo-google-fonts/jetbrains-mono/${style}/JetBrainsMono_${style}.ttf`,
        import.meta.url,
      ),
    );

  test("a company's font that is gone is reported, whatever its name sounds like", async () => {
    const named = async (name) => faults(await render(`<Text x="1" y="1" fontName="${name}" content="A"/>`));
    for (const name of ["思源黑体", "Acme Sans", "Acme Mono"]) expect(await named(name)).toEqual(["unknownFont@0"]);
    for (const name of ["黑体", "HarmonyOS Sans", "arial"]) expect(await named(name)).toEqual([]);
  });

  test("a family's italic and light fonts are told from its regular one", async () => {
    const family = await Promise.all(
      ["400Regular_Italic", "300Light", "400Regular"]
        .map(file)
        .map(async (data) => ({ ...(await inspectFont(data)), data })),
    );
    expect(family.map(({ italic, weight }) => [italic, weight])).toEqual([
      [true, 400],
      [false, 300],
      [false, 400],
    ]);
    const styled = (style, fonts) =>
      render(`<Text x="1" y="1" fontName="JetBrains Mono" fontStyle="${style}" content="fag"/>`, undefined, { fonts });
    expect(sameDots(await styled(0, family), await styled(0, [family[2]]))).toBe(true);
    expect(sameDots(await styled(2, family), await styled(0, [family[0]]))).toBe(true);
  });

  test("a title that just fits in the vendor's narrower face stays on one line, inside its box", async () => {
    const title = (font, width) =>
      `<Text x="1" y="1" width="${width}" fontName="${font}" fontHeight="3" content="Greenfield Laboratories"/>`;
    const designer = await openDesigner();
    const lines = async (font, width) => {
      const { elements } = await designer.draw(await parseLabel(template(title(font, width))), { view: "none" });
      return Math.round(elements[0].box.height / 3.516);
    };
    let width = 38;
    while ((await lines("黑体", width)) === 1) width -= 0.125;
    expect([await lines("HarmonyOS Sans", width * 0.98), await lines("HarmonyOS Sans", width * 0.95)]).toEqual([1, 2]);
    const clipped = `labelWidth="${1 + width * 0.98 + 0.125}"`;
    expect(faults(await render(title("HarmonyOS Sans", width * 0.98), undefined, {}, clipped))).toEqual([]);
  });
});

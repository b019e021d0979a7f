import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { gestureAt } from "../../../web/app/designer/gestures/index.ts";
import { move, rotate, setBox } from "../../../web/app/designer/model/arrange.ts";
import { copyableItems, fromClipboardText, toClipboardText } from "../../../web/app/designer/model/clipboard.ts";
import { COMMANDS } from "../../../web/app/designer/model/commands.ts";
import { add, NEW_SERIAL, paste } from "../../../web/app/designer/model/create.ts";
import { select } from "../../../web/app/designer/model/document.ts";
import { boxOf, MM_PER_POINT } from "../../../web/app/designer/model/geometry.ts";
import { record, startHistory } from "../../../web/app/designer/model/history.ts";
import { setCellKind, setLabel, setProperties } from "../../../web/app/designer/model/properties.ts";
import { cellAt, countTracks, selectCells } from "../../../web/app/designer/model/table.ts";
import { setText, textOf } from "../../../web/app/designer/model/typing.ts";
import { parseLabel, saveLabel } from "../../../web/common/labels/node.ts";
import { hasSamples, sample } from "../../support/samples.ts";
import { around, blank, defaults, editOf, last, measured } from "./support.ts";

const run = (edit, ...names) => names.reduce((each, name) => COMMANDS[name].run(each, around), edit);
const placed = (edit, kind, x, y, width, height) =>
  setBox(add(edit, kind, around), around.measures, { x, y, width, height });
const cells = (edit, ...[a, b, c = a, d = b]) => selectCells(edit, last(edit), cellAt(a, b), cellAt(c, d));
const contents = (edit) =>
  last(edit)
    .cells.map(({ content }) => content)
    .join();

async function pressAt(edit, [x, y], keys = {}) {
  return gestureAt({
    edit,
    around: await measured(edit),
    point: { x, y },
    snapping: true,
    pixels: (count) => count / 15,
    ...keys,
  });
}
const drag = async (edit, from, [x, y], keys = {}) =>
  (await pressAt(edit, from, keys)).drag({ point: { x, y }, shift: false, ...keys });

describe("a new element", () => {
  test.each([
    [50, 30, 6],
    [20, 60, 2],
    [40, 30, 3],
  ])("text on %i × %i starts at %i mm", (labelWidth, labelHeight, size) => {
    expect(last(add(blank({ labelWidth, labelHeight }), "text", around))).toMatchObject({
      fontHeight: size,
      width: 7 * size,
    });
  });

  test.each([
    ["barcode", { width: 30, height: 10, content: "12345678" }],
    ["qrcode", { x: 15, y: 10, width: 10, height: 10, content: around.link }],
    ["rectangle", { width: 15, height: 5, lineWidth: 0.5 }],
    ["line", { width: 10, height: 0.5 }],
    ["table", { rowHeight: [5, 5, 5], colWidth: [8, 8] }],
    ["arcText", { width: 18, height: 18, fontHeight: 3 }],
    ["date", { dateFormat: "yyyy年MM月dd日", timeFormat: "HH:mm:ss" }],
  ])("%s", (kind, expected) => expect(last(add(blank(), kind, around))).toMatchObject(expected));

  test("is offered the first column that nothing uses, and then the first", () => {
    const bind = (edit) => setProperties(add(edit, "text", around), { contentType: "column" }, around);
    const bound = bind(bind(bind(blank()))).design.elements;
    expect(bound.map((each) => `${each.dataColumn} ${each.dataColumnName}`)).toEqual(["1 编号", "2 名称", "1 编号"]);
  });

  test("keeps its leading zeros as a serial number", () => {
    const lengthOf = (content) => {
      const typed = setProperties(add(blank(), "text", around), { content }, around);
      return last(setProperties(typed, { contentType: "serial" }, around)).degreeLength;
    };
    expect(["A000012", "A012", "A7", "A"].map(lengthOf)).toEqual([0, 3, 3, 3]);
  });

  test.each(["CAB-0008", "CAB-08", "8"])("starts a serial at %s as it was typed", async (typed) => {
    const edit = setText(add(blank(), "text", around, NEW_SERIAL), typed, around);
    expect((await measured(edit)).measures.get(1).layout.text).toBe(typed);
  });

  test("breaks its lines between words, also in a table", () => {
    const texts = [last(add(blank(), "text", around)), ...last(add(blank(), "table", around)).cells];
    expect(new Set(texts.map(({ autoReturn }) => autoReturn))).toEqual(new Set(["word"]));
  });

  test("takes a column with brackets in its name for one column", () => {
    const priced = { ...around, columns: ["编号", "原值[元]", "名称"] };
    const bind = (edit) => setProperties(add(edit, "text", priced), { contentType: "column" }, priced);
    expect(bind(bind(bind(blank()))).design.elements.map((each) => each.dataColumn)).toEqual([1, 2, 3]);
    const edit = bind(bind(blank()));
    const captioned = last(setText(edit, `价格：${textOf(last(edit), priced.columns)}`, priced));
    expect(captioned).toMatchObject({ dataColumnName: "价格：[原值[元]]", dataColumn: 2 });
  });
});

describe("the mouse", () => {
  const boxes = () => select(placed(placed(blank(), "rectangle", 10, 10, 6, 4), "rectangle", 2, 2, 30, 21), []);

  test("selects the smallest element, also under a larger one", async () => {
    expect((await pressAt(boxes(), [12, 12])).pressed.selection.ids).toEqual([1]);
    expect((await pressAt(boxes(), [25, 20])).pressed.selection.ids).toEqual([2]);
  });

  test("snaps to another element and shows the guide, unless Ctrl is held", async () => {
    const snapped = await drag(boxes(), [12, 12], [4.3, 6]);
    expect(snapped.edit.design.elements[0]).toMatchObject({ x: 2, y: 4 });
    expect(snapped.guides).toEqual([{ axis: "x", at: 2 }]);
    expect((await drag(boxes(), [12, 12], [4.3, 6], { mod: true })).edit.design.elements[0].x).toBe(2.3);
  });

  test("drags a copy with Alt", async () => {
    const { elements } = (await drag(boxes(), [12, 12], [27, 19], { alt: true })).edit.design;
    expect(elements.map(({ x, y }) => [x, y])).toEqual([
      [10, 10],
      [2, 2],
      [25, 17],
    ]);
  });

  test("resizes from a top left corner, and stops at the least size", async () => {
    const chosen = select(boxes(), [1]);
    expect((await drag(chosen, [10, 10], [8, 7])).edit.design.elements[0]).toMatchObject({
      x: 8,
      y: 7,
      width: 8,
      height: 7,
    });
    expect((await drag(chosen, [10, 10], [30, 30])).edit.design.elements[0]).toMatchObject({
      x: 15,
      y: 13,
      width: 1,
      height: 1,
    });
  });

  test("cannot make a QR code smaller than its modules and its quiet zone", async () => {
    const edit = setProperties(add(blank(), "qrcode", around), { content: "A", zoneSize: 4 }, around);
    expect(last((await drag(edit, [25, 15], [0, 15])).edit)).toMatchObject({ width: 29 / 8, height: 29 / 8 });
  });

  test.each([0, 90, 180, 270])(
    "drags the rule of a table turned by %i°, which the engine then draws there",
    async (angle) => {
      const edit = rotate(placed(blank(), "table", 10, 5, 17.5, 17), around.measures, angle);
      const firstCell = async (each) => (await measured(each)).measures.get(1).layout.cells[0].box;
      const { x, y, width, height } = await firstCell(edit);
      const [dx, dy] = { 0: [1, 0], 90: [0, 1], 180: [-1, 0], 270: [0, -1] }[angle];
      const rule = [x + width / 2 + dx * 4.25, y + height / 2 + dy * 4.25];
      const moved = (await drag(edit, rule, [rule[0] + 3 * dx, rule[1] + 3 * dy])).edit;
      expect(last(moved).colWidth).toEqual([11, 5]);
      expect((await firstCell(moved))[dx ? "width" : "height"]).toBeCloseTo(11, 0);
    },
  );
});

describe("text", () => {
  test.each([
    [0, false],
    [90, false],
    [180, false],
    [270, false],
    [0, true],
    [90, true],
  ])("has the engine's box when it grows, at %i°, vertical: %s", async (orientation, verDisplay) => {
    const edit = setProperties(
      placed(blank(), "text", 10, 10, 9, 9),
      { content: "一二三四五六七八九十一二三四", autoHeight: true, orientation, verDisplay },
      around,
    );
    const { measures } = await measured(edit);
    expect(measures.get(1).layout.box.width * measures.get(1).layout.box.height).toBeGreaterThan(81);
    for (const [side, length] of Object.entries(boxOf(last(edit), measures)))
      expect(length).toBeCloseTo(measures.get(1).layout.box[side], 2);
  });

  test("steps its font where other elements step their box", () => {
    const text = setProperties(add(blank(), "text", around), { fontHeight: 8 * MM_PER_POINT }, around);
    expect(last(run(text, "enlarge")).fontHeight / MM_PER_POINT).toBeCloseTo(9);
    expect(last(run(add(blank(), "rectangle", around), "shrink"))).toMatchObject({ width: 14.5, height: 4.5 });
  });

  test("of an EAN is digits alone, and the sample follows the type", () => {
    const ean = setProperties(add(blank(), "barcode", around), { symbology: "ean13" }, around);
    expect(last(ean).content).toBe("690123456789");
    expect(last(setText(ean, "69a１ 2", around)).content).toBe("6912");
  });

  test("typed in one run is one step of undo", () => {
    let history = startHistory(add(blank(), "text", around));
    for (const text of ["a", "ab", "abc"]) history = record(history, setText(history.present, text, around), "typing");
    expect(history.past.map((edit) => last(edit).content)).toEqual([""]);
  });
});

describe("a table", () => {
  const lettered = () =>
    [..."abcdef"].reduce(
      (edit, letter, at) => setText(cells(edit, at >> 1, at & 1), letter, around),
      add(blank(), "table", around),
    );

  test("keeps its content through merging, inserting, removing and splitting", () => {
    const merged = run(cells(lettered(), 0, 0, 1, 0), "merge");
    const taller = run(cells(merged, 0, 1), "rowBelow");
    expect([contents(taller), last(taller).group, last(taller).height]).toEqual([
      "a,b,,,c,d,e,f",
      [{ row: 0, col: 0, rowSpan: 3, colSpan: 1 }],
      22.5,
    ]);
    const shorter = run(cells(taller, 0, 1), "removeRows");
    expect([contents(shorter), last(shorter).group]).toEqual([
      "a,,c,d,e,f",
      [{ row: 0, col: 0, rowSpan: 2, colSpan: 1 }],
    ]);
    expect(last(run(cells(shorter, 1, 0), "split")).group).toEqual([]);
  });

  test("widens a selection that would cut a merged cell", () => {
    const merged = run(cells(lettered(), 0, 0, 1, 0), "merge");
    expect(cells(merged, 1, 0, 2, 1).selection.cells).toEqual({ row: 0, col: 0, rowSpan: 3, colSpan: 2 });
    expect([COMMANDS.merge.applies(merged), COMMANDS.split.applies(cells(merged, 2, 1))]).toEqual([false, false]);
  });

  test("from a file with missing cells and wild merges is drawn the same, and can be edited", async () => {
    const document = await parseLabel(`<LPAPI><Page><Table><rows>3</rows><cols>3</cols><rowHeight>4</rowHeight>
      <group>1,1,1,2;1,2,2,2;3,2,9,9;7,7,8,8</group><Cells><Text><content>a</content></Text></Cells></Table></Page></LPAPI>`);
    const edit = editOf(document);
    const drawn = async (design) => [...(await measured({ design })).measures.values()][0].layout.cells;
    expect(await drawn(edit.design)).toEqual(await drawn(document));
    expect(contents(run(setText(cells(edit, 2, 2), "z", around), "rowAbove"))).toBe("a,,,,,,,,,,z,");
  });

  test("stops at 30 rows and at 1", () => {
    expect(last(run(lettered(), ...Array(40).fill("rowBelow"))).rows).toBe(30);
    expect(last(run(lettered(), ...Array(5).fill("removeRows"))).rows).toBe(1);
    expect(last(countTracks(lettered(), around, "col", 99)).cols).toBe(30);
    expect(contents(countTracks(lettered(), around, "row", 0))).toBe("a,b");
  });

  test("turns a cell into a code of the same content and binding", () => {
    const bound = setProperties(setProperties(lettered(), { contentType: "column" }, around), { content: "" }, around);
    expect(last(setCellKind(bound, "barcode", around)).cells[5]).toMatchObject({
      contentType: "column",
      dataColumnName: "编号",
    });
    expect(last(setCellKind(lettered(), "qrcode", around)).cells[5]).toMatchObject({ kind: "qrcode", content: "f" });
  });
});

describe("the label", () => {
  const three = () =>
    run(
      [
        [1, 2],
        [5, 4],
        [30, 6],
      ].reduce((edit, [x, size]) => placed(edit, "rectangle", x, x / 2, size, size), blank()),
      "selectAll",
    );
  const each = (edit, name) => edit.design.elements.map((item) => item[name]);

  test("aligns, spaces and stacks its elements", () => {
    expect(each(run(three(), "alignRight"), "x")).toEqual([34, 32, 30]);
    expect(each(run(three(), "distributeAcross"), "x")).toEqual([1, 14.5, 30]);
    expect(each(run(select(three(), [1]), "alignCentre"), "x")).toEqual([19, 5, 30]);
    expect(each(run(select(three(), [1]), "forward"), "id")).toEqual([2, 1, 3]);
    expect(each(run(select(three(), [2, 3]), "backward"), "id")).toEqual([2, 3, 1]);
  });

  test("hands its lock and its mirror mode down, and adopts an element's", () => {
    expect(each(move(setLabel(three(), { lockMovement: true }), 1, 1), "x")).toEqual([1, 5, 30]);
    expect(each(setLabel(three(), { mirrorMode: "mirrorOnly" }), "mirrorMode")).toEqual(Array(3).fill("mirrorOnly"));
    const adopted = setProperties(select(three(), [2]), { mirrorMode: "both" }, around);
    expect([adopted.design.mirrorMode, ...each(adopted, "mirrorMode")]).toEqual(["both", "none", "both", "none"]);
  });

  test("keeps its tail's length when the tail turns", () => {
    const tails = ["left", "up"].map(
      (tailDirection) => setLabel(blank({ tailLength: 30 }), { tailDirection }).design.tailLength,
    );
    expect(tails).toEqual([30, 30]);
  });

  test("takes what was copied, and no look-alike", () => {
    const clipping = toClipboardText(copyableItems(three()));
    expect(each(paste(blank(), fromClipboardText(clipping, defaults)), "x")).toEqual([1, 5, 30]);
    expect(fromClipboardText(clipping.replace('"x":1', '"x":"one"'), defaults)).toBeUndefined();
    expect(fromClipboardText("plain words", defaults)).toBeUndefined();
  });
});

describe("what we do not understand survives an edit", () => {
  const FOREIGN = `<LPAPI><mirrorRowGap>1.5</mirrorRowGap><Page><Hologram><depth>3</depth></Hologram>
    <Text><content>A</content><mirrorIndex>7</mirrorIndex><contentInputType>16777216</contentInputType></Text></Page></LPAPI>`;
  const SAMPLES = hasSamples ? ["ogopogo-employee-tag", "ogopogo-small-item-tag", "ohmstash-box-v2"] : [];
  const files = [
    ["a made-up file", FOREIGN],
    ...SAMPLES.map((name) => [name, readFileSync(sample(`templates/${name}.wdfx`), "utf8")]),
  ];
  const UNKNOWN =
    /<(backgroundPhotoFrame|multirowPrint|mirror(?:Row|Col)\w+|mirrorIndex|contentInputType|encoding|depth)>[^<]*/g;

  test.each(files)("%s", async (_, file) => {
    const opened = editOf(await parseLabel(file));
    const edited = add(move(run(opened, "selectAll", "bold", "rotate"), 1, 0), "line", around);
    const saved = await saveLabel(edited.design);
    const reopened = await parseLabel(saved);
    expect(reopened.elements.length).toBe(opened.design.elements.length + 1);
    expect(reopened.elements.at(-2).orientation).toBe((last(opened).orientation + 90) % 360);
    expect(saved.match(UNKNOWN)?.sort()).toEqual(file.match(UNKNOWN)?.sort());
    const tags = (text) => text.match(/<\w+/g);
    expect(tags(file).filter((tag) => !tags(saved).includes(tag))).toEqual([]);
  });
});

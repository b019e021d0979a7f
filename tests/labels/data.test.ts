import { describe, expect, test } from "vitest";
import {
  embedPicture,
  openDesigner,
  openLabel,
  parseLabel,
  printsOf,
  readEmbeddedData,
  saveLabel,
  withEmbeddedRows,
} from "../../web/common/labels/node.ts";
import { writeXlsx } from "../../web/common/spreadsheet/index.ts";
import { collect, faults, reference, sameDots, template } from "./support.ts";

const text = (properties) => `<Text x="1" y="1" width="38" ${properties}/>`;
const bound = (name) => text(`contentType="2" content="sample" dataColumnName="${name}"`);

/** What the first element says. */
async function said(elements, options = {}) {
  const drawing = await (await openDesigner()).draw(await parseLabel(template(elements)), { view: "none", ...options });
  return [drawing.elements[0].text, ...faults(drawing)].join("|");
}

describe("binding", () => {
  const row = { Name: "Desk", 编码: "007", "Price [CNY]": "9", "a,b": "both", empty: "" };

  test.each([
    ["name", "Desk"],
    [" ＮＡＭＥ ", "Desk"],
    ["empty", ""],
    ["No. [编码]\\n[name]!", "No. 007\nDesk!"],
    ["[[name]] []", "[Desk] []"],
    ["name, 编码&#10;name", "Desk, 007\nDesk"],
    ["Price [CNY]", "9"],
    ["[name]: [Price [CNY]]!", "Desk: 9!"],
    ["[Price [CNY]]", "9"],
    ["[No. [编码]]", "[No. 007]"],
    ["a,b", "both"],
    ["nothing", "|unmatchedColumn!@0"],
    ["[nothing]", "|unmatchedColumn!@0"],
    ["constructor", "|unmatchedColumn!@0"],
    ["[name] [nothing]", "Desk [nothing]|unmatchedColumn!@0"],
    ["name,id=nobody", "Desk,[id=nobody]|unmatchedColumn!@0"],
  ])("%s", async (name, expected) => expect(await said(bound(name), { row })).toBe(expected));

  test("without a row, the sample shows", async () => expect(await said(bound("name"))).toBe("sample"));

  test("id= gives another element's content, or the column that this names", async () => {
    const others = '<Text y="9" contentId="a" content="typed"/><Text y="19" contentId="b" content="编码"/>';
    expect(await said(bound("[id=a]/[id=b]") + others, { row })).toBe("typed/007");
  });

  test("references in a circle end", async () => {
    const circle = (name) => text(`contentId="a" contentType="2" dataColumnName="${name}"`);
    expect(await said(circle("id=a"), { row })).toBe("|unmatchedColumn!@0");
    await expect(openLabel(template(circle("[id=a]".repeat(40))))).rejects.toMatchObject({ code: "tooLarge" });
  });

  test("no value can shift the values after it", async () => {
    expect(await said(bound("[a]-[b]"), { row: { a: "x\uffffy\ufffe", b: "z" } })).toBe("x\ufffdy\ufffd-z");
  });

  test("the label names its columns", async () => {
    expect((await openLabel(reference)).columns).toEqual(["资产名称", "所属部门", "使用人", "存放地点", "资产编码"]);
  });
});

describe("serial numbers", () => {
  const serial = (content, step, length) =>
    text(`contentType="1" content="${content}" degreeOffset="${step}" degreeLength="${length}"`);

  test.each([
    ["A7-098x", 1, 0, 2, "A7-100x"],
    ["No-5", 0, 3, 1, "No-006"],
    ["CAB-0008", 1, 3, 1, "CAB-0009"],
    ["1000", -1, 3, 1, "999"],
    ["999", 1, 3, 1, "1000"],
    ["20", -10, 0, 1, "10"],
    ["20", -10, 0, 2, "|serialRange!@0"],
    ["20260000000009", 1, 3, 1, "20260000000010"],
    ["1", 50, 0, 1, "11|badProperty@0"],
    ["none", 1, 3, 5, "none|badProperty@0"],
    ["No.０９", 1, 3, 5, "No.０９|badProperty@0"],
  ])("%s by %i, length %i, page %i", async (content, step, length, index, expected) => {
    expect(await said(serial(content, step, length), { index })).toBe(expected);
  });

  test("a job that would run out does not start", async () => {
    const label = await openLabel(template(serial("999999997", 1, 0)));
    expect(label.serialLimit).toBe(3);
    expect(await collect(label.render(undefined, { count: 3 }))).toHaveLength(3);
    for (const pages of [label.render(undefined, { count: 4 }), label.render([{}, {}], { firstIndex: 2 })]) {
      await expect(pages.next()).rejects.toMatchObject({ code: "serialRange", detail: "3" });
    }
    expect(await label.preflight(undefined, { count: 5 })).toMatchObject({ failed: 2, findings: [{ pages: [3, 4] }] });
  });

  test("a range keeps its numbers", async () => {
    const label = await openLabel(template(serial("1", 1, 3)));
    const all = await collect(label.render(undefined, { count: 70 }));
    const [resumed] = await collect(label.render([{}], { firstIndex: 69 }));
    expect([resumed.index, sameDots(resumed, all[69]), sameDots(resumed, all[68])]).toEqual([69, true, false]);
  });
});

describe("pages", () => {
  test("the time is read as written, and a wrong one is refused", async () => {
    const date = '<Date dateFormat="yyyy-MM-dd" timeFormat="HH:mm"/>';
    expect(await said(date, { now: "1999-12-31T23:59:00-08:00" })).toBe("1999-12-31 23:59");
    expect(await said(date, { now: new Date(2026, 2, 1, 0, 30) })).toBe("2026-03-01 00:30");
    await expect(said(date, { now: "2026-02-30" })).rejects.toMatchObject({ code: "badOption" });
  });

  test("copies come from a column when it holds a whole number above 1", async () => {
    const label = await openLabel(template("", 'printCopyBindName="份数"'));
    const values = ["3", " ４ ", "2.0", "2.5", "0", "-2", "3 pcs", "1,200", "", "1", "6377020000"];
    const pages = await collect(label.render([...values.map((份数) => ({ 份数 })), {}]));
    expect(pages.map(({ copies }) => copies)).toEqual([3, 4, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    expect(pages.flatMap(faults)).toEqual([
      ...Array(5).fill("badProperty@label"),
      "badProperty!@label",
      "unmatchedColumn!@label",
    ]);
  });

  test("a mirror print alternates the label without and with its mirror copies", async () => {
    const page = (properties) =>
      openLabel(template(text('content="A"'), properties)).then((label) => label.renderPage());
    const plain = await page("");
    const mirrored = await page('mirrorMode="1"');
    const prints = [...printsOf(await page('mirrorMode="1" mirrorPrint="yes"'), 2)];
    expect(sameDots(plain, mirrored)).toBe(false);
    expect(prints.map((print, at) => sameDots(print, at % 2 ? mirrored : plain) && print.copies)).toEqual([1, 1, 1, 1]);
  });

  test("with mirroring off, a mirror print spends no second label", async () => {
    const label = await openLabel(template(text('content="A"'), 'mirrorPrint="yes"'));
    expect(label.printsPerCopy).toBe(1);
    expect([...printsOf(await label.renderPage())]).toHaveLength(1);
  });

  test("embedded rows are the pages, after a save in either form", async () => {
    const rows = [{ name: "甲" }, { name: "乙" }, { name: "丙" }];
    const document = withEmbeddedRows(await parseLabel(template(bound("name"))), rows);
    const expected = await collect((await openLabel(template(bound("name")))).render(rows.slice(1)));
    expect(JSON.parse(await saveLabel(document, "json")).dataFile).toEqual(rows);
    for (const format of ["wdfx", "json"] as const) {
      const label = await openLabel(await saveLabel(document, format));
      const pages = await collect(label.render(undefined, { firstIndex: 1 }));
      expect(pages.map((page, at) => sameDots(page, expected[at]))).toEqual([true, true]);
      await expect(label.renderPage(undefined, 3)).rejects.toMatchObject({ code: "badOption" });
    }
  });

  test("a column named by a whole number keeps its place", async () => {
    const first = text('contentType="2" dataColumn="1"');
    const row = { name: "甲", 2024: "9" };
    const columnOrder = ["name", "2024"];
    expect(await said(first, { row, columnOrder })).toBe("甲");
    const label = await openLabel(
      await saveLabel(withEmbeddedRows(await parseLabel(template(first)), [row], columnOrder)),
    );
    expect(label.rows).toEqual([row]);
    expect(sameDots(await label.renderPage(), await label.renderPage({ name: "甲" }))).toBe(true);
  });

  test("an embedded workbook gives the chosen sheet", async () => {
    const sheet = (name) => ({ name, columns: [{ header: "编码" }], rows: [[`${name}-007`]] });
    const dataFile = embedPicture(writeXlsx([sheet("一"), sheet("二")]), "xlsx");
    expect(await readEmbeddedData({ dataFile, dataSheet: 2 })).toEqual({
      sheetNames: ["一", "二"],
      columns: ["编码"],
      rows: [{ 编码: "二-007" }],
    });
  });

  test("embedded cell lists keep long numbers, and broken data is reported", async () => {
    const { rows } = await readEmbeddedData({ dataFile: '[["EPC","n"],[1234567890123456789012]]', dataSheet: 1 });
    expect(rows).toEqual([{ EPC: "1234567890123456789012", n: "" }]);
    const pages = await collect((await openLabel(template("", 'dataFile="[{oops"'))).render());
    expect(pages.map(faults)).toEqual([["badProperty@label"]]);
  });
});

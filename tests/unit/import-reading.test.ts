import { describe, expect, test } from "vitest";
import { FIELD_ALIASES, FIELDS } from "../../web/common/import/fields.ts";
import { wordsOf } from "../../web/common/import/headers.ts";
import { assetVocabulary } from "../../web/common/import/mapping.ts";
import { read } from "../support/reading.ts";
import { csv, encodeAs, rawWorkbook, workbook } from "../support/sheets.ts";

/** One column's values as they are read; a refused one as its problem's kind, or as that of its question. */
async function column(header, key, cells, options) {
  const rows = [["Code", "Name", header], ...cells.map((cell, index) => [`A${index}`, "x", cell])];
  const content = cells.every((cell) => typeof cell === "string") ? rows : workbook({ rows });
  const { assets, errors, questions } = await read(content, options);
  return cells.map((_, index) => {
    const question = questions.find(({ rows, answer }) => answer === null && rows.includes(index + 2));
    const error = errors.find(({ row }) => row === index + 2);
    return question?.kind ?? error?.kind ?? assets.find(({ assetCoding }) => assetCoding === `A${index}`)?.[key];
  });
}

const HEADER = ["资产编码", "资产名称", "购买日期", "购买价格", "折旧周期", "所属部门", "使用状态", "颜色"];
const ROWS = [
  ["007", "笔记本电脑, 14寸", "2019-03-11", "1234.50", "36", "财务部", "在用", "Café"],
  ["A-2", '显示器 27"', "2022-10-23", "1200000.00", "60", "研发部", "闲置", ""],
];
const clean = [HEADER, ...ROWS];
const withColumn = (index, values, header = HEADER[index]) => [
  HEADER.with(index, header),
  ...ROWS.map((row, at) => row.with(index, values[at])),
];
const dates = (...values) => withColumn(2, values);
const prices = (...values) => withColumn(3, values);
const day = (v) => ({ t: "n", v, z: "m/d/yy" });

describe("a register gives the same assets however it is saved", () => {
  const text = csv(clean);
  const utf16 = Buffer.from(`\ufeff${csv(clean, "\t")}`, "utf16le");
  const forms = {
    "with a BOM": `\ufeff${text}`,
    "in GBK": encodeAs(text, "gbk"),
    "as Unicode text": utf16,
    "as UTF-16, high byte first": Buffer.from(utf16).swap16(),
    "as UTF-16 with no BOM": utf16.subarray(2),
    "with split accents": text.normalize("NFD"),
    "with semicolons": csv(clean, ";"),
    "with a sep= line": `sep=;\n${csv(clean, ";")}`,
    "with spaces after commas": csv(clean, ", "),
    "with CR": text.replaceAll("\n", "\r"),
    "with mixed line ends": `${text.replace("\n", "\r\n")}\r\r`,
    "in a code fence": `\`\`\`csv\n${text}\n\`\`\`\n`,
    "with titles, gaps, a total and a footer": [
      ["固定资产清单"],
      ["日期：2024-01-01"],
      [],
      HEADER,
      ROWS[0],
      [" "],
      ROWS[1],
      ["合 计", "", "", "1201234.5"],
      ["制表人：张三", "审核：李四"],
    ],
    "with the header again on each page": [HEADER, ROWS[0], HEADER, ROWS[1]],
    "with stars and notes in the header": [HEADER.map((name, at) => (at < 4 ? `* ${name}（必填）` : name)), ...ROWS],
    "with English headers in any case": [
      ["ASSET TAG", "item_name", "Purchase date", "cost", "Life (months)", "Dept.", "Status", "颜色"],
      ...ROWS,
    ],
    "with headers in both languages": [HEADER.with(0, "资产编码\nAsset code").with(1, "資產名稱"), ...ROWS],
    "with its columns reversed": clean.map((row) => row.toReversed()),
    "with a running number and an empty column": clean.map((row, at) => [at ? String(at) : "序号", "", ...row]),
    "with dotted dates": dates("2019.03.11", "2022.10.23"),
    "with Chinese dates": dates("2019年3月11日", "２０２２年１０月２３日"),
    "with dates in words": dates("二〇一九年三月十一日", "2022、10、23"),
    "with weekdays": dates("2019-03-11 星期一", "Sunday, October 23, 2022"),
    "with packed dates": dates("20190311", "20221023"),
    "with the day first": dates("11/03/2019", "23/10/2022"),
    "with the day first and short years": dates("11.03.19", "23.10.22").with(0, HEADER.with(2, "Purchase date")),
    "with the month first": dates("3/11/19", "10/23/22"),
    "with month names": dates("11-Mar-19", "October 23rd, 2022"),
    "with times of day": dates("2019/3/11 23:59", "2022-10-23T00:00:00.000Z"),
    "with serial dates": dates("43535", "44857"),
    "with thousands commas": prices("1,234.50", "1,200,000"),
    "with decimal commas": prices("1.234,50", "1 200 000"),
    "with currency signs": prices("￥１，２３４．５", "120万元"),
    "with exponents": prices("1.2345E+03", "1.2e6"),
    "in 万元": withColumn(3, ["0.12345", "120"], "购买价格(万元)"),
    "with 万元 above the header": [["单位：万元"], ...prices("0.12345", "120")],
    "with 万元 in a footer": [...prices("0.12345", "120"), ["注：金额单位为万元"]],
    "with 万元 after the header": withColumn(3, ["0.12345", "120"], "原值 万元"),
    "with its columns numbered": clean.toSpliced(1, 0, ["栏次", "1", "2", "3", "4", "5", "6", "7"]),
    "with the header translated below it": clean.toSpliced(1, 0, ["Asset No.", "Asset Name", "Purchased", "Cost"]),
    "with a sample row": clean.toSpliced(1, 0, ["示例：ZC001", "电脑", "2020-01-01", "5000"]),
    "with an English footer": [...clean, ["", "以下空白"], ["Prepared by: J Smith", "Date: 2024-01-01"]],
    "with statuses under any header": withColumn(6, ["在用", "闲置"], "Condition"),
    "with a row of units": withColumn(4, ["3", "5"]).toSpliced(1, 0, ["-", "", "", "元", "年"]),
    "with years": withColumn(4, ["3", "5.0"], "使用年限"),
    "with units in the cells": withColumn(4, ["3年", "60个月"]),
    "with lives in words": withColumn(4, ["三年", "4 years 12 months"]),
    "with units in number formats": workbook({
      S: withColumn(3, [
        { t: "n", v: 1234.5, z: '0\\.0,"万"' },
        { t: "n", v: 120, z: "0.00\\万\\元" },
      ]),
    }),
    "with other status words": withColumn(6, ["IN USE.", "未使用"]),
    "as .xlsx with real dates": workbook({ S: dates(day(43535), day(44857)) }),
    "as .xlsx of 1904": workbook({ S: dates(day(42073), day(43395)) }, { date1904: true, bookSST: false }),
    "as .xls with formatted numbers": workbook(
      { S: withColumn(0, [{ t: "n", v: 7, z: "000" }, "A-2"]) },
      { bookType: "xls" },
    ),
    "on a later sheet": workbook({
      说明: [
        ["名称", "说明"],
        ["a", "b"],
      ],
      台账: clean,
    }),
    "under a header of two rows": workbook({
      S: {
        rows: [["资产编码", "资产名称", "购置信息"], HEADER.with(0, null).with(1, null), ...ROWS],
        merges: ["A1:A2", "B1:B2", "C1:E1"],
      },
    }),
    "above rows of formulas alone": workbook({
      S: [...clean, [{ t: "n", v: 3, f: "ROW()-1" }, null, null, { t: "n", v: 0, f: "C4" }]],
    }),
  };

  test.each(Object.keys(forms))("%s", async (form) => {
    const { assets, errors, blockers } = await read(forms[form]);
    expect([...blockers, ...errors]).toEqual([]);
    expect(assets).toEqual((await read(clean)).assets);
  });

  test("and those are the right ones", async () => {
    expect((await read(clean)).assets).toMatchObject([
      {
        assetCoding: "007",
        assetName: "笔记本电脑, 14寸",
        buyDate: "2019-03-11",
        buyPrice: 1234.5,
        expireDate: "2022-03-11",
        status: 4,
        attributeValues: { 颜色: "Café" },
      },
      {
        assetName: '显示器 27"',
        buyPrice: 1_200_000,
        lossCycle: 60,
        deptName: "研发部",
        status: 2,
        supplier: null,
        quantity: 1,
      },
    ]);
  });
});

describe("nothing is guessed or invented", () => {
  test("dates", async () => {
    const of = (cells, options) => column("Purchase date", "buyDate", cells, options);
    expect(await of(["03/04/2021", "5/6/2021"])).toEqual(["dateOrder", "dateOrder"]);
    expect(await of(["03/04/2021"], { dateOrders: { "*": "dmy" } })).toEqual(["2021-04-03"]);
    expect(await of(["03/04/2021", "1/23/2021"], { dateOrders: { "*": "dmy" } })).toEqual(["2021-03-04", "2021-01-23"]);
    expect(await of(["04/04/2021"])).toEqual(["2021-04-04"]);
    const mixed = ["23/10/2022", "10/25/2022", "1/2/2022"];
    expect(await of(mixed)).toEqual(["2022-10-23", "2022-10-25", "dateOrder"]);
    const chosen = { dateOrders: { "Purchase date": "dmy" } };
    expect(await of(mixed, chosen)).toEqual(["2022-10-23", "otherOrder", "2022-02-01"]);
    expect(await column("Purchased (mm/dd/yyyy)", "buyDate", ["1/2/2022"])).toEqual(["2022-01-02"]);
    expect(await of(["N/A", "2019", "2019年3月", "2019-02-29", "soon", "#REF!"])).toEqual([
      null,
      "noDay",
      "monthOnly",
      "badDate",
      "badDate",
      "cellError",
    ]);
    expect(await column("购买日期", "buyDate", ["19.03.11", "20.12.25"])).toEqual(["dateOrder", "dateOrder"]);
    const halfConverted = [day(43535), "23/10/2022"];
    expect(await of(halfConverted)).toEqual(["swappedDates", "2022-10-23"]);
    expect(await of(halfConverted, { answers: { swappedDates: "swap" } })).toEqual(["2019-11-03", "2022-10-23"]);
  });

  test("a month with no day is asked about, unless a spreadsheet may have dropped its zero", async () => {
    const months = ["2021年9月", "二〇二一年十一月", "2021.09", "2021-1", 202110, 2021.1, "2021.13"];
    expect(await column("购买日期", "buyDate", months, { answers: { monthOnly: "first" } })).toEqual([
      "2021-09-01",
      "2021-11-01",
      "2021-09-01",
      "2021-01-01",
      "2021-10-01",
      "noDay",
      "noDay",
    ]);
  });

  test("an order is offered only if the dates in doubt can be read in it", async () => {
    const { questions } = await read("编码,名称,购买日期\nA,桌,23.5.6\nB,桌,03/04/2023");
    expect(questions).toMatchObject([{ choices: [{ value: "dmy" }, { value: "mdy" }], likely: "dmy" }]);
  });

  test("amounts", async () => {
    const of = (cells, options) => column("Price", "buyPrice", cells, options);
    expect(await of(["¥1,200", "1200元", "0", "-"])).toEqual([1200, 1200, 0, null]);
    expect(await of(["1.200", "3.400", "7"])).toEqual(["decimalMark", "decimalMark", 7]);
    expect(await of(["1.200"], { decimalMarks: { Price: "," } })).toEqual([1200]);
    expect(await of(["1.200", "3,5"])).toEqual([1200, 3.5]);
    expect(await of(["1.5", "2.25", "3,5"])).toEqual([1.5, 2.25, "otherMark"]);
    const unreadable = ["about 5", "NaN", "1-2", "12 34", "5k", "1.2.3", "100+", "50%"];
    expect(await of(unreadable)).toEqual(unreadable.map(() => "badNumber"));
    expect(await of(["-5", "(5.00)", "1e20", day(43535), 1.005])).toEqual([
      "outOfRange",
      "outOfRange",
      "outOfRange",
      "badNumber",
      1.01,
    ]);
    expect((await read(prices("5", "0.333"))).warnings).toEqual(["rounded"]);
    const idle = { t: "n", v: 0, f: "VLOOKUP(A2,X:Y,2)" };
    expect(await of([idle, 5])).toEqual(["zeroFormula", 5]);
  });

  test("lives", async () => {
    const of = (header, cells, options) => column(header, "lossCycle", cells, options);
    expect(await of("使用年限", ["5", "20", "50", "两年半", "半年"])).toEqual([60, 240, 600, 30, 6]);
    expect(await of("使用年限", ["5", "36"])).toEqual([60, "oddLife"]);
    expect(await of("Useful life", ["18", "36"])).toEqual(["lifeUnit", "lifeUnit"]);
    expect(await of("折旧周期", ["36", "18", "5"])).toEqual([36, 18, "oddLife"]);
    expect(await of("折旧周期（月）", ["3", "5"])).toEqual([3, 5]);
    expect(await of("使用年限", ["18"], { answers: { "lifeUnit:使用年限": "months" } })).toEqual([18]);
    expect(await of("Life", [{ t: "n", v: 36, z: '0"个月"' }])).toEqual([36]);
  });

  test("a quantity of 0 is one where the price is clear", async () => {
    const { assets, asked } = await read("编码,名称,数量,原值\nA,桌,0,800\nB,桌,0,");
    expect([assets, asked]).toMatchObject([[{ quantity: 1, buyPrice: 800 }], ["zeroQuantity:数量"]]);
  });

  test("a formula with no stored result is not zero", async () => {
    const row = (cells) => `<row>${cells.map((text) => `<c t="str"><v>${text}</v></c>`).join("")}`;
    const { errors } = await read(
      rawWorkbook(`${row(["Code", "Name", "Price"])}</row>${row(["A", "x"])}<c><f>1+1</f><v></v></c></row>`),
    );
    expect(errors).toMatchObject([{ kind: "uncalculated", row: 2, column: "Price" }]);
  });

  test("lost digits refuse what identifies, and are told of elsewhere", async () => {
    expect((await read(withColumn(7, ["6.37702E+15", ""]))).warnings).toEqual(["lostDigits"]);
    expect((await read(workbook({ S: withColumn(0, [6377020000000000, "B"]) }))).faults).toEqual(["2 lostCode"]);
    expect((await read(workbook({ S: withColumn(0, [day(45292), "B"]) }))).faults).toEqual(["2 codeIsDate"]);
    expect(await column("EPC", "EPC", ["8.61234E+14", 861234000000000])).toEqual(["lostDigits", "lostDigits"]);
  });

  test("no unknown word becomes a status", async () => {
    const words = ["借调", "未知", "在用(待报废)", "丢失", "-"];
    expect(await column("状态", "status", words)).toEqual(["status", "status", "status", 32, 2]);
    expect(await column("状态", "status", ["借调", "丢失"], { statuses: { 借调: 16, 丢失: 0 } })).toEqual([16, 2]);
  });

  test("values are copied only within declared merges, and a merged amount counts once", async () => {
    const rows = [
      ["编码", "名称", "部门", "金额"],
      ["1", "a", "财务部", 9],
      ["2", "b"],
      ["3", "c"],
    ];
    const book = workbook({ S: { rows, merges: ["C2:C3", "D2:D3"] } });
    expect((await read(book)).asked).toEqual(["mergedAmount:金额"]);
    const { of } = await read(book, { answers: { mergedAmount: "share" } });
    expect(of("deptName")).toEqual(["财务部", "财务部", null]);
    expect(of("buyPrice")).toEqual([4.5, 4.5, null]);
  });

  test("a row at fault is refused with its place, and the rest stay", async () => {
    const { assets, errors } = await read([
      ["Code", "Name"],
      ["a1", "Total"],
      ["A1", "x"],
      ["", "y"],
      ["b", ""],
      ["c", "z".repeat(201)],
    ]);
    expect(assets).toMatchObject([{ assetName: "Total" }]);
    expect(errors.map(({ kind, row, column }) => `${row} ${column} ${kind}`)).toEqual([
      "3 Code repeatedCode",
      "4 Code required",
      "5 Name required",
      "6 Name tooLong",
    ]);
  });

  test("a file without names, codes or rows says which", async () => {
    expect((await read("月,日,摘要\n1,2,3")).blockers).toEqual(["noNameColumn"]);
    expect((await read("名称\n桌")).blockers).toEqual(["noCodeColumn"]);
    expect((await read("名称\n桌", { generateCodes: true })).assets).toHaveLength(1);
    expect((await read([HEADER])).blockers).toEqual(["noRows"]);
    const beside = await read(
      workbook({
        台账: [HEADER],
        表单: [
          ["编号", "名称"],
          ["部门", "日期"],
        ],
      }),
    );
    expect([beside.blockers, beside.warnings]).toEqual([["noRows"], ["otherSheets"]]);
  });
});

describe("columns", () => {
  test("no name stands for two fields", () => {
    for (const field of FIELDS) {
      for (const name of wordsOf(FIELD_ALIASES[field]))
        expect([name, assetVocabulary.match(name).field]).toEqual([name, field]);
    }
  });

  test("the surest header wins, parts are joined, and the rest are parameters", async () => {
    const { assets } = await read([
      ["编号", "资产编号", "名称", "二级部门", "一级部门", "使用人EHR号", "单位", "备注", "__proto__", "参数：单价"],
      ["1", "Z1", "甲\r\n乙", "一组", "研发部", "123", "台", "甲\n乙", "p", "9"],
    ]);
    expect(assets).toMatchObject([
      {
        assetCoding: "Z1",
        assetName: "甲,乙",
        deptName: "研发部/一组",
        staffName: null,
        unit: "台",
        remark: "甲\n乙",
        buyPrice: null,
      },
    ]);
    expect(JSON.stringify(assets[0].attributeValues)).toBe(
      '{"编号":"1","使用人EHR号":"123","__proto__":"p","单价":"9"}',
    );
  });

  test("unit price, residual rate and quantity; a split adds up to the fen", async () => {
    const rows = [
      ["编码", "名称", "单价", "数量", "残值率", "折旧方法"],
      ["A", "椅", "33.3333", "3把", "5%", "直线法"],
      ["B", "桌", "8", "", "10"],
    ];
    expect((await read(rows)).assets).toMatchObject([
      { buyPrice: 100, quantity: 3, surplusValue: 5, depreciationMethod: "straightLine" },
      { buyPrice: 8, quantity: 1, surplusValue: 0.8 },
    ]);
    const { assets } = await read(rows, { splitQuantities: true });
    expect(assets.map((each) => [each.assetCoding, each.buyPrice, each.surplusValue])).toEqual([
      ["A-1", 33.34, 1.67],
      ["A-2", 33.33, 1.67],
      ["A-3", 33.33, 1.66],
      ["B", 8, 0.8],
    ]);
  });

  test("a small file cannot be split into millions of assets", async () => {
    const rows = Array.from({ length: 2000 }, (_, at) => [`A${at}`, "桌", "1000"]);
    const reading = read([["编码", "名称", "数量"], ...rows], { splitQuantities: true });
    await expect(reading).rejects.toMatchObject({ code: "tooManySplit" });
  });
});

test("what a lookup gives for nobody is no person, but NA is a name", async () => {
  const rows = [
    ["Code", "Name", "User", "Department"],
    ["A", "Desk", "#N/A"],
    ["B", "Desk", "0"],
    ["C", "Desk", "Na", "NA"],
  ];
  const withError = workbook({ rows: rows.with(1, ["A", "Desk", { t: "e", v: 42 }]) });
  for (const content of [rows, withError]) {
    const { of, warnings } = await read(content);
    expect([of("staffName"), of("deptName"), warnings]).toEqual([
      [null, null, "Na"],
      [null, null, "NA"],
      ["placeholder"],
    ]);
  }
});

import { expect, test } from "vitest";
import { OrderCopy } from "../../web/app/inventory/counting/copy.ts";
import { GunReader } from "../../web/app/inventory/counting/gun.ts";
import { readFileOfCodes, readPastedCodes } from "../../web/common/inventory/code-list.ts";
import { codeOfScan } from "../../web/common/inventory/model.ts";
import { writeXlsx } from "../../web/common/spreadsheet/index.ts";

test.each([
  ["ZC-1", "ZC-1"],
  ["http://192.168.1.5:8080/a/%E7%94%B2%2F1", "甲/1"],
  ["HTTPS://X.EXAMPLE/A/ZC-1/?from=label", "ZC-1"],
  ["ｈｔｔｐ：／／x／a／ZC-1", "ZC-1"],
  ["http://x/a/100%", "100%"],
  ["http://x/other/ZC-1", "http://x/other/ZC-1"],
])("the scan %s is the code %s", (text, code) => expect(codeOfScan(text)).toBe(code));

test("a gun is told from typing by its pace", () => {
  const read = (msPerKey, isKnown = false) => {
    const gun = new GunReader(() => isKnown);
    const keys = [..."ab-12"].map((key) => ({ key, code: "" })).concat({ key: "Enter", code: "Enter" });
    return keys.map((key, index) => gun.press({ ...key, timeStamp: 1000 + index * msPerKey })).at(-1);
  };
  expect([read(5), read(120)]).toEqual(["ab-12", undefined]);
  expect([read(80), read(80, true), read(120, true)]).toEqual([undefined, "ab-12", undefined]);
});

const ASSETS = { "001": 1, "002": 2, "003": 3, E2001: 1, E2002: 2, "A, B": 4, "C 1": 5 };
const find = (text) => ASSETS[text];
const codesIn = async (bytes) => (await readFileOfCodes(bytes, find))[0].codes;

test.each([
  ["a bare column", Buffer.from("001\n002\n")],
  ["a header, with a BOM and CRLF", Buffer.from("\ufeff资产编码\r\n001\r\n\r\n002")],
  ["UTF-16", Buffer.from("\ufeffEPC\r\n001\r\n002\r\n", "utf16le")],
  ["a reader's export", Buffer.from("Index;EPC;RSSI\n1;001;-60\n2;002;-55\n")],
  ["one line", Buffer.from("001,002")],
  ["one line with a Chinese comma", Buffer.from("001，002")],
  [
    "a workbook",
    writeXlsx([
      {
        name: "s",
        columns: [{ header: "名称" }, { header: "编号" }],
        rows: [
          ["桌", "001"],
          ["椅", "002"],
        ],
      },
    ]),
  ],
])("a list of codes is read from %s", async (_, bytes) => expect(await codesIn(bytes)).toEqual(["001", "002"]));

test.each([
  ["001\r\n\r\n 002 \nX9", "001 002 X9"],
  ["001\t桌子\n002\t椅子\nX9\t货架", "001 002 X9"],
  ["序号\t名称\t资产编码\n1\t桌子\t001\n2\t\t002\n3\t货架\tX9\n", "001 002 X9"],
  ["001\tE2001\n002\tE2002", "001 002"],
  ["001\t002\n003\tX9", "001 002 003 X9"],
  ["桌子\t001", "001"],
  ["001,002, X9,", "001 002 X9"],
  ["001，002；003、X9", "001 002 003 X9"],
  ["001,002,X9\n003", "001 002 X9 003"],
  ["001,\n002,\nX9", "001 002 X9"],
  ['"001","桌子"\n"002","椅子"', "001 002"],
  ["001 桌子\n002 椅子", "001 002"],
  ["001 002 X9", "001 002 X9"],
  ["X8,X9", "X8 X9"],
  ["资产编码\n001", "001"],
])("the pasted text %j holds the codes %s", (text, codes) => {
  expect(readPastedCodes(text, find)[0].codes).toEqual(codes.split(" "));
});

test("a pasted code may hold a comma or a space, and so may an EPC", () => {
  expect(readPastedCodes("A, B\nC 1\nE200 3412", find)).toMatchObject([{ codes: ["A, B", "C 1", "E200 3412"] }]);
});

test("the phone's copy knows barcodes and serial numbers, and leaves a shared number to the server", () => {
  const copy = new OrderCopy();
  const row = (id, code, more) => ({ id, code, name: "", epc: "", location: "", counted: false, ...more });
  copy.add([
    row(1, "00007", { aliases: ["sn1", "twin9"] }),
    row(2, "B", { aliases: ["twin9"] }),
    row(3, "kept by an earlier release", { epc: "E200 00AB" }),
    row(4, "D", { aliases: [], removed: true }),
  ]);
  const texts = ["0000000000079", "000007", "SN-1", "e20000ab", "TWIN9", "0000000000078"];
  expect(texts.map((text) => copy.find(text)?.id)).toEqual([1, 1, 1, 3, undefined, undefined]);

  copy.assume(1, true);
  const confirm = copy.awaitConfirmation();
  copy.assume(2, true);
  expect(copy.progress).toEqual({ counted: 2, expected: 3 });
  // The server took the first scan for another asset, and has not had the second yet.
  confirm();
  expect([copy.isCounted(1), copy.isCounted(2)]).toEqual([false, true]);
});

import { expect, test } from "vitest";
import { GunReader } from "../../web/app/inventory/counting/gun.ts";
import { readCodeColumns } from "../../web/common/inventory/code-list.ts";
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
  const read = (msPerKey) => {
    const gun = new GunReader();
    const keys = [..."ab-12"].map((key) => ({ key, code: "" })).concat({ key: "Enter", code: "Enter" });
    return keys.map((key, index) => gun.press({ ...key, timeStamp: 1000 + index * msPerKey })).at(-1);
  };
  expect([read(5), read(120)]).toEqual(["ab-12", undefined]);
});

const known = (text) => /^(00\d|E2)/.test(text);
const codesIn = async (bytes) => (await readCodeColumns(bytes, known))[0].codes;

test.each([
  ["a bare column", Buffer.from("001\n002\n")],
  ["a header, with a BOM and CRLF", Buffer.from("\ufeff资产编码\r\n001\r\n\r\n002")],
  ["UTF-16", Buffer.from("\ufeffEPC\r\n001\r\n002\r\n", "utf16le")],
  ["a reader's export", Buffer.from("Index;EPC;RSSI\n1;001;-60\n2;002;-55\n")],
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

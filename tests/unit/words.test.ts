// One thing has one name, in every text that a user reads.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRegister } from "../../web/common/import/read-register.ts";
import { fill } from "../../web/common/language.ts";
import { matchColumn } from "../../web/common/printing/bindings.ts";
import { readWorkbook } from "../../web/common/spreadsheet/read-workbook.ts";

const SECOND_NAMES = [
  { name: "category", second: /classifications?\b|unclassified/i },
  { name: "operation", second: /\btransactions?\b/i },
  { name: "Modify", second: /\balter\b/i },
  { name: "公开访问地址", second: /对外地址/ },
  { name: "扫码枪", second: /扫描枪/ },
];

// The server's log lines and remarks are stored, and keep their older words.
const SECOND_NAMES_ON_PAGES = [
  { name: "location", second: /\bplaces?\b/i },
  { name: "inventory", second: /stock-tak(?:es?|ing)\b/i },
  { name: "parent asset", second: /\b(?:its|their) whole\b/i },
  { name: "undo", second: /\b(?:take|taken) back\b/i },
  { name: "授权范围", second: /资产范围|权限范围/ },
];

const textsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path) && !path.includes("generated"))
    // A field's keywords are what users may type, and are never shown.
    .map((path) => readFileSync(`${folder}/${path}`, "utf8").replaceAll(/keywords: \{.*?\}/gs, ""))
    .flatMap((source) => [...source.matchAll(/\b(?:zh|en):\s*(["`])(.*?)\1/g)])
    // A placeholder's name is not shown.
    .map((match) => match[2].replaceAll(/\{.*?\}/g, ""));

const pageTexts = [...textsIn("web/app"), ...textsIn("web/common")];
const texts = textsIn("web");

test.each(SECOND_NAMES_ON_PAGES)("the pages say only $name", ({ name, second }) => {
  expect(pageTexts.some((text) => text.includes(name))).toBe(true);
  expect(pageTexts.filter((text) => second.test(text))).toEqual([]);
});

test.each(SECOND_NAMES)("the pages and the messages say only $name", ({ name, second }) => {
  expect(texts.some((text) => text.includes(name))).toBe(true);
  expect(texts.filter((text) => second.test(text))).toEqual([]);
});

test("English has a singular and a plural", () => {
  expect(pageTexts.filter((text) => text.includes("(s)"))).toEqual([]);
  const message = { zh: "", en: "{{count}} {{count|row is|rows are}} “{{value}}”" };
  expect(fill(message, "en", { count: 1, value: "{{count}}" })).toBe("1 row is “{{count}}”");
  expect(fill(message, "en", { count: 11, value: "a|b" })).toBe("11 rows are “a|b”");
});

test("a template that was bound under the former name keeps its field", () => {
  expect(matchColumn("Classification")).toEqual(matchColumn("Category"));
  expect(matchColumn("Classification").quality).toBe("exact");
});

test("a file that was exported under the former name keeps its column", async () => {
  const workbook = await readWorkbook(Buffer.from("Asset code,Asset name,Classification\nA1,Desk,Furniture\n"));
  expect(readRegister(workbook, {}).outline.mapping).toEqual(["code", "name", "classification"]);
});

// One thing has one name, in every text that a user reads.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRegister } from "../../web/common/import/read-register.ts";
import { matchColumn } from "../../web/common/printing/bindings.ts";
import { readWorkbook } from "../../web/common/spreadsheet/read-workbook.ts";

const SECOND_NAMES = [
  { name: "category", second: /classifications?\b|unclassified/i },
  { name: "operation", second: /\btransactions?\b/i },
  { name: "Modify", second: /\balter\b/i },
  { name: "公开访问地址", second: /对外地址/ },
];

const texts = readdirSync("web", { recursive: true })
  .filter((path) => /\.tsx?$/.test(path) && !path.includes("generated"))
  // A field's keywords are what users may type, and are never shown.
  .map((path) => readFileSync(`web/${path}`, "utf8").replaceAll(/keywords: \{.*?\}/gs, ""))
  .flatMap((source) => [...source.matchAll(/\b(?:zh|en):\s*(["`])(.*?)\1/g)])
  // A placeholder's name is not shown.
  .map((match) => match[2].replaceAll(/\{.*?\}/g, ""));

test.each(SECOND_NAMES)("the pages and the messages say only $name", ({ name, second }) => {
  expect(texts.some((text) => text.includes(name))).toBe(true);
  expect(texts.filter((text) => second.test(text))).toEqual([]);
});

test("a template that was bound under the former name keeps its field", () => {
  expect(matchColumn("Classification")).toEqual(matchColumn("Category"));
  expect(matchColumn("Classification").quality).toBe("exact");
});

test("a file that was exported under the former name keeps its column", async () => {
  const workbook = await readWorkbook(Buffer.from("Asset code,Asset name,Classification\nA1,Desk,Furniture\n"));
  expect(readRegister(workbook, {}).outline.mapping).toEqual(["code", "name", "classification"]);
});

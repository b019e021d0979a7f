import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openLabel } from "../../web/common/labels/node.ts";
import { bindColumns, sourcesOf, templateColumns } from "../../web/common/printing/choices.ts";
import { root } from "../support/command.ts";

const doubts = (columns, parameters = [], choices = []) =>
  bindColumns({ columns, optionalColumns: [] }, parameters, choices).map(({ doubt }) => doubt);

test("every name that only contains a keyword is in doubt", async () => {
  const label = await openLabel(readFileSync(`${root}tests/fixtures/partial-fields.wdfx`));
  label.close();
  const bindings = bindColumns(templateColumns(label), [], []);
  expect(bindings.filter(({ doubt }) => !doubt).map(({ column }) => column)).toEqual(["资产编码"]);
  expect(bindings.filter(({ doubt }) => doubt === "guessed")).toHaveLength(9);
});

test("a name that matches nothing, or a position, is in doubt until it is left blank", () => {
  const blank = { column: "颜色", source: "blank", sawParameter: false };
  expect(doubts(["颜色", "#1"])).toEqual(["unmatched", "unmatched"]);
  expect(doubts(["颜色", "#1"], [], [blank])).toEqual([undefined, "unmatched"]);
});

test("a choice does not hide a parameter of that name which was not there to be seen", () => {
  const withChoice = (source, sawParameter) => doubts(["颜色"], ["颜色"], [{ column: "颜色", source, sawParameter }]);
  expect(withChoice("blank", false)).toEqual(["newParameter"]);
  expect(withChoice("blank", true)).toEqual([undefined]);
  expect(withChoice("parameter:颜色", false)).toEqual([undefined]);
});

test("the brackets in a parameter's name ask no question", () => {
  const bindings = bindColumns({ columns: ["CNY"], optionalColumns: ["Price [CNY]"] }, ["Price [CNY]"], []);
  expect(sourcesOf(bindings)).toEqual({ "Price [CNY]": "parameter:Price [CNY]" });
});

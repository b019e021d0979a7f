import fc from "fast-check";
import { expect, test } from "vitest";
import { gestureAt } from "../../../web/app/designer/gestures/index.ts";
import { setBox } from "../../../web/app/designer/model/arrange.ts";
import { COMMANDS, NUDGES } from "../../../web/app/designer/model/commands.ts";
import { add, CELL_KINDS } from "../../../web/app/designer/model/create.ts";
import { select } from "../../../web/app/designer/model/document.ts";
import { record, redo, startHistory, undo } from "../../../web/app/designer/model/history.ts";
import { setCellKind, setLabel, setProperties } from "../../../web/app/designer/model/properties.ts";
import { cellAt, moveRule, selectCells, sizeTracks } from "../../../web/app/designer/model/table.ts";
import { setText } from "../../../web/app/designer/model/typing.ts";
import { parseLabel, saveLabel } from "../../../web/common/labels/node.ts";
import { around, blank, defaults, measured } from "./support.ts";

const length = fc.oneof(
  fc.integer({ min: -20, max: 400 }).map((eighths) => eighths / 8),
  fc.constantFrom(0, -1, 0.0001, 5000),
);
const whole = fc.integer({ min: -300, max: 300 });
const track = fc.constantFrom("row", "col");
const mirrorMode = fc.constantFrom("none", "both", "mirrorOnly");
const oneOf = (values) =>
  fc.oneof(...Object.entries(values).map(([name, value]) => fc.record({ [name]: value }, { noNullPrototype: true })));
const spot = fc.record({ x: fc.integer({ min: 0, max: 40 }), y: fc.integer({ min: 0, max: 30 }) });

/** Each step is its name, its argument, and what it does. */
const step = (name, weight, argument, run) => ({
  weight,
  arbitrary: argument.map((value) => ({
    name,
    value,
    run,
    [fc.toStringMethod]: () => `${name} ${fc.stringify(value)}`,
  })),
});
const ALL = { ...COMMANDS, ...NUDGES };
const TABLE_COMMANDS = [
  "merge",
  "split",
  "rowAbove",
  "rowBelow",
  "columnBefore",
  "columnAfter",
  "removeRows",
  "removeColumns",
];
const command = (edit, name, now) => (ALL[name].applies(edit) ? ALL[name].run(edit, now) : edit);

const steps = fc.oneof(
  step("command", 10, fc.constantFrom(...Object.keys(ALL)), command),
  step("table command", 10, fc.constantFrom(...TABLE_COMMANDS), command),
  step("add", 3, fc.constantFrom(...Object.keys(defaults.elements)), (edit, kind, now) => add(edit, kind, now)),
  step("select", 3, fc.nat(255), (edit, bits) =>
    select(
      edit,
      edit.design.elements.filter((_, at) => bits & (1 << (at % 8))).map(({ id }) => id),
    ),
  ),
  step("cells", 8, fc.array(fc.nat(29), { minLength: 4, maxLength: 4 }), (edit, [a, b, c, d]) => {
    const table = edit.design.elements.find(({ kind }) => kind === "table");
    return table
      ? selectCells(edit, table, cellAt(a % table.rows, b % table.cols), cellAt(c % table.rows, d % table.cols))
      : edit;
  }),
  step("box", 3, oneOf({ x: length, y: length, width: length, height: length }), (edit, box, now) =>
    setBox(edit, now.measures, box),
  ),
  step(
    "property",
    5,
    oneOf({
      fontHeight: length,
      lineWidth: length,
      charSpace: length,
      padding: fc.array(length, { maxLength: 2 }),
      degreeOffset: whole,
      degreeLength: whole,
      threshold: whole,
      mirrorMode,
      contentType: fc.constantFrom("typed", "serial", "column"),
    }),
    setProperties,
  ),
  step(
    "label",
    2,
    oneOf({
      labelWidth: length,
      labelHeight: length,
      borderScale: length,
      margin: fc.array(length, { maxLength: 4 }),
      printOrientation: fc.constantFrom(0, 90),
      lockMovement: fc.boolean(),
      mirrorMode,
      tailDirection: fc.constantFrom("up", "left"),
    }),
    setLabel,
  ),
  step("type", 2, fc.constantFrom("", "A-009", "资产\n<&>", "[名称]"), setText),
  step("cell kind", 1, fc.constantFrom(...CELL_KINDS), setCellKind),
  step("rule", 2, fc.tuple(track, fc.nat(3), whole), (edit, [which, index, by], now) =>
    moveRule(edit, now, which, index, by / 10),
  ),
  step("size", 1, fc.tuple(track, length), (edit, [which, size], now) => sizeTracks(edit, now, which, size)),
  step(
    "drag",
    5,
    fc.record({ from: spot, to: spot, shift: fc.boolean(), alt: fc.boolean() }),
    (edit, { from, to, ...keys }, now) =>
      gestureAt({ edit, around: now, point: from, snapping: true, pixels: (count) => count / 10, ...keys }).drag({
        point: to,
        ...keys,
      }).edit,
  ),
);

const total = (sizes) => sizes.reduce((sum, size) => sum + size, 0);
const covered = ({ row, col, rowSpan, colSpan }) =>
  Array.from({ length: rowSpan * colSpan }, (_, at) => `${row + Math.floor(at / colSpan)},${col + (at % colSpan)}`);

/** The rules that are broken, by name. They are written out here, apart from the designer's own limits. */
function brokenRules({ design, selection }, before) {
  const broken = [];
  const need = (holds, rule) => holds || broken.push(rule);
  const sides = [design.labelWidth, design.labelHeight];
  need(
    Math.min(...sides) > 0 && sides[design.printOrientation / 90] <= 265 && Math.max(...sides) <= 1200,
    "label size",
  );
  need(design.borderScale >= 0.1 && design.borderScale <= 1.5, "border scale");
  need(
    design.margin.every((side) => side >= 0),
    "margins",
  );
  const ids = design.elements.map(({ id }) => id);
  need(new Set(ids).size === ids.length && selection.ids.every((id) => ids.includes(id)), "ids");

  for (const element of design.elements.flatMap((item) => [item, ...(item.cells ?? [])])) {
    need([0, 90, 180, 270].includes(element.orientation), "rotation");
    need(!("fontHeight" in element) || element.fontHeight > 0, "font size");
    if (element.contentType !== "serial") continue;
    need(element.degreeOffset !== 0 && Math.abs(element.degreeOffset) <= 10, "serial step");
    need(element.degreeLength >= 0 && element.degreeLength <= 9, "serial length");
  }
  for (const item of design.elements) {
    const least = { line: 0.25, arcText: 5, rectangle: Math.max(0.5, 2 * item.lineWidth) }[item.kind] ?? 0.5;
    need(Math.min(item.width, item.height) >= least && Number.isFinite(item.x + item.y), `size of ${item.kind}`);
    const old = before.elements.find(({ id }) => id === item.id);
    if (old?.lockMovement)
      need(
        ["x", "y", "width", "height"].every((side) => old[side] === item[side]),
        "lock",
      );
    if (!old) need(!before.elements.some(({ x, y }) => x === item.x && y === item.y), "place of a new element");
    if (item.kind !== "table") continue;

    const { rows, cols, rowHeight, colWidth, lineWidth } = item;
    need(Math.min(rows, cols) >= 1 && Math.max(rows, cols) <= 30, "rows and columns");
    need(item.cells.length === rows * cols && rowHeight.length === rows && colWidth.length === cols, "table lists");
    need(
      item.cells.every((cell) => cell.lockMovement && CELL_KINDS.includes(cell.kind)),
      "cells",
    );
    need(Math.min(...rowHeight, ...colWidth) >= 0.5, "cell size");
    const [across, down] = item.orientation % 180 ? [item.height, item.width] : [item.width, item.height];
    need(Math.abs(total(colWidth) + (cols + 1) * lineWidth - across) < 0.03, "columns fill the table");
    need(Math.abs(total(rowHeight) + (rows + 1) * lineWidth - down) < 0.03, "rows fill the table");
    const all = covered({ row: 0, col: 0, rowSpan: rows, colSpan: cols });
    const merged = item.group.flatMap(covered);
    need(
      item.group.every((region) => covered(region).length > 1),
      "a merge has two cells",
    );
    need(
      new Set(merged).size === merged.length && merged.every((cell) => all.includes(cell)),
      "merges apart and inside",
    );
    if (selection.cells && selection.ids[0] === item.id)
      need(
        covered(selection.cells).every((cell) => all.includes(cell)),
        "selected cells",
      );
  }
  return broken;
}

function deepFreeze(value) {
  if (typeof value === "object" && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

test("random commands keep the document within its rules, and undoing them all restores it", async () => {
  const start = deepFreeze(["text", "qrcode", "table"].reduce((edit, kind) => add(edit, kind, around), blank()));
  const changed = new Set();
  const property = fc.asyncProperty(fc.array(steps, { minLength: 1, maxLength: 60, size: "max" }), async (list) => {
    let history = startHistory(start);
    for (const { name, value, run } of list) {
      const before = history.present;
      // The engine has answered before some steps, and not yet before others.
      const now = name === "drag" || name === "rule" || name === "box" ? await measured(before) : around;
      history = record(history, deepFreeze(run(before, value, now)));
      expect(brokenRules(history.present, before.design)).toEqual([]);
      if (history.present.design !== before.design) changed.add(name === "table command" ? value : name);
    }
    const { design } = history.present;
    const saved = await saveLabel(design);
    expect(await saveLabel(await parseLabel(saved))).toBe(saved);

    while (history.past.length > 0) history = undo(history);
    expect(history.present.design).toBe(start.design);
    while (history.future.length > 0) history = redo(history);
    expect(history.present.design).toBe(design);
  });
  await fc.assert(property, { seed: 20260318, numRuns: Number(process.env.PROPERTY_RUNS ?? 120) });
  expect([...changed]).toEqual(expect.arrayContaining([...TABLE_COMMANDS, "drag", "rule", "type", "cell kind", "box"]));
});

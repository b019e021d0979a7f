import { expect, test } from "vitest";
import { add } from "../../../web/app/designer/model/create.ts";
import { record, startHistory, undo } from "../../../web/app/designer/model/history.ts";
import { setLabel } from "../../../web/app/designer/model/properties.ts";
import { beforeResize, scaleContent } from "../../../web/app/designer/model/scale.ts";
import { parseLabel } from "../../../web/common/labels/node.ts";
import { GENERAL_TEMPLATES } from "../../../web/server/features/templates/general/index.ts";
import { around, blank, editOf, last } from "./support.ts";

const change = (history, patch) => record(history, setLabel(history.present, patch));

test("scaling is offered from the size that the content was made for, until an element changes", () => {
  const start = startHistory(add(blank({ labelWidth: 60, labelHeight: 40 }), "text", around));
  const resized = change(change(start, { labelWidth: 30 }), { labelHeight: 20 });
  expect(beforeResize(resized)).toMatchObject({ labelWidth: 60, labelHeight: 40 });
  const scaled = record(resized, scaleContent(resized.present, beforeResize(resized)));
  expect(last(scaled.present)).toMatchObject({ x: 1, y: 1, width: 14, fontHeight: 2 });
  expect(beforeResize(scaled)).toBeUndefined();
  expect(beforeResize(undo(scaled))).toBe(start.present.design);
  expect(beforeResize(change(resized, { labelWidth: 60, labelHeight: 40 }))).toBeUndefined();
  expect(beforeResize(change(startHistory(blank()), { labelWidth: 30 }))).toBeUndefined();
});

test("every general template stays on a label of another shape, with square 2D codes", async () => {
  for (const { content } of GENERAL_TEMPLATES) {
    const edit = editOf(await parseLabel(content));
    const { design } = scaleContent(
      setLabel(edit, { labelWidth: 35, labelHeight: 32, lockMovement: true }),
      edit.design,
    );
    const isOutside = ({ x, y, width, height }) => Math.min(x, y) < 0 || x + width > 35.01 || y + height > 32.01;
    expect(design.elements.filter(isOutside)).toEqual([]);
    expect(design.elements.filter(({ kind, width, height }) => kind === "qrcode" && width !== height)).toEqual([]);
  }
});

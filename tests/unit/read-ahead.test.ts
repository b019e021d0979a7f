import { expect, test } from "vitest";
import { PART_ROWS } from "../../web/common/printing/api.ts";
import { readingAhead } from "../../web/common/printing/read-ahead.ts";

/** A batch whose parts each hold their own number. The call that begins at `failingPart` fails. */
function batchOf(partCount, failingPart) {
  const calls = [];
  const columns = readingAhead(partCount * PART_ROWS, async (_, first, count) => {
    calls.push(first);
    if (first === failingPart) throw new Error("No answer");
    return Array.from({ length: Math.min(count, partCount - first) }, (_, at) => ({ id: [first + at] }));
  });
  return { calls, read: (part) => columns(1, part) };
}

test.each([
  [1, [0]],
  [2, [0, 1]],
  [11, [0, 1]],
  [12, [0, 1, 11]],
  [35, [0, 1, 11, 21, 31]],
])("each of %i parts is the one asked for, and is fetched once", async (partCount, firstParts) => {
  const { calls, read } = batchOf(partCount);
  for (let part = 0; part < partCount; part++) expect(await read(part)).toEqual({ id: [part] });
  expect(calls).toEqual(firstParts);
  // A thread that joins late starts with a part that has been dropped.
  expect(await read(0)).toEqual({ id: [0] });
});

test("a call ahead that fails is reported at its own parts", async () => {
  const { calls, read } = batchOf(20, 11);
  expect(await read(1)).toEqual({ id: [1] });
  expect(calls).toEqual([1, 11]);
  await expect(read(11)).rejects.toThrow("No answer");
});

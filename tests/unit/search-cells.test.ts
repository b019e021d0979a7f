import fc from "fast-check";
import { expect, test } from "vitest";
import { BLOCK, emptyBits, membersOf } from "../../web/common/assets/search/bits.ts";
import { passingBits, readCells } from "../../web/common/assets/search/cells.ts";
import { editedNumbers } from "../../web/common/assets/search/column.ts";
import { Keys } from "../../web/common/assets/search/keys.ts";
import { Memory } from "../../web/server/platform/scope/memory.ts";

test("a column passes the values in a range, also where their spread just fills a cell", () => {
  const everyAsset = emptyBits().fill(0xffff);
  for (const spread of [8, 16, 32].flatMap((bits) => [2 ** bits - 2, 2 ** bits - 1, 2 ** bits])) {
    const cells = readCells(editedNumbers(undefined, { offsets: [0, 17, BLOCK - 1], values: [-5, 0, spread - 5] }));
    const passing = (range) => [...membersOf(passingBits(cells, everyAsset, range))];
    expect(passing({ from: -Infinity, to: Infinity })).toEqual([0, 17, BLOCK - 1]);
    expect(passing({ from: spread - 5, to: spread - 5 })).toEqual([BLOCK - 1]);
    expect(passing({ from: -6, to: 0, wanted: Uint8Array.of(1, 0, 1, 1, 1, 1, 1) })).toEqual([17]);
  }
});

test("the places of a range of keys hold those keys and no others", () => {
  const key = fc.string({ unit: fc.constantFrom(..."ab电𠀀"), minLength: 1, maxLength: 3 });
  const property = fc.property(fc.uniqueArray(key), key, key, (all, least, greatest) => {
    const keys = new Keys(all.sort().join("\n"));
    const { from, to } = keys.placesIn({ least, greatest });
    const found = Array.from({ length: to - from + 1 }, (_, step) => keys.at(from + step));
    expect(found).toEqual(all.filter((each) => each >= least && each <= greatest));
  });
  fc.assert(property, { seed: 9 });
});

test("a memory answers only for the same version, and forgets the least recently used to stay within its bound", () => {
  const memory = new Memory(5, (text) => text.length);
  memory.keep("a", "1", "aa");
  memory.keep("b", "1", "bb");
  expect([memory.get("a", "1"), memory.get("a", "2")]).toEqual(["aa", undefined]);
  memory.keep("c", "1", "cc");
  expect(["a", "b", "c"].map((key) => memory.get(key, "1"))).toEqual(["aa", undefined, "cc"]);
  expect(memory.keep("d", "1", "dddddd")).toBe("dddddd");
  expect(memory.get("d", "1")).toBeUndefined();
});

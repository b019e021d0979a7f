// Random edits and events, day after day: nothing that counts from today changes the register of an earlier day.
import fc from "fast-check";
import { expect, test } from "vitest";
import { BLANK_SOURCE, Book, termsOf } from "../../web/common/books/book.ts";
import { standingOn } from "../../web/common/books/day.ts";
import { planEvent } from "../../web/common/books/effect.ts";
import { monthOf } from "../../web/common/books/months.ts";
import { nextLedger } from "../../web/common/books/record.ts";
import { addDays } from "../../web/common/calendar.ts";

const DESK = {
  ...BLANK_SOURCE,
  priceFen: 120_000,
  lifeMonths: 36,
  boughtOn: "2024-03-10",
  quantity: 9,
  depreciationMethod: "straightLine",
};

/** Few values, so that an edit is often changed back. The lowest price is less than what has been written off. */
const patch = fc.record(
  {
    priceFen: fc.constantFrom(120_000, 20_000, 500_000),
    residualFen: fc.constantFrom(null, 1000),
    lifeMonths: fc.constantFrom(36, 48),
    depreciationMethod: fc.constantFrom("straightLine", "sumOfYears"),
    departmentId: fc.constantFrom(1, 2),
  },
  { requiredKeys: [] },
);
const edit = fc.record({ patch, isImport: fc.constantFrom(false, false, false, true) });
const event = fc.constantFrom(
  { kind: "improve", amount: 70 },
  { kind: "estimate", lifeMonths: 60 },
  { kind: "impair", recoverable: 150 },
  { kind: "dispose", quantity: 1 },
);
const act = fc.oneof({ arbitrary: edit, weight: 4 }, { arbitrary: event, weight: 1 });
const days = fc.array(fc.array(act, { maxLength: 2 }), { minLength: 12, maxLength: 12 });
const timing = fc.constantFrom("enterprise", "government");

function afterAct(book, { patch, isImport, ...input }, today, id) {
  if (patch) {
    const after = { ...book.source, ...patch };
    const dating = { treatment: "change", month: monthOf(today), on: today, sourceId: isImport ? id : undefined };
    return { ...after, ledger: nextLedger(book.source, after, dating) };
  }
  try {
    return planEvent(book, input, { code: "A", today, firstOpen: -Infinity, slipId: id }).after;
  } catch (error) {
    if (!["notImpaired", "sameEstimate", "partTooLarge", "residualAboveNet"].includes(error.code)) throw error;
    return book.source;
  }
}

function registerOn(book, day) {
  const standing = standingOn(book, day);
  if (!standing) return undefined;
  const { cost, depreciation, impairment } = standing.position;
  return { cost, depreciation, impairment, terms: standing.terms, departmentId: standing.place.departmentId };
}

test("each day keeps the figures that it ended with", () => {
  const property = fc.property(days, timing, fc.boolean(), (history, timing, losesLife) => {
    let book = new Book(DESK, timing);
    let today = "2025-06-12";
    let id = 0;
    const seen = new Map();
    for (const acts of history) {
      for (const each of acts) book = new Book(afterAct(book, each, today, ++id), timing);
      seen.set(today, registerOn(book, today));
      expect(seen.get(today)?.terms ?? null).toEqual(termsOf(book.source));
      today = addDays(today, 2);
    }
    if (losesLife) book = new Book(afterAct(book, { patch: { lifeMonths: null } }, today), timing);
    for (const [day, figures] of seen) expect(registerOn(book, day), day).toEqual(figures);
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});

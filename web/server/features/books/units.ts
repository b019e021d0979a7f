import type { z } from "zod";
import { Book, withMethod } from "../../../common/books/book.ts";
import { bookErrors as errors } from "../../../common/books/errors.ts";
import { recordUnits } from "../../../common/books/events.ts";
import { ledgerText } from "../../../common/books/ledger.ts";
import { monthNumber, monthOf, monthText } from "../../../common/books/months.ts";
import { Walk } from "../../../common/books/walk.ts";
import { route } from "../../platform/http/route.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { firstOpenMonth, readBookState, readMethods } from "../assets/book-state.ts";
import { requireAssets } from "../assets/checks.ts";
import { updateAssets } from "../assets/store/index.ts";

function takesUnits(book: Book, month: number): boolean {
  const walk = new Walk(book);
  walk.to(month, false);
  return walk.takesUnitsIn(month);
}

async function record(tx: WriteScope, { month, assets }: z.output<typeof recordUnits.input>): Promise<null> {
  const unitsOf = new Map(assets.map(({ assetId, units }) => [assetId, units]));
  const rows = await requireAssets(tx, [...unitsOf.keys()]);
  const state = await readBookState(tx);
  const firstOpen = firstOpenMonth(state);
  if (monthNumber(month) < firstOpen) throw errors.monthClosed({ month, open: monthText(firstOpen) });
  if (month > monthOf(tx.today())) throw errors.monthNotBegun({ month });
  const methods = await readMethods(tx);
  for (const before of rows) {
    const book = new Book(withMethod(before, methods.get(before.classificationId)), state.timing);
    const done = unitsOf.get(before.id) ?? null;
    if (done !== null && !takesUnits(book, monthNumber(month))) throw errors.notByUnits({ code: before.code, month });
    const { [month]: former = null, ...units } = book.ledger.units ?? {};
    if (done === former) continue;
    if (done !== null) units[month] = done;
    const patch = { ledger: ledgerText({ ...book.ledger, units }) };
    await updateAssets(tx, [{ before, patch }], { kind: "units", note: `${month}: ${done ?? "—"}` });
  }
  return null;
}

export const unitsRoute = route(recordUnits, ({ scope, input }) => scope.commit((tx) => record(tx, input)));

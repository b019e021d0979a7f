// What an event does, as its dialog previews it and its slip states it.
import { DEPRECIATION_METHOD_NAMES } from "../../../common/assets/model.ts";
import type { EventEffect, SlipFigures } from "../../../common/books/events.ts";
import { formatCount } from "../../core/format.ts";
import type { Figure } from "../Figures.tsx";
import type { Wording } from "../reports/wording.ts";
import type { Table, TableRow } from "../table.ts";
import type { Words } from "../words.ts";
import type { Text } from "./text.ts";

export function effectTable(effect: EventEffect, t: Text, { words, language }: Wording): Table {
  const { before, after, chargesFrom } = effect;
  const isWhole = effect.disposal?.isWhole === true;
  const part = isWhole ? null : effect.part;
  const row = (
    name: string,
    value: (figures: Partial<SlipFigures>) => string | number | null | undefined,
  ): TableRow => {
    const shown = [before, ...(part ? [part] : []), after];
    return { cells: [{ value: name }, ...shown.map((figures) => ({ value: value(figures) }))] };
  };
  const amountRow = (name: "cost" | "depreciation" | "impairment" | "net" | "residual"): TableRow =>
    row(words(name), (figures) => figures[name]);
  // As text, since their columns hold amounts.
  const countRows = (["quantity", "lifeMonths", "totalUnits"] as const)
    .filter((name) => !isWhole && before[name] !== after[name])
    .map((name) =>
      row(words(name), (figures) => (typeof figures[name] === "number" ? formatCount(figures[name]) : "")),
    );
  const methodRow = row(words("method"), ({ method }) => method && DEPRECIATION_METHOD_NAMES[method][language]);
  const headers = [t("before"), ...(part ? [t("part")] : []), t("after")];
  return {
    name: t("effect"),
    columns: [
      { header: words("item"), type: "text" },
      ...headers.map((header) => ({ header, type: "money" as const })),
    ],
    rows: [
      amountRow("cost"),
      amountRow("depreciation"),
      ...(before.impairment || after.impairment ? [amountRow("impairment")] : []),
      { ...amountRow("net"), look: "total" },
      ...(!isWhole && before.residual !== after.residual ? [amountRow("residual")] : []),
      ...countRows,
      ...(before.method === after.method ? [] : [methodRow]),
      ...(isWhole ? [] : [row(t("nextCharge", { month: chargesFrom }), (figures) => figures.nextCharge)]),
    ],
  };
}

export function resultFigures({ disposal }: EventEffect, words: Words): Figure[] {
  if (!disposal) return [];
  return (["proceeds", "vat", "clearingCosts", "gain"] as const).map((name) => [words(name), disposal[name]]);
}

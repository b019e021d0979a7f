// An asset's last label, drawn again from its kept values, and the same label with today's.
import { currencySign } from "../currency.ts";
import type { LabelEngine, Page, Row } from "../labels/types.ts";
import { codeColumns } from "./bindings.ts";
import { hostOptions, type Loaders } from "./labels.ts";
import type { LastLabel } from "./outdated.ts";
import { signedColumns } from "./price-signs.ts";

export const SIDES = ["printed", "current"] as const;
export type Side = (typeof SIDES)[number];

/** Both have the job's template, time and serial number, so they differ only where a value does. */
export async function redraw(
  engine: Pick<LabelEngine, "openLabel">,
  last: LastLabel,
  currencyNow: string,
  loaders: Loaders,
): Promise<Record<Side, Page>> {
  const { dpi, now, bindings, fonts } = last.look;
  const options = { dpi, now, codeColumns: codeColumns(bindings), ...hostOptions(fonts, loaders) };
  const label = await engine.openLabel(last.templateContent, options);

  function rowOf(side: Side, currency: string | undefined): Row {
    const signed = currency ? signedColumns(label.document.elements, bindings, currency) : [];
    const cells = Object.entries(bindings).map(([column, source]) => {
      const value = last.values.find((each) => each.source === source)?.[side] ?? "";
      const sign = currency && signed.includes(column) ? currencySign(currency) : "";
      return [column, value && sign + value];
    });
    return Object.fromEntries(cells);
  }

  try {
    return {
      printed: await label.renderPage(rowOf("printed", last.currency), last.page),
      current: await label.renderPage(rowOf("current", currencyNow), last.page),
    };
  } finally {
    label.close();
  }
}

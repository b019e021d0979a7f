// How an import's check and its record name rows, and show their changes.
import type { ReactElement } from "react";
import type { ShownChange } from "../../common/import/api.ts";
import type { RowSet } from "../../common/import/reconciliation.ts";
import { placeOf, rowNumberOf } from "../../common/import/row-ids.ts";
import { useText } from "./text.ts";

/** A row or a run of rows as the user finds it in the file, such as 家具 3–7. */
export function rowsName(sheets: readonly string[], first: number, last = first): string {
  const { row, sheet } = placeOf(first, sheets);
  return [sheet, first === last ? row : `${row}–${rowNumberOf(last)}`].filter(Boolean).join(" ");
}

export function RowRanges({ set, sheets }: { set: RowSet; sheets: readonly string[] }): ReactElement {
  const t = useText();
  const listed = set.ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const names = set.ranges.map(([first, last]) => rowsName(sheets, first, last));
  return <p>{t("inRows", { rows: names.join(", ") + (listed < set.count ? ", …" : "") })}</p>;
}

export function OldAndNew({ from, to }: Omit<ShownChange, "column">): ReactElement {
  const t = useText();
  return (
    <>
      <del className="muted">{from || t("blankValue")}</del> → <ins>{to || t("blankValue")}</ins>
    </>
  );
}

import type { ReactElement } from "react";
import { Clock } from "../../common/clock.ts";
import { currencyUnit } from "../../common/currency.ts";
import type { Item } from "../../common/inventory/items.ts";
import type { OrderDetails } from "../../common/inventory/orders.ts";
import { toFen, toYuan } from "../../common/money.ts";
import { sortedByText } from "../../common/text/order.ts";
import { formatCount, formatMoment, formatMoney, joined } from "../core/format.ts";
import { useSeesPrices } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Scrolling } from "../ui/Scrolling.tsx";
import { registeredPlace, useOutcomeOf, useSeenPlace } from "./item-words.ts";
import { useText } from "./text.ts";

export function totalPriceOf(items: readonly Item[]): number {
  const fen = items.reduce((sum, { buyPrice }) => sum + toFen(buyPrice ?? 0), 0);
  return toYuan(fen);
}

function groupByDepartment(items: readonly Item[]): { path: string; items: Item[] }[] {
  const groups = new Map<string, { path: string; items: Item[] }>();
  for (const item of items) {
    const group = groups.get(item.DeptName) ?? { path: item.DeptName, items: [] };
    group.items.push(item);
    groups.set(item.DeptName, group);
  }
  return sortedByText(groups.values(), ({ path }) => path);
}

interface Column {
  readonly title: string;
  readonly className?: string;
  readonly text: (item: Item) => string;
}

/** The price comes last. A column that is blank in every row is left out, which gives the others room. */
function useColumns(items: readonly Item[], byDepartment: boolean, order: OrderDetails): Column[] {
  const clock = Clock.of(order.timeZone);
  const currency = currencyUnit(order.currency)[useLanguage()];
  const t = useText();
  const outcomeOf = useOutcomeOf();
  const seenPlace = useSeenPlace();
  function seen(item: Item): string {
    const { sighting } = item;
    return sighting ? joined(sighting.depositSite, sighting.by, formatMoment(sighting.time, clock)) : seenPlace(item);
  }
  const optional: Column[] = [
    {
      title: t("registered"),
      text: (item) => (byDepartment ? joined(item.depositSite, item.StaffName) : registeredPlace(item)),
    },
    { title: t("seen"), text: seen },
    { title: t("resolution"), className: "report-outcome", text: outcomeOf },
    {
      title: t("quantity"),
      className: "number",
      text: ({ quantity }) => (quantity === null ? "" : formatCount(quantity)),
    },
  ];
  const price: Column = {
    title: t("price", { currency }),
    className: "number",
    text: ({ buyPrice }) => (buyPrice === null ? "" : formatMoney(buyPrice)),
  };
  const seesPrices = useSeesPrices();
  return [
    { title: t("code"), className: "report-code", text: (item) => item.assetCoding },
    { title: t("assetName"), text: (item) => item.assetName || t("unknownCode") },
    ...optional.filter(({ text }) => items.some((item) => text(item) !== "")),
    ...(seesPrices ? [price] : []),
  ];
}

interface ReportSectionProps {
  title: string;
  items: readonly Item[];
  order: OrderDetails;
  /** Gives each department a heading with its subtotal. */
  byDepartment?: boolean;
}

export function ReportSection({ title, items, order, byDepartment = false }: ReportSectionProps): ReactElement | null {
  const t = useText();
  const columns = useColumns(items, byDepartment, order);
  const seesPrices = useSeesPrices();
  if (items.length === 0) return null;

  const sumRow = (label: string, rows: readonly Item[]): ReactElement => (
    <tr>
      <th colSpan={columns.length - Number(seesPrices)}>{label}</th>
      {seesPrices && <th className="number">{formatMoney(totalPriceOf(rows))}</th>}
    </tr>
  );
  const groups = byDepartment ? groupByDepartment(items) : [{ path: "", items }];
  const unpriced = seesPrices ? items.filter(({ buyPrice }) => buyPrice === null).length : 0;
  const total = [t("total", { count: items.length }), unpriced > 0 ? t("unpriced", { count: unpriced }) : ""];
  return (
    <section>
      <h2>{title}</h2>
      <Scrolling className="report-table">
        <table>
          <thead>
            <tr>
              {columns.map(({ title, className }) => (
                <th key={title} className={className}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {groups.map(({ path, items: rows }) => (
            <tbody key={path} className="report-group">
              {byDepartment && sumRow(t("subtotal", { name: path || t("noDepartment"), count: rows.length }), rows)}
              {rows.map((item) => (
                <tr key={item.id}>
                  {columns.map(({ title, className, text }) => (
                    <td key={title} className={className}>
                      <span>{text(item)}</span>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
          <tbody>{sumRow(total.join(" "), items)}</tbody>
        </table>
      </Scrolling>
    </section>
  );
}

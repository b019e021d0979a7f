import { Tag } from "@blueprintjs/core";
import type { ReactNode } from "react";
import type { Item, ItemSortKey } from "../../common/inventory/items.ts";
import { Whereabouts, type WhereaboutsProps } from "../assets/Whereabouts.tsx";
import { formatCount, formatMoment, formatMoney } from "../core/format.ts";
import { useSeesPrices } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import type { GridColumn } from "../ui/Grid.tsx";
import { registeredPlace, scanOf, useCountedBy, useOutcomeOf, useSeenPlace } from "./item-words.ts";
import { Result } from "./marks.tsx";
import { useText } from "./text.ts";

type Column = GridColumn<Item, ItemSortKey>;

/** `words` is all of it as text, which stands alone where nothing is named. */
function Where({ words, ...named }: WhereaboutsProps & { words: string }): ReactNode {
  if (!named.place && !named.department[1] && !named.person[1]) return words;
  return (
    <span title={words}>
      <Whereabouts {...named} tabIndex={-1} />
    </span>
  );
}

export function useItemColumns(rows: readonly Item[], isFinished: boolean): Column[] {
  const t = useText();
  const isChinese = useLanguage() === "zh";
  const outcomeOf = useOutcomeOf();
  const seenPlace = useSeenPlace();
  const countedBy = useCountedBy();
  const showsOutcome = isFinished || rows.some(({ removedAs }) => removedAs !== null);
  const outcome: Column = { id: "resolution", title: t("resolution"), width: isChinese ? 130 : 165, cell: outcomeOf };
  const seesPrices = useSeesPrices();
  const columns: Column[] = [
    {
      id: "code",
      title: t("code"),
      frozen: true,
      sortKey: "assetCoding",
      cell: (item) => item.assetCoding,
    },
    {
      id: "result",
      title: t("result"),
      width: isChinese ? 100 : 150,
      sortKey: "result",
      heads: true,
      cell: (item) =>
        item.isOwnWord ? (
          <Tag minimal intent="primary">
            {t("ownWord")}
          </Tag>
        ) : (
          <Result result={item.result} />
        ),
    },
    {
      id: "name",
      title: t("assetName"),
      width: 150,
      sortKey: "assetName",
      heads: true,
      cell: (item) => item.assetName || t("unknownCode"),
    },
    ...(showsOutcome ? [outcome] : []),
    {
      id: "seen",
      title: t("seen"),
      width: 170,
      text: seenPlace,
      cell: (item) => (
        <Where
          words={seenPlace(item)}
          place={scanOf(item).depositSite}
          department={[item.seenDept, item.seenDeptName]}
          person={[item.seenStaff, item.seenStaffName]}
        />
      ),
    },
    {
      id: "registered",
      title: t("registered"),
      width: 210,
      sortKey: "depositSite",
      text: registeredPlace,
      cell: (item) => (
        <Where
          words={registeredPlace(item)}
          place={item.depositSite}
          department={[item.affiliatedDept, item.DeptName]}
          person={[item.affiliatedStaff, item.StaffName]}
        />
      ),
    },
    {
      id: "quantity",
      title: t("quantity"),
      width: 80,
      numeric: true,
      cell: ({ quantity }) => (quantity === null ? "" : formatCount(quantity)),
    },
    {
      id: "price",
      title: t("price"),
      width: 100,
      numeric: true,
      sortKey: "buyPrice",
      cell: ({ buyPrice }) => (buyPrice === null ? "" : formatMoney(buyPrice)),
    },
    { id: "seenBy", title: t("seenBy"), width: 140, cell: countedBy },
    {
      id: "seenTime",
      title: t("seenTime"),
      width: 140,
      sortKey: "seenTime",
      cell: (item) => {
        const { time } = scanOf(item);
        return time && formatMoment(time);
      },
    },
  ];
  return columns.filter(({ id }) => seesPrices || id !== "price");
}

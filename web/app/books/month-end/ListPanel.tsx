import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router-dom";
import type { MonthEnd } from "../../../common/books/closing.ts";
import { type BookAsset, bookAssets } from "../../../common/books/reports.ts";
import { formatCount } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { Loaded } from "../../ui/Loaded.tsx";
import { reportPath } from "../paths.ts";
import { assetColumns } from "../reports/asset-columns.ts";
import { useWording } from "../reports/wording.ts";
import { TableView } from "../TableView.tsx";
import { tableOf } from "../table.ts";
import type { Words } from "../words.ts";
import { useText } from "./text.ts";

const FIRST_ROWS = 8;

type List = Exclude<keyof MonthEnd["counts"], "closing">;

/** Of the list's columns, beside the code and the name. */
const SHOWN: Record<List, Parameters<Words>[0][]> = {
  added: ["addedCost"],
  disposed: ["way", "gain"],
  changed: ["changes"],
  unvalued: ["gaps", "department", "classification"],
  lackingUnits: ["totalUnits", "department"],
};

interface ListPanelProps {
  list: List;
  end: MonthEnd;
  /** The last cell of an asset's row. */
  action?: (asset: BookAsset) => ReactNode;
  children?: ReactNode;
}

/** The first assets of one of the month's lists. */
export function ListPanel({ list, end: { month, counts }, action, children }: ListPanelProps): ReactElement {
  const t = useText();
  const wording = useWording();
  const total = formatCount(counts[list]);
  const isEmpty = counts[list] === 0;
  const query = useCall(bookAssets, { to: month, list, after: 0, length: FIRST_ROWS }, { enabled: !isEmpty });
  const headers = (["code", "name", ...SHOWN[list]] as const).map((word) => wording.words(word));
  const columns = assetColumns(list, wording).filter(({ header }) => headers.includes(header));
  const title = isEmpty ? t(list) : t("counted", { title: t(list), total });
  return (
    <section className="panel stack" aria-label={t(list)}>
      <div className="row">
        <h2 className="section-title grow">{title}</h2>
        {counts[list] > FIRST_ROWS && (
          <Link to={reportPath({ report: list, from: month, to: month })}>{t("showAll", { total })}</Link>
        )}
      </div>
      {children}
      {isEmpty ? (
        <span className="muted">{t("none")}</span>
      ) : (
        <Loaded query={query}>
          {({ assets }) => (
            <TableView
              table={tableOf(t(list), columns, assets)}
              action={action && ((at) => assets[at] && action(assets[at]))}
            />
          )}
        </Loaded>
      )}
    </section>
  );
}

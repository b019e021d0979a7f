import type { ReactElement } from "react";
import { Permission } from "../../common/api/permissions.ts";
import { AssetStatus, DEPRECIATION_METHOD_NAMES } from "../../common/assets/model.ts";
import type { Asset } from "../../common/assets/query.ts";
import { type AssetBook, assetBook, type ScheduleRow } from "../../common/books/events.ts";
import { monthOf } from "../../common/books/months.ts";
import { bookEventPath } from "../assets/paths.ts";
import { today } from "../core/clock.ts";
import { formatCount, formatMoney, joined } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { amountsOf } from "./columns.ts";
import { Figures } from "./Figures.tsx";
import { useFix } from "./FixDialog.tsx";
import { TableView } from "./TableView.tsx";
import { type Column, tableOf } from "./table.ts";
import { useText } from "./text.ts";
import { ValueChart } from "./ValueChart.tsx";
import { gapWords, useWords } from "./words.ts";

function Schedule({ schedule }: Pick<AssetBook, "schedule">): ReactElement {
  const t = useText();
  const words = useWords();
  const noteOf = ({ isClosed, corrected }: ScheduleRow): string =>
    joined(isClosed && words("closed"), corrected !== 0 && t("withCorrection", { amount: formatMoney(corrected) }));
  const ifAny = (isWanted: (row: ScheduleRow) => boolean, column: Column<ScheduleRow>): Column<ScheduleRow>[] =>
    schedule.some(isWanted) ? [column] : [];
  const columns: Column<ScheduleRow>[] = [
    { header: words("month"), type: "date", value: (row) => row.month },
    ...ifAny((row) => row.cost !== schedule[0]?.cost, {
      header: words("cost"),
      type: "money",
      value: (row) => row.cost,
    }),
    ...ifAny((row) => row.units !== null, { header: words("units"), type: "number", value: (row) => row.units }),
    { header: words("charge"), type: "money", value: (row) => row.charge },
    { header: words("depreciation"), type: "money", value: (row) => row.depreciation },
    ...ifAny((row) => row.impairment !== 0, {
      header: words("impairment"),
      type: "money",
      value: (row) => row.impairment,
    }),
    { header: words("net"), type: "money", value: (row) => row.net },
    ...ifAny((row) => noteOf(row) !== "", { header: t("state"), type: "text", value: noteOf }),
  ];
  return (
    <details className="value-schedule">
      <summary>{t("schedule")}</summary>
      <TableView table={tableOf(t("schedule"), columns, schedule)} />
    </details>
  );
}

function Unvalued({ asset }: { asset: Asset }): ReactElement {
  const t = useText();
  const words = useWords();
  const fix = useFix();
  return (
    <div className="row">
      <span className="muted">{t("cannotValue", { gaps: gapWords(words, asset.gaps) })}</span>
      {fix.button({ assetId: asset.id, code: asset.assetCoding })}
      {fix.dialog}
    </div>
  );
}

function Valued({ asset }: { asset: Asset }): ReactElement {
  const t = useText();
  const may = useMay();
  const method = DEPRECIATION_METHOD_NAMES[asset.appliedMethod][useLanguage()];
  const query = useCall(assetBook, { assetId: asset.id });
  const month = monthOf(today());
  const { opening, scrapDate } = asset;
  const isByUnits = asset.appliedMethod === "unitsOfWork";
  const notesOf = ({ unitsUsed }: AssetBook): string[] =>
    [
      t("asOf", { method, month }),
      isByUnits && t("unitsUsed", { used: formatCount(unitsUsed), total: formatCount(asset.totalUnits ?? 0) }),
      opening && t("opening", { month: opening.month, amount: formatMoney(opening.accumulatedDepreciation) }),
      scrapDate && t("stopped", { month: monthOf(scrapDate) }),
    ].filter((note) => typeof note === "string");
  return (
    <div className={query.isPending ? "stack value-pending" : "stack"}>
      <Figures of={amountsOf(asset.impairment).map((amount) => [t(amount), asset[amount]])} />
      <Loaded query={query}>
        {(book) => (
          <>
            <div className="row">
              <span className="muted">{notesOf(book).join(" · ")}</span>
              {isByUnits && may([Permission.keepBooks]) && (
                <LinkButton size="small" text={t("recordUnits")} to={bookEventPath(asset.id, "units")} />
              )}
            </div>
            {book.schedule.length > 1 && <ValueChart schedule={book.schedule} month={month} />}
            {book.schedule.length > 0 && <Schedule schedule={book.schedule} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

/** What an asset is worth now, and in each month of its life. */
export default function AssetValue({ asset }: { asset: Asset }): ReactElement {
  const t = useText();
  if (asset.status === AssetStatus.scrapped && asset.scrapDate === null) {
    return <p className="muted">{t("leftUndated")}</p>;
  }
  return asset.gaps?.length ? <Unvalued asset={asset} /> : <Valued asset={asset} />;
}

import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { type BookList, bookAssets } from "../../../common/books/reports.ts";
import { assetPath } from "../../assets/paths.ts";
import { useCall } from "../../core/queries.ts";
import { Grid } from "../../ui/Grid.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { Figures } from "../Figures.tsx";
import { useFix } from "../FixDialog.tsx";
import { gridColumn } from "../TableView.tsx";
import { amountColumns, assetColumns } from "./asset-columns.ts";
import type { Period } from "./request.ts";
import { StateLine } from "./StateLine.tsx";
import { useWording } from "./wording.ts";

interface AssetGridProps {
  list: BookList;
  period: Period;
  page?: number;
  onPage: (page: number) => void;
}

/** A page of the assets behind a figure, below the sums of all of them. */
export function AssetGrid({ list, period, page, onPage }: AssetGridProps): ReactElement {
  const wording = useWording();
  const { t, words } = wording;
  const navigate = useNavigate();
  const fix = useFix();
  const query = useCall(bookAssets, { ...period, list, ...usePaging(page) }, { keep: true });
  const columns = assetColumns(list, wording).map((column, at) => ({ ...gridColumn(column, at), frozen: at === 0 }));
  const amounts = amountColumns(list, words);
  if (list === "unvalued") {
    columns.splice(3, 0, { id: "fix", title: "", width: 70, frozen: false, cell: (asset) => fix.button(asset) });
  }
  return (
    <>
      <Loaded query={query}>
        {({ assets, count, total, isClosed }) => (
          <>
            {total && amounts.length > 0 && (
              <div className="panel" aria-busy={query.isPlaceholderData}>
                <Figures
                  of={amounts.map(({ header, value }) => [header, query.isPlaceholderData ? null : value(total)])}
                />
              </div>
            )}
            <Grid
              label={t(list)}
              rows={assets}
              columns={columns}
              rowName={({ code }) => code}
              onOpen={({ assetId, isGone }) => isGone || navigate(assetPath(assetId))}
              pageKey={page}
              empty={<NonIdealState title={t("nothing")} />}
            />
            <Pager page={page} total={count ?? 0} onPage={onPage}>
              <StateLine isClosed={isClosed} />
            </Pager>
          </>
        )}
      </Loaded>
      {fix.dialog}
    </>
  );
}

import "../books.css";
import { Button, Callout } from "@blueprintjs/core";
import { Cog, Lock, Unlock } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { optional } from "../../../common/api/fields.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { bookStatus, type MonthEnd, monthEnd } from "../../../common/books/closing.ts";
import { month as monthField } from "../../../common/books/months.ts";
import type { BookAsset, BookList } from "../../../common/books/reports.ts";
import { useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { useAddressFilters } from "../../ui/address.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { RowAction } from "../../ui/RowAction.tsx";
import { UnitsDialog } from "../events/UnitsDialog.tsx";
import { type Figure, Figures } from "../Figures.tsx";
import { useFix } from "../FixDialog.tsx";
import { MonthPicker } from "../MonthPicker.tsx";
import { reportPath, SETTINGS_PATH } from "../paths.ts";
import { closeTable } from "../reports/records.ts";
import { allocationTable } from "../reports/roll-forward.ts";
import { StateLine } from "../reports/StateLine.tsx";
import { useWording } from "../reports/wording.ts";
import { TableView } from "../TableView.tsx";
import { sumOfYuan } from "../table.ts";
import type { Words } from "../words.ts";
import { CloseDialog, ReopenDialog } from "./dialogs.tsx";
import { ListPanel } from "./ListPanel.tsx";
import { useText } from "./text.ts";

const ADDRESS = { month: optional(monthField) };
const LATEST_CLOSES = 24;

/** From the opening net value to the closing one. */
function figuresOf({ month, total }: MonthEnd, words: Words): Figure[] {
  const { cost, depreciation, impairment } = total;
  const figure = (word: Parameters<Words>[0], amount: number, report: BookList): Figure => [
    words(word),
    amount,
    reportPath({ report, from: month, to: month }),
  ];
  const ifAny = (shown: Figure): Figure[] => (shown[1] === 0 ? [] : [shown]);
  return [
    figure("openingNet", total.openingNet, "opening"),
    figure("addedCost", cost.added, "added"),
    figure("charge", total.charge, "charged"),
    ...ifAny(figure("broughtIn", depreciation.broughtIn, "charged")),
    ...ifAny(figure("impaired", impairment.added, "impaired")),
    figure("removedNet", sumOfYuan([cost.removed, -depreciation.removed, -impairment.removed]), "disposed"),
    ...ifAny(figure("moved", sumOfYuan([cost.moved, -depreciation.moved, -impairment.moved]), "moved")),
    figure("closingNet", total.closingNet, "closing"),
  ];
}

function Review({ end }: { end: MonthEnd }): ReactElement {
  const t = useText();
  const wording = useWording();
  const may = useMay();
  const fix = useFix();
  const [measured, setMeasured] = useState<BookAsset>();
  const { month, counts, isClosed } = end;
  const recordButton = (asset: BookAsset): ReactElement => (
    <RowAction text={t("record")} of={asset.code} onClick={() => setMeasured(asset)} />
  );
  return (
    <>
      <div className="panel">
        <Figures of={figuresOf(end, wording.words)} />
      </div>
      {counts.unvalued > 0 && (
        <ListPanel list="unvalued" end={end} action={fix.button}>
          <Callout compact intent="warning" icon={null} className="row">
            {t("unvaluedHint")}
            {may([Permission.classifications]) && (
              <LinkButton size="small" text={t("toClassifications")} to="/asset/classify" />
            )}
          </Callout>
        </ListPanel>
      )}
      {counts.lackingUnits > 0 && (
        <ListPanel
          list="lackingUnits"
          end={end}
          action={!isClosed && may([Permission.keepBooks]) ? recordButton : undefined}
        />
      )}
      <div className="book-columns">
        <ListPanel list="added" end={end} />
        <ListPanel list="disposed" end={end} />
        <ListPanel list="changed" end={end} />
        <Panel title={wording.t("allocation")}>
          <TableView table={allocationTable(end.departments, { from: month, to: month }, wording)} />
        </Panel>
      </div>
      {fix.dialog}
      {measured && (
        <UnitsDialog
          assetId={measured.assetId}
          code={measured.code}
          month={month}
          onClose={() => setMeasured(undefined)}
        />
      )}
    </>
  );
}

export default function MonthEndPage(): ReactElement {
  const t = useText();
  const wording = useWording();
  const may = useMay();
  const [address, change] = useAddressFilters(ADDRESS);
  const query = useCall(monthEnd, address);
  const status = useCall(bookStatus, {}).data;
  const [open, setOpen] = useState<{ dialog: "close" | "reopen"; end: MonthEnd }>();
  const end = query.data;
  const month = address.month ?? end?.month;

  function ask(dialog: "close" | "reopen", seen: MonthEnd): void {
    // The page stays on this month, and does not move on to the next when it has been closed.
    change({ month: seen.month });
    setOpen({ dialog, end: seen });
  }

  const actions = (
    <>
      {month && (
        <>
          <LinkButton text={t("rollForward")} to={reportPath({ report: "rollForward", from: month, to: month })} />
          <LinkButton text={t("vouchers")} to={reportPath({ report: "vouchers", from: month, to: month })} />
        </>
      )}
      {may([Permission.keepBooks]) && <LinkButton icon={<Cog />} text={wording.words("settings")} to={SETTINGS_PATH} />}
      {end?.canReopen && may([Permission.reopenBooks]) && (
        <Button icon={<Unlock />} text={t("reopen")} onClick={() => ask("reopen", end)} />
      )}
      {end?.canClose && may([Permission.keepBooks]) && (
        <Button intent="primary" icon={<Lock />} text={t("close")} onClick={() => ask("close", end)} />
      )}
    </>
  );
  const isOutOfTurn = status && end && !end.isClosed && !end.canClose && status.nextToClose < end.month;
  return (
    <Page title={t("title")} actions={actions}>
      <div className="row">
        {month && <MonthPicker value={month} onChange={(month) => change({ month })} />}
        <StateLine isClosed={end?.isClosed} />
        {status?.closedThrough === null && <span className="muted">{t("optional")}</span>}
        {isOutOfTurn && status.closedThrough !== null && (
          <>
            <span className="muted">{t("notItsTurn")}</span>
            <Button
              size="small"
              text={t("goTo", { month: status.nextToClose })}
              onClick={() => change({ month: status.nextToClose })}
            />
          </>
        )}
      </div>
      <Loaded query={query}>{(loaded) => <Review end={loaded} />}</Loaded>
      {end && status && status.closes.length > 0 && (
        <Panel title={wording.t("closes")}>
          <TableView table={closeTable(status.closes.slice(0, LATEST_CLOSES), wording)} />
        </Panel>
      )}
      {open?.dialog === "close" && (
        <CloseDialog seen={open.end} isFirst={status?.closedThrough === null} onClose={() => setOpen(undefined)} />
      )}
      {open?.dialog === "reopen" && <ReopenDialog month={open.end.month} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}

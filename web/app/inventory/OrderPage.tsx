import { AnchorButton, Button, Callout, HTMLSelect, SegmentedControl } from "@blueprintjs/core";
import { Barcode, Print, Tick } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { itemFilter } from "../../common/inventory/items.ts";
import {
  type CountResult,
  type Counts,
  countedOf,
  differencesOf,
  expectedOf,
  isOpen,
  RESULT_NAMES,
  rowsOf,
} from "../../common/inventory/model.ts";
import { finishOrder, MAY_MANAGE, type OrderDetails, orderDetails } from "../../common/inventory/orders.ts";
import { formatCount } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay, useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { useAddressFilters, useAddressId } from "../ui/address.ts";
import { confirm } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { useCommonText } from "../ui/text.ts";
import { CountNotes } from "./CountNotes.tsx";
import { ExportButton } from "./ExportButton.tsx";
import { LateScans } from "./LateScans.tsx";
import { CountsProgress, OrderStatus } from "./marks.tsx";
import { ITEM_FILTERS, OrderItems, REFRESH_MS } from "./OrderItems.tsx";
import { countPath } from "./paths.ts";
import { AskStaffButton, SelfCountNotice } from "./SelfCount.tsx";
import { useText } from "./text.ts";

interface DepartmentsProps {
  order: OrderDetails;
  chosen?: number;
  onChoose: (id?: number) => void;
}

/** A panel beside the rows. On a phone, a drop-down list takes its place. */
function Departments({ order, chosen, onChoose }: DepartmentsProps): ReactElement {
  const t = useText();
  const all = { id: undefined, path: t("allDepartments"), counts: order.counts };
  const rows = [all, ...order.departments].map((row) => ({ ...row, name: row.path || t("noDepartment") }));
  const options = rows.map(({ id, name, counts }) => ({
    value: id ?? "",
    label: `${name} · ${formatCount(countedOf(counts))} / ${formatCount(expectedOf(counts))}`,
  }));
  return (
    <>
      <section className="panel order-departments" aria-label={t("byDepartment")}>
        <h2 className="section-title">{t("byDepartment")}</h2>
        {rows.map(({ id, name, counts }) => (
          <button key={id ?? "all"} type="button" aria-pressed={id === chosen} onClick={() => onChoose(id)}>
            {name}
            <CountsProgress counts={counts} />
          </button>
        ))}
      </section>
      <div className="order-department-select">
        <HTMLSelect
          fill
          aria-label={t("byDepartment")}
          options={options}
          value={chosen ?? ""}
          onChange={({ target }) => onChoose(rows[target.selectedIndex]?.id)}
        />
      </div>
    </>
  );
}

function useResultTabs(order: OrderDetails, counts: Counts): { value: string; label: string }[] {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const open = isOpen(order.status);
  const results: CountResult[] = open
    ? ["pending", "found", "elsewhere", "surplus"]
    : ["found", "elsewhere", "missing", "surplus"];
  if (order.counts.removed > 0) results.push("removed");

  const tabs = [{ value: "", name: common("all"), count: rowsOf(counts) }];
  if (!open) tabs.push({ value: "differences", name: t("differences"), count: differencesOf(counts) });
  for (const value of results) tabs.push({ value, name: RESULT_NAMES[value][language], count: counts[value] });
  const options = tabs.map(({ value, name, count }) => ({ value, label: `${name} ${formatCount(count)}` }));
  // Its count is known only for all departments together.
  const ownWordCount = counts === order.counts ? ` ${formatCount(order.ownWord)}` : "";
  return order.ownWord > 0 ? [...options, { value: "ownWord", label: t("ownWord") + ownWordCount }] : options;
}

function OrderView({ order }: { order: OrderDetails }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const may = useMay();
  const { myAssets } = useSession().settings;
  const [{ result, affiliatedDept, keyword }, setFilters] = useAddressFilters(ITEM_FILTERS);
  const finish = useAction(finishOrder);
  const query = { anlageninventurId: order.id, result, affiliatedDept, keyword };
  const open = isOpen(order.status);
  const { counts } = order.departments.find(({ id }) => id === affiliatedDept) ?? order;
  const tabs = useResultTabs(order, counts);

  function showOnly(wanted: typeof result): void {
    setFilters({ result: wanted, affiliatedDept: undefined, keyword: undefined });
  }

  async function askToFinish(): Promise<void> {
    const message = t("confirmFinish", { pending: formatCount(order.counts.pending) });
    if (!(await confirm({ message, action: t("finish"), intent: "primary" }))) return;
    finish.mutate({ id: order.id, revision: order.revision }, { onSuccess: () => showOnly("differences") });
  }

  const actions = (
    <>
      <OrderStatus status={order.status} />
      {order.notes > 0 && <CountNotes order={order} />}
      <ExportButton query={query} />
      <AnchorButton icon={<Print />} text={t("report")} href={`/inventory/report?id=${order.id}`} target="_blank" />
      {open && myAssets && !order.selfCount && may(MAY_MANAGE) && <AskStaffButton order={order} />}
      {open && may(MAY_MANAGE) && (
        <Button icon={<Tick />} text={t("finish")} loading={finish.isPending} onClick={askToFinish} />
      )}
      {open && order.mayCount && (
        <Button intent="primary" icon={<Barcode />} text={t("count")} onClick={() => navigate(countPath(order.id))} />
      )}
    </>
  );
  return (
    <Page title={<span className="order-name">{order.name}</span>} actions={actions}>
      {order.wronglyWrittenOff > 0 && (
        <Callout compact intent="danger" icon={null}>
          {t("wronglyWrittenOff", { count: order.wronglyWrittenOff })}{" "}
          {result !== "wronglyWrittenOff" && (
            <Button size="small" text={t("showThem")} onClick={() => showOnly("wronglyWrittenOff")} />
          )}
        </Callout>
      )}
      {open && myAssets && order.selfCount && <SelfCountNotice order={order} askTime={order.selfCount.askTime} />}
      {order.lateScans > 0 && <LateScans order={order} />}
      <div className="row order-filters">
        <SegmentedControl
          aria-label={t("result")}
          options={tabs}
          value={result ?? ""}
          onValueChange={(value) => setFilters({ result: itemFilter.result.parse(value) })}
        />
        <SearchField
          label={common("search")}
          placeholder={t("searchItems")}
          value={keyword}
          onChange={(word) => setFilters({ keyword: word })}
        />
      </div>
      <div className="order-body grow">
        <Departments order={order} chosen={affiliatedDept} onChoose={(id) => setFilters({ affiliatedDept: id })} />
        <OrderItems key={JSON.stringify([query, open])} order={order} query={query} />
      </div>
    </Page>
  );
}

export default function OrderPage(): ReactElement {
  const anlageninventurId = useAddressId();
  const order = useCall(orderDetails, { anlageninventurId }, { refetchInterval: REFRESH_MS });
  return <Loaded query={order}>{(data) => <OrderView order={data} />}</Loaded>;
}

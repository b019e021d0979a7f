import { AnchorButton, Button, NonIdealState, SegmentedControl } from "@blueprintjs/core";
import { Barcode, Print, Tick } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { useNavigate, useSearchParams } from "react-router-dom";
import { type Item, type ItemSortKey, itemFilter, listItems } from "../../common/inventory/items.ts";
import { COUNT_RESULTS, expectedOf, isOpen, RESULT_NAMES } from "../../common/inventory/model.ts";
import { finishOrder, MAY_MANAGE, type OrderDetails, orderDetails } from "../../common/inventory/orders.ts";
import { formatCount } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { confirm, showError } from "../ui/feedback.tsx";
import { Grid } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { useCommonText } from "../ui/text.ts";
import { collectItems, type ItemQuery } from "./all-items.ts";
import { ExportButton } from "./ExportButton.tsx";
import { ItemActions } from "./ItemActions.tsx";
import { useItemColumns } from "./item-columns.tsx";
import { LateScans } from "./LateScans.tsx";
import { CountsProgress, OrderStatus } from "./marks.tsx";
import { countPath } from "./paths.ts";
import { useText } from "./text.ts";

const FILTERS = { ...itemFilter, ...pageField };
/** Others are counting meanwhile. */
const REFRESH_MS = 5000;

function Departments(props: { order: OrderDetails; chosen?: number; onChoose: (id?: number) => void }): ReactElement {
  const { order, chosen, onChoose } = props;
  const t = useText();
  const common = useCommonText();
  const rows = [{ id: undefined, path: common("all"), counts: order.counts }, ...order.departments];
  return (
    <section className="panel order-departments" aria-label={t("byDepartment")}>
      <h2 className="section-title">{t("byDepartment")}</h2>
      {rows.map(({ id, path, counts }) => (
        <button key={id ?? "all"} type="button" aria-pressed={id === chosen} onClick={() => onChoose(id)}>
          {path || t("noDepartment")}
          <CountsProgress counts={counts} />
        </button>
      ))}
    </section>
  );
}

function Items({ order, query }: { order: OrderDetails; query: ItemQuery }): ReactElement {
  const t = useText();
  const [{ page, sortKey, isASC }, setFilters] = useAddressFilters(FILTERS);
  const open = isOpen(order.status);
  const input = { ...query, sortKey, isASC, ...usePaging(page) };
  const items = useCall(listItems, input, { keep: true, refetchInterval: open && REFRESH_MS });
  const columns = useItemColumns(!open);
  const [selected, setSelected] = useState<ReadonlyMap<number, Item>>(new Map());
  const select = (rows: readonly Item[], on: boolean): void => {
    const next = new Map(selected);
    for (const row of rows) on ? next.set(row.id, row) : next.delete(row.id);
    setSelected(next);
  };
  return (
    <Loaded query={items}>
      {({ inventoryAssetList: rows, inventoryAssetCount: total }) => (
        <div className="stack grow">
          <div className="row">
            <ItemActions order={order} items={[...selected.values()]} onDone={() => setSelected(new Map())} />
          </div>
          <Grid
            label={order.name}
            rows={rows}
            columns={columns}
            rowName={({ assetCoding }) => assetCoding}
            sort={{ sortKey: sortKey as ItemSortKey | undefined, isASC }}
            onSort={setFilters}
            selection={{ has: ({ id }) => selected.has(id), set: select }}
            pageKey={page}
            empty={<NonIdealState title={t(query.result === "differences" ? "noDifferences" : "nothingMatches")} />}
          />
          <Pager page={page} total={total} onPage={(to) => setFilters({ page: to })}>
            {selected.size > 0 && t("selected", { count: selected.size })}
            {selected.size > 0 && selected.size < total && (
              <Button
                variant="minimal"
                intent="primary"
                text={t("selectAll", { count: total })}
                onClick={() => collectItems(query).then((all) => select(all, true), showError)}
              />
            )}
          </Pager>
        </div>
      )}
    </Loaded>
  );
}

function OrderView({ order }: { order: OrderDetails }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const navigate = useNavigate();
  const mayManage = useMay()(MAY_MANAGE);
  const [{ result, affiliatedDept, keyword }, setFilters] = useAddressFilters(FILTERS);
  const finish = useAction(finishOrder);
  const query = { anlageninventurId: order.id, result, affiliatedDept, keyword };
  const open = isOpen(order.status);

  async function askToFinish(): Promise<void> {
    const message = t("confirmFinish", { pending: formatCount(order.counts.pending) });
    if (!(await confirm({ message, action: t("finish"), intent: "primary" }))) return;
    const showDifferences = (): void =>
      setFilters({ result: "differences", affiliatedDept: undefined, keyword: undefined });
    finish.mutate({ id: order.id, revision: order.revision }, { onSuccess: showDifferences });
  }

  const { counts } = order.departments.find(({ id }) => id === affiliatedDept) ?? order;
  const tab = (value: string, name: string, count: number): { value: string; label: string } => ({
    value,
    label: `${name} ${formatCount(count)}`,
  });
  const tabs = [
    tab("", common("all"), expectedOf(counts) + counts.surplus),
    ...(open ? [] : [tab("differences", t("differences"), counts.elsewhere + counts.missing + counts.surplus)]),
    ...COUNT_RESULTS.filter((each) => each !== (open ? "missing" : "pending")).map((each) =>
      tab(each, RESULT_NAMES[each][language], counts[each]),
    ),
  ];
  const actions = (
    <>
      <OrderStatus status={order.status} />
      <ExportButton query={query} />
      <AnchorButton icon={<Print />} text={t("report")} href={`/inventory/report?id=${order.id}`} target="_blank" />
      {open && mayManage && (
        <Button icon={<Tick />} text={t("finish")} loading={finish.isPending} onClick={askToFinish} />
      )}
      {open && order.mayCount && (
        <Button intent="primary" icon={<Barcode />} text={t("count")} onClick={() => navigate(countPath(order.id))} />
      )}
    </>
  );
  return (
    <Page title={order.name} actions={actions}>
      {order.lateScans > 0 && <LateScans order={order} />}
      <div className="row">
        <SegmentedControl
          aria-label={t("result")}
          options={tabs}
          value={result ?? ""}
          onValueChange={(value) => setFilters({ result: itemFilter.result.parse(value) })}
        />
        <span className="grow" />
        <SearchField
          label={common("search")}
          placeholder={t("searchItems")}
          value={keyword}
          onChange={(word) => setFilters({ keyword: word })}
        />
      </div>
      <div className="order-body grow">
        <Departments order={order} chosen={affiliatedDept} onChoose={(id) => setFilters({ affiliatedDept: id })} />
        <Items key={JSON.stringify([query, open])} order={order} query={query} />
      </div>
    </Page>
  );
}

export default function OrderPage(): ReactElement {
  const anlageninventurId = useSearchParams()[0].get("id") ?? 0;
  const order = useCall(orderDetails, { anlageninventurId }, { refetchInterval: REFRESH_MS });
  return <Loaded query={order}>{(data) => <OrderView order={data} />}</Loaded>;
}

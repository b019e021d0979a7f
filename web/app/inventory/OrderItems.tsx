import { Button, NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type Item, type ItemSortKey, itemFilter, listItems } from "../../common/inventory/items.ts";
import { isOpen } from "../../common/inventory/model.ts";
import type { OrderDetails } from "../../common/inventory/orders.ts";
import { useCall } from "../core/queries.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { showError } from "../ui/feedback.tsx";
import { Grid } from "../ui/Grid.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { useTicks } from "../ui/ticks.ts";
import { collectItems, type ItemQuery } from "./all-items.ts";
import { CountActions, SettleActions } from "./ItemActions.tsx";
import { useItemColumns } from "./item-columns.tsx";
import { useText } from "./text.ts";

export const ITEM_FILTERS = { ...itemFilter, ...pageField };
/** Others are counting meanwhile, and a scan may still arrive after the finish. */
export const REFRESH_MS = 5000;

/** The rows of an order that match the query, with what can be done to them. */
export function OrderItems({ order, query }: { order: OrderDetails; query: ItemQuery }): ReactElement {
  const t = useText();
  const [{ page, sortKey, isASC }, setFilters] = useAddressFilters(ITEM_FILTERS);
  const open = isOpen(order.status);
  const input = { ...query, sortKey, isASC, ...usePaging(page) };
  const items = useCall(listItems, input, { keep: true, refetchInterval: REFRESH_MS });
  const rows = items.data?.inventoryAssetList ?? [];
  const columns = useItemColumns(rows, !open);
  const ticks = useTicks<Item>(({ id }) => id);

  // A row may have changed since it was ticked.
  const shown = new Map(rows.map((row) => [row.id, row]));
  const selectedItems = ticks.rows.map((item) => shown.get(item.id) ?? item);
  const Actions = open ? CountActions : SettleActions;
  return (
    <Loaded query={items}>
      {({ inventoryAssetList, inventoryAssetCount: total }) => (
        <div className="stack grow">
          <Actions order={order} items={selectedItems} onDone={ticks.clear} />
          <Grid
            label={order.name}
            rows={inventoryAssetList}
            columns={columns}
            rowName={({ assetCoding }) => assetCoding}
            sort={{ sortKey: sortKey as ItemSortKey | undefined, isASC }}
            onSort={setFilters}
            selection={ticks}
            pageKey={page}
            empty={<NonIdealState title={t(query.result === "differences" ? "noDifferences" : "nothingMatches")} />}
          />
          <Pager page={page} total={total} onPage={(to) => setFilters({ page: to })}>
            {ticks.rows.length > 0 && t("selected", { count: ticks.rows.length })}
            {ticks.rows.length > 0 && ticks.rows.length < total && (
              <Button
                variant="minimal"
                intent="primary"
                text={t("selectAll", { count: total })}
                onClick={() => collectItems(query).then((all) => ticks.set(all, true), showError)}
              />
            )}
          </Pager>
        </div>
      )}
    </Loaded>
  );
}

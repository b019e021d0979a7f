import { allAssets, tickedAssets } from "../../assets/ask-about.tsx";
import { useRemoveAssets } from "../../assets/remove.ts";
import { MenuPopover } from "../../ui/MenuPopover.tsx";
import "../../assets/assets.css";
import "./list.css";
import { Button } from "@blueprintjs/core";
import { Filter, More } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { resolveSelection } from "../../../common/assets/api.ts";
import { type Asset, listAssets, searchAssets } from "../../../common/assets/query.ts";
import { CopyDialog } from "../../assets/CopyDialog.tsx";
import type { AssetColumn } from "../../assets/columns.tsx";
import { useListText } from "../../assets/list-text.ts";
import { assetPath } from "../../assets/paths.ts";
import { usePicked } from "../../assets/selection.ts";
import { selectionQuery } from "../../assets/selection-address.ts";
import { HiddenTicks } from "../../assets/Ticks.tsx";
import { useAssetText } from "../../assets/text.ts";
import { call } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { showError, showWarning } from "../../ui/feedback.tsx";
import { Grid } from "../../ui/Grid.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { ReprintCallout } from "../../ui/ReprintOffer.tsx";
import { SelectionBar } from "../../ui/SelectionBar.tsx";
import { AssetMenu } from "../AssetMenu.tsx";
import { ColumnChoice } from "./ColumnChoice.tsx";
import { parameterColumn, parametersAmong, useChosenColumns, useFieldColumns } from "./columns.tsx";
import { EmptyList } from "./EmptyList.tsx";
import { AdvancedFilter } from "./filter/AdvancedFilter.tsx";
import { useChips } from "./filter/chips.ts";
import { FilterChips } from "./filter/FilterChips.tsx";
import { fieldOf, isOn } from "./filter/fields.ts";
import { Notices } from "./filter/Notices.tsx";
import { ListActions } from "./ListActions.tsx";
import { ListSearch } from "./ListSearch.tsx";
import { useListAddress } from "./list-address.ts";
import { SelectionActions } from "./SelectionActions.tsx";
import { ViewMenu } from "./views/ViewMenu.tsx";

export default function AssetList(): ReactElement {
  const t = useAssetText();
  const list = useListText();
  const navigate = useNavigate();
  const address = useListAddress();
  const { filter, order, page, change } = address;
  /** Text that is no date is not in the address, so a reset also makes the filter's fields anew. */
  const [resets, setResets] = useState(0);
  const reset = (): void => {
    address.reset();
    setResets(resets + 1);
  };
  // A pasted list may be too long for a request's address.
  const endpoint = filter.codes ? searchAssets : listAssets;
  const query = useCall(endpoint, { ...filter, ...order, ...usePaging(page) }, { keep: true });
  const total = query.data?.filterAssetCount ?? 0;
  const rows = query.data?.assets ?? [];
  const picked = usePicked(filter, order, total);
  const [remove, removing] = useRemoveAssets();
  const [copied, setCopied] = useState<Asset>();
  const chosen = useChosenColumns(address);
  const chips = useChips(filter);
  /** Set while the panel of filters is open, with the column that it was opened for. */
  const [panel, setPanel] = useState<{ columnId?: string }>();
  const openPanel = (columnId?: string): void => setPanel({ columnId });

  async function deleteAll(): Promise<void> {
    const all = await call(resolveSelection, { selection: { filter: {} } });
    if (all.ids.length === 0) showWarning(t("noAssets"));
    else await remove(allAssets(all), true);
  }

  async function deletePicked(): Promise<void> {
    const { isAll, selection, count, ticked } = picked;
    await remove(isAll ? allAssets(await call(resolveSelection, { selection }), count) : tickedAssets(ticked));
  }

  const menuColumn: AssetColumn = {
    id: "menu",
    title: "",
    width: 40,
    frozen: true,
    cell(asset) {
      const onDelete = (): Promise<boolean> => remove(tickedAssets([asset]));
      return (
        <MenuPopover
          placement="right-start"
          content={<AssetMenu asset={asset} onCopy={() => setCopied(asset)} onDelete={onDelete} />}
        >
          <Button
            size="small"
            variant="minimal"
            tabIndex={-1}
            icon={<More />}
            aria-label={t("actionsOn", { code: asset.assetCoding })}
          />
        </MenuPopover>
      );
    },
  };
  function withFilter(column: AssetColumn): AssetColumn {
    const field = fieldOf(column.id);
    const heading = field && { isOn: isOn(field, filter), open: () => openPanel(column.id) };
    return { ...column, filter: heading, frozen: column.id === "code" };
  }
  const shownFields = useFieldColumns().filter(({ id }) => chosen.ids.includes(id));
  const columns = [
    menuColumn,
    ...[...shownFields, ...parametersAmong(chosen.ids).map(parameterColumn)].map(withFilter),
  ];

  const actions = (
    <ListActions
      exported={picked.count > 0 ? picked.selection : { filter, ...order }}
      isEmpty={query.data !== undefined && total + picked.count === 0}
      onDeleteAll={() => deleteAll().catch(showError)}
    />
  );
  const hasAll = picked.isAll && picked.count === total;
  const selectAll = total > 0 && !hasAll && !query.isPlaceholderData && (
    <Button
      variant="minimal"
      intent="primary"
      text={list("selectAll", { total: formatCount(total) })}
      onClick={picked.selectAll}
    />
  );

  return (
    <Page title={t("list")} actions={actions}>
      <div className="row list-tools">
        <ListSearch address={address} onReset={reset} />
        <Button
          variant="minimal"
          icon={<Filter />}
          text={list("advanced")}
          active={panel !== undefined}
          aria-expanded={panel !== undefined}
          onClick={() => setPanel(panel ? undefined : {})}
        />
        <span className="grow" />
        <ViewMenu address={address} columns={chosen.ids} />
        <ColumnChoice chosen={chosen} shown={rows} />
      </div>
      {panel && (
        <AdvancedFilter key={resets} filter={filter} onChange={change} wanted={panel} onWant={openPanel} shown={rows} />
      )}
      {chips.length > 0 && <FilterChips chips={chips} onEdit={openPanel} onChange={change} />}
      <Notices address={address} notFound={query.isPlaceholderData ? [] : query.data?.notFound} />
      {filter.labelOutdated && !query.isPlaceholderData && (
        <ReprintCallout count={total} query={() => selectionQuery({ filter, ...order })} />
      )}
      <Loaded query={query}>
        {({ assets }) => (
          <>
            <Grid
              label={t("list")}
              rows={assets}
              columns={columns}
              rowName={({ assetCoding }) => assetCoding}
              sort={order}
              onSort={change}
              selection={picked}
              onOpen={({ id }) => navigate(assetPath(id))}
              pageKey={JSON.stringify([filter, order, page])}
              empty={<EmptyList filter={filter} onReset={reset} />}
            />
            <SelectionBar
              count={picked.count}
              onClear={picked.clear}
              more={
                <>
                  <HiddenTicks picked={picked} shown={assets} />
                  {selectAll}
                </>
              }
            >
              <SelectionActions picked={picked} onDelete={() => deletePicked().catch(showError)} />
            </SelectionBar>
            <Pager page={page} total={total} onPage={(to) => change({ page: to })}>
              {picked.count === 0 && selectAll}
            </Pager>
          </>
        )}
      </Loaded>
      {removing}
      {copied && <CopyDialog asset={copied} onClose={() => setCopied(undefined)} />}
    </Page>
  );
}

import { Button, NonIdealState } from "@blueprintjs/core";
import { Trash, Undo } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { listBin, purgeBin, resolveBin, restoreAssets } from "../../common/assets/api.ts";
import { assetFilter } from "../../common/assets/query.ts";
import { BIN_DAYS } from "../../common/assets/rules.ts";
import { DAY } from "../../common/calendar.ts";
import { call } from "../core/api.ts";
import { companyClock } from "../core/clock.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay, useSeesPrices } from "../core/session.ts";
import { defineText } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { showError, showSuccess, showWarning } from "../ui/feedback.tsx";
import { Grid, type GridColumn } from "../ui/Grid.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { SelectionBar } from "../ui/SelectionBar.tsx";
import { type AskedAssets, allAssets, tickedAssets, useAskAbout } from "./ask-about.tsx";
import { useAssetColumns } from "./columns.tsx";
import { useListText } from "./list-text.ts";
import { usePicked } from "./selection.ts";
import { useSteps } from "./steps.tsx";
import { HiddenTicks } from "./Ticks.tsx";
import { useAssetText } from "./text.ts";

const useText = defineText("bin", {
  about: { zh: "已删除的资产保留 {{days}} 天。", en: "Deleted assets are kept for {{days}} days." },
  deletedAt: { zh: "删除时间", en: "Deleted" },
  keptUntil: { zh: "保留至", en: "Kept until" },
  restore: { zh: "恢复", en: "Restore" },
  restoreAll: { zh: "全部恢复", en: "Restore all" },
  purge: { zh: "永久删除", en: "Delete permanently" },
  emptyIt: { zh: "清空回收站", en: "Empty the bin" },
  confirmRestore: {
    zh: "将恢复 {{total}} 项资产，是否继续？",
    en: "This will restore everything in the recycle bin ({{total}}). Continue?",
  },
  confirmPurge: {
    zh: "此操作将永久删除这 {{total}} 项资产及其记录，是否继续？",
    en: "This will permanently delete these {{total}} assets and their history. Continue?",
  },
  confirmPurge_one: {
    zh: "此操作将永久删除这 {{total}} 项资产及其记录，是否继续？",
    en: "This will permanently delete this asset and its history. Continue?",
  },
  restored: { zh: "已恢复 {{total}} 项资产", en: "Restored: {{total}}" },
  purged: { zh: "已永久删除 {{total}} 项资产", en: "Permanently deleted: {{total}}" },
  blocked: {
    zh: "{{total}} 项资产的编码已被其他资产使用，未能恢复：{{codes}}。请先修改那些资产的编码。",
    en: "Not restored, because another asset now has the code ({{total}}): {{codes}}. Change that asset's code first.",
  },
  empty: { zh: "回收站是空的", en: "The recycle bin is empty" },
});

const ADDRESS = { keyword: assetFilter.shape.keyword, ...pageField };
type Binned = OutputOf<typeof listBin>["assets"][number];

export default function BinPage(): ReactElement {
  const t = useText();
  const assets = useAssetText();
  const list = useListText();
  const fields = useAssetColumns();
  const mayPurge = useMay()(purgeBin.access);
  const seesPrices = useSeesPrices();
  const [{ keyword, page }, change, reset] = useAddressFilters(ADDRESS);
  const query = useCall(listBin, { keyword, ...usePaging(page) }, { keep: true });
  const total = query.data?.filterAssetCount ?? 0;
  const picked = usePicked({}, {}, total);
  const [run, dialog] = useSteps();
  const ask = useAskAbout();
  const everything = async (): Promise<AskedAssets> => allAssets(await call(resolveBin, {}), total);

  async function restore(asked: AskedAssets): Promise<void> {
    // Restoring needs no question, unless it would bring back other assets than the screen showed.
    const isAsShown = asked.seen.ids.length === asked.shown;
    if (!isAsShown && !(await ask(asked, (params) => t("confirmRestore", params), t("restore")))) return;
    let blocked = 0;
    const codes: string[] = [];
    const done = await run(asked.seen, async (some) => {
      const answer = await call(restoreAssets, some);
      blocked += answer.blocked;
      codes.push(...answer.blockedCodes);
      return answer;
    });
    if (blocked > 0) showWarning(t("blocked", { total: formatCount(blocked), codes: codes.slice(0, 10).join(", ") }));
    if (done > 0) showSuccess(t("restored", { total: formatCount(done) }));
  }

  async function purge(asked: AskedAssets): Promise<void> {
    if (!(await ask(asked, (params) => t("confirmPurge", params), t("purge")))) return;
    const done = await run(asked.seen, (some) => call(purgeBin, some));
    if (done > 0) showSuccess(t("purged", { total: formatCount(done) }));
  }

  const columns: GridColumn<Binned>[] = [
    { ...fields.code, cell: ({ assetCoding }) => assetCoding },
    fields.name,
    fields.status,
    fields.departmentId,
    fields.staffId,
    ...(seesPrices ? [fields.priceFen] : []),
    { id: "deletedAt", title: t("deletedAt"), width: 140, cell: ({ deleteTime }) => formatMoment(deleteTime) },
    {
      id: "until",
      title: t("keptUntil"),
      cell: ({ deleteTime }) => companyClock().dayOf(Date.parse(deleteTime) + BIN_DAYS * DAY),
    },
  ];
  // "All" would reach beyond what a search shows.
  const offersAll = total > 0 && keyword === undefined;
  const actions = offersAll && (
    <>
      <Button text={t("restoreAll")} onClick={() => everything().then(restore, showError)} />
      {mayPurge && (
        <Button
          intent="danger"
          variant="outlined"
          text={t("emptyIt")}
          onClick={() => everything().then(purge, showError)}
        />
      )}
    </>
  );
  return (
    <Page title={assets("bin")} actions={actions}>
      <SearchField
        label={list("search")}
        placeholder={list("searchHint")}
        value={keyword}
        onChange={(word) => change({ keyword: word })}
        onReset={reset}
      />
      <Loaded query={query}>
        {(answer) => (
          <>
            <Grid
              label={assets("bin")}
              rows={answer.assets}
              columns={columns}
              rowName={({ assetCoding }) => assetCoding}
              selection={picked}
              pageKey={page}
              empty={
                <NonIdealState
                  icon={<Trash size={48} />}
                  title={keyword ? list("noMatch") : t("empty")}
                  action={<LinkButton to="/asset/list" text={assets("list")} />}
                />
              }
            />
            <SelectionBar
              count={picked.count}
              onClear={picked.clear}
              more={<HiddenTicks picked={picked} shown={answer.assets} />}
            >
              <Button
                intent="primary"
                icon={<Undo />}
                text={t("restore")}
                onClick={() => restore(tickedAssets(picked.ticked))}
              />
              {mayPurge && <Button text={t("purge")} onClick={() => purge(tickedAssets(picked.ticked))} />}
            </SelectionBar>
            <Pager page={page} total={total} onPage={(to) => change({ page: to })}>
              <span className="muted">{t("about", { days: BIN_DAYS })}</span>
            </Pager>
          </>
        )}
      </Loaded>
      {dialog}
    </Page>
  );
}

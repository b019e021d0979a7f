import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type Activity, listActivity } from "../../common/activity/api.ts";
import { optional, text } from "../../common/api/fields.ts";
import { formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { defineText } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { Scrolling } from "../ui/Scrolling.tsx";
import { SearchField } from "../ui/SearchField.tsx";

const useText = defineText("activity", {
  title: { zh: "管理日志", en: "Activity log" },
  search: { zh: "搜索操作人或内容", en: "Search by name or action" },
  time: { zh: "时间", en: "When" },
  user: { zh: "操作人", en: "Who" },
  what: { zh: "内容", en: "What" },
  none: { zh: "还没有记录", en: "Nothing has been logged yet" },
  noneHelp: {
    zh: "对组织、角色、子用户、公司设置等的改动会记录在这里。",
    en: "Changes to the organization, roles, sub-users, settings and the like are listed here.",
  },
  noMatch: { zh: "没有匹配的记录", en: "No matching entries" },
});

const FILTERS = { keyword: optional(text(200)), ...pageField };

function Entries({ entries }: { entries: Activity[] }): ReactElement {
  const t = useText();
  return (
    <Scrolling as="section" className="panel grow" style={{ overflow: "auto" }} aria-label={t("title")}>
      <ListTable striped className="plain-table">
        <thead>
          <tr>
            <th>{t("time")}</th>
            <th style={{ width: 200 }}>{t("user")}</th>
            <th>{t("what")}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map(({ id, time, userName, description }) => (
            <tr key={id}>
              <td className="one-line">{formatMoment(time)}</td>
              <td>{userName}</td>
              <td>{description}</td>
            </tr>
          ))}
        </tbody>
      </ListTable>
    </Scrolling>
  );
}

export default function ActivityPage(): ReactElement {
  const t = useText();
  const [{ keyword, page }, change] = useAddressFilters(FILTERS);
  const query = useCall(listActivity, { keyword, ...usePaging(page) }, { keep: true });
  const search = <SearchField label={t("search")} value={keyword} onChange={(keyword) => change({ keyword })} />;
  return (
    <Page title={t("title")} actions={search}>
      <Loaded query={query}>
        {({ entries, total }) =>
          total === 0 ? (
            <NonIdealState title={t(keyword ? "noMatch" : "none")} description={!keyword && t("noneHelp")} />
          ) : (
            <>
              <Entries key={page} entries={entries} />
              <Pager page={page} total={total} onPage={(page) => change({ page })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

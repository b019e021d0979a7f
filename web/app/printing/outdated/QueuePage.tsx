import { NonIdealState, Tag } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import {
  listQueuedLabels,
  QUEUE_REASON_NAMES,
  type QueuedLabel,
  unqueueLabels,
} from "../../../common/printing/outdated.ts";
import { PlaceLink } from "../../assets/PlaceLink.tsx";
import { assetPath } from "../../assets/paths.ts";
import { useFieldText } from "../../assets/text.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useAction, useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { ListTable } from "../../ui/ListTable.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { reprintPath } from "../../ui/ReprintOffer.tsx";
import { RowAction } from "../../ui/RowAction.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { useCommonText } from "../../ui/text.ts";
import { useOutdatedText } from "./text.ts";

/** Counters add to the queue while it is open. */
const REFRESH_MS = 5000;
const PRINT_PATH = reprintPath("labelQueued=true&sortKey=assetCoding&isASC=true");

function Entry({ entry }: { entry: QueuedLabel }): ReactElement {
  const t = useOutdatedText();
  const language = useLanguage();
  const remove = useAction(unqueueLabels);
  const { assetId, assetCoding } = entry;
  return (
    <tr>
      <td>
        <Link to={assetPath(assetId)}>{assetCoding}</Link>
      </td>
      <td>{entry.assetName}</td>
      <td>
        <PlaceLink text={entry.depositSite} />
      </td>
      <td>
        {QUEUE_REASON_NAMES[entry.reason][language]} {entry.isInJob && <Tag minimal>{t("inJob")}</Tag>}
      </td>
      <td>{entry.userName}</td>
      <td>{formatMoment(entry.createTime)}</td>
      <td>
        <RowAction text={t("remove")} of={assetCoding} onClick={() => remove.mutate({ ids: [assetId] })} />
      </td>
    </tr>
  );
}

export default function QueuePage(): ReactElement {
  const t = useOutdatedText();
  const field = useFieldText();
  const common = useCommonText();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(listQueuedLabels, usePaging(page), { keep: true, refetchInterval: REFRESH_MS });
  const count = query.data?.count ?? 0;
  const printText = t("printQueue", { count, total: formatCount(count) });
  const print = count > 0 && <LinkButton to={PRINT_PATH} intent="primary" icon={<Print />} text={printText} />;
  const toOutdated = <LinkButton to="/print/outdated" text={t("title")} />;
  const assetTitles = [field("code"), field("name"), field("location")];
  const titles = [...assetTitles, t("reason"), t("askedBy"), t("askedAt"), common("actions")];
  return (
    <Page title={t("queueTitle")} actions={print}>
      <Loaded query={query}>
        {({ labels }) =>
          count === 0 ? (
            <NonIdealState title={t("emptyQueue")} description={t("emptyQueueHelp")} action={toOutdated} />
          ) : (
            <div className="panel stack">
              <ListTable striped aria-label={t("queueTitle")}>
                <TableHead titles={titles} />
                <tbody>
                  {labels.map((entry) => (
                    <Entry key={entry.assetId} entry={entry} />
                  ))}
                </tbody>
              </ListTable>
              <Pager page={page} total={count} onPage={(to) => change({ page: to })} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

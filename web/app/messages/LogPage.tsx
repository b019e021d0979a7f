import { Button, HTMLSelect, type Intent, NonIdealState, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useParams } from "react-router-dom";
import { z } from "zod";
import { optional } from "../../common/api/fields.ts";
import {
  DELIVERY_STATES,
  type Delivery,
  type DeliveryState,
  listChannels,
  listDeliveries,
  retryDeliveries,
} from "../../common/messages/channels.ts";
import { formatMoment } from "../core/format.ts";
import { useAction, useCall, useLookup } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useCommonText } from "../ui/text.ts";
import { useChannelText } from "./text.ts";

const FILTERS = { state: optional(z.enum(DELIVERY_STATES)), ...pageField };
const LIVE = { refetchInterval: 3000 };

const INTENTS: Record<DeliveryState, Intent> = {
  waiting: "warning",
  sent: "success",
  failed: "danger",
  skipped: "none",
};

function Row({ delivery, onRetry }: { delivery: Delivery; onRetry: () => void }): ReactElement {
  const t = useChannelText();
  const common = useCommonText();
  const language = useLanguage();
  const { time, title, topic, recipient, state, tries, nextTime, problem } = delivery;
  const what = title?.[language] ?? topic;
  const isDelayed = nextTime !== null && tries > 0;
  return (
    <tr>
      <td className="one-line">{formatMoment(time)}</td>
      <td>
        <div>
          {what}
          <div className="muted">{recipient}</div>
        </div>
      </td>
      <td>
        <div>
          <Tag minimal intent={INTENTS[state]}>
            {t(state)}
          </Tag>{" "}
          {problem?.[language]}
          {isDelayed && <div className="muted">{t("nextTry", { count: tries, time: formatMoment(nextTime) })}</div>}
        </div>
      </td>
      <td className="one-line">
        {(isDelayed || state === "failed") && <RowAction text={common("retry")} of={what} onClick={onRetry} />}
      </td>
    </tr>
  );
}

export default function LogPage(): ReactElement {
  const t = useChannelText();
  const common = useCommonText();
  const { id: channelId = "" } = useParams();
  const [{ state, page }, change] = useAddressFilters(FILTERS);
  const channel = useLookup(listChannels, {}, LIVE).data?.channels.find(({ id }) => String(id) === channelId);
  const query = useCall(listDeliveries, { channelId, state, ...usePaging(page) }, { keep: true, ...LIVE });
  const retry = useAction(retryDeliveries);

  const states = [{ value: "", label: common("all") }, ...DELIVERY_STATES.map((value) => ({ value, label: t(value) }))];
  const actions = (
    <>
      {channel?.isPaused && (
        <Tag minimal intent="warning">
          {t("paused")}
        </Tag>
      )}
      <HTMLSelect
        aria-label={t("state")}
        options={states}
        value={state ?? ""}
        onChange={({ target }) => change({ state: DELIVERY_STATES.find((each) => each === target.value) })}
      />
      {channel && channel.failed + channel.waiting > 0 && (
        <Button text={t("retryAll")} loading={retry.isPending} onClick={() => retry.mutate({ channelId })} />
      )}
    </>
  );
  return (
    <Page title={channel ? t("logOf", { name: channel.name }) : t("logTitle")} actions={actions}>
      <Loaded query={query}>
        {({ deliveries, total }) =>
          total === 0 ? (
            <NonIdealState title={t("emptyLog")} description={t("emptyLogHelp")} />
          ) : (
            <>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing that takes the keyboard */}
              <section className="panel grow" style={{ overflow: "auto" }} tabIndex={0} aria-label={t("logTitle")}>
                <ListTable striped className="plain-table">
                  <thead>
                    <tr>
                      <th>{t("time")}</th>
                      <th>{t("what")}</th>
                      <th>{t("state")}</th>
                      <th>{common("actions")}</th>
                    </tr>
                  </thead>
                  <tbody>
                    {deliveries.map((each) => (
                      <Row key={each.id} delivery={each} onRetry={() => retry.mutate({ channelId, id: each.id })} />
                    ))}
                  </tbody>
                </ListTable>
              </section>
              <Pager page={page} total={total} onPage={(page) => change({ page })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

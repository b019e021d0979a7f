import { formatAmount } from "../../common/currency.ts";
import type { CountNote } from "../../common/inventory/notes.ts";
import { useSeesPrices } from "../core/session.ts";
import { useAddressId } from "../ui/address.ts";
import { collectNotes, ReportNotes } from "./ReportNotes.tsx";
import "./inventory.css";
import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { Clock } from "../../common/clock.ts";
import { type Item, isLost } from "../../common/inventory/items.ts";
import { type CountResult, expectedOf, isOpen, RESULT_NAMES } from "../../common/inventory/model.ts";
import { type OrderDetails, orderDetails } from "../../common/inventory/orders.ts";
import { call } from "../core/api.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useCommonText } from "../ui/text.ts";
import { collectItems } from "./all-items.ts";
import { orderPath } from "./paths.ts";
import { ReportSection, totalPriceOf } from "./ReportSection.tsx";
import { useText } from "./text.ts";

function Summary({ order, clock }: { order: OrderDetails; clock: Clock }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const { counts } = order;
  const results: CountResult[] = [isOpen(order.status) ? "pending" : "missing", "found", "elsewhere", "surplus"];
  if (counts.removed > 0) results.push("removed");
  const figures = [
    { name: t("expected"), count: expectedOf(counts) },
    ...results.map((result) => ({ name: RESULT_NAMES[result][language], count: counts[result] })),
  ];
  const facts = [
    { name: t("name"), value: order.name },
    { name: t("created"), value: formatMoment(order.createTime, clock) },
    { name: t("finished"), value: order.finishTime && formatMoment(order.finishTime, clock) },
    { name: t("counters"), value: order.counters.map(({ name }) => name).join(", ") },
  ].filter(({ value }) => value);
  return (
    <>
      <dl className="report-facts">
        {facts.map(({ name, value }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <table>
        <tbody>
          <tr>
            {figures.map(({ name }) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
          <tr>
            {figures.map(({ name, count }) => (
              <td key={name}>{formatCount(count)}</td>
            ))}
          </tr>
        </tbody>
      </table>
    </>
  );
}

/** A scan that comes late takes its asset out of the loss. The figure that was signed stays on the report. */
function LossAtFinish({ order, items }: { order: OrderDetails; items: readonly Item[] }): ReactElement | null {
  const t = useText();
  const wording = useSeesPrices() ? "lossAtFinish" : "lostAtFinish";
  if (items.every((item) => item.lostAtFinish === isLost(item))) return null;
  const lost = items.filter(({ lostAtFinish }) => lostAtFinish);
  return (
    <p className="report-note">
      {t(wording, { count: lost.length, value: formatAmount(totalPriceOf(lost), order.currency) })}
    </p>
  );
}

interface ReportProps {
  order: OrderDetails;
  items: readonly Item[];
  notes: readonly CountNote[];
}

function Report({ order, items, notes }: ReportProps): ReactElement {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const clock = Clock.of(order.timeZone);
  const withResult = (wanted: CountResult): Item[] => items.filter(({ result }) => result === wanted);
  const scannedAfterAll = withResult("missing").filter((item) => !isLost(item));
  return (
    <article className="report">
      <div className="row">
        <Link className="grow" to={orderPath(order.id)}>
          {common("back")}
        </Link>
        <Button intent="primary" icon={<Print />} text={t("print")} onClick={() => window.print()} />
      </div>
      <h1>
        {order.companyName}
        <br />
        {t("reportTitle")}
      </h1>
      {isOpen(order.status) && <p>{t("draft")}</p>}
      <Summary order={order} clock={clock} />
      {order.ownWord > 0 && <p className="report-note">{t("ownWordNote", { total: formatCount(order.ownWord) })}</p>}
      <LossAtFinish order={order} items={items} />
      <ReportSection order={order} byDepartment title={t("loss")} items={items.filter(isLost)} />
      <ReportSection order={order} title={t("scannedAfterAll")} items={scannedAfterAll} />
      <ReportSection order={order} title={t("removedDuringCount")} items={withResult("removed")} />
      <ReportSection order={order} title={RESULT_NAMES.elsewhere[language]} items={withResult("elsewhere")} />
      <ReportSection order={order} title={RESULT_NAMES.surplus[language]} items={withResult("surplus")} />
      {items.length === 0 && <h2>{t("noDifferences")}</h2>}
      <ReportNotes notes={notes} clock={clock} />
      <div className="report-signatures">
        {(["signCounter", "signChecker", "signApprover"] as const).map((key) => (
          <div key={key}>
            <p>{t(key)}</p>
            <p>{t("signDate")}</p>
          </div>
        ))}
      </div>
    </article>
  );
}

export default function ReportPage(): ReactElement {
  const anlageninventurId = useAddressId();
  const report = useQuery({
    queryKey: ["inventory report", anlageninventurId],
    queryFn: async ({ signal }) => {
      const order = await call(orderDetails, { anlageninventurId }, { signal });
      const differences = await collectItems({ anlageninventurId, result: "differences" }, signal);
      const removed = await collectItems({ anlageninventurId, result: "removed" }, signal);
      const notes = order.notes > 0 ? await collectNotes(order.id, signal) : [];
      return { order, items: [...differences, ...removed], notes };
    },
  });
  return <Loaded query={report}>{(data) => <Report {...data} />}</Loaded>;
}

import "./inventory.css";
import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Link, useSearchParams } from "react-router-dom";
import type { Item } from "../../common/inventory/items.ts";
import { DIFFERENCES, expectedOf, isOpen, RESOLUTION_NAMES, RESULT_NAMES } from "../../common/inventory/model.ts";
import { type OrderDetails, orderDetails } from "../../common/inventory/orders.ts";
import { toFen, toYuan } from "../../common/money.ts";
import { call } from "../core/api.ts";
import { formatCount, formatMoment, formatMoney } from "../core/format.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useCommonText } from "../ui/text.ts";
import { collectItems } from "./all-items.ts";
import { registeredPlace, seenPlace } from "./item-columns.tsx";
import { orderPath } from "./paths.ts";
import { useText } from "./text.ts";

function Section({ title, items }: { title: string; items: readonly Item[] }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const unpriced = items.filter(({ buyPrice }) => buyPrice === null).length;
  const value = toYuan(items.reduce((sum, { buyPrice }) => sum + toFen(buyPrice ?? 0), 0));
  return (
    <section>
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            {(["code", "assetName", "registered", "seen", "resolution", "price"] as const).map((key) => (
              <th key={key} className={key === "price" ? "number" : undefined}>
                {t(key)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={item.id}>
              <td>{item.assetCoding}</td>
              <td>{item.assetName || t("unknownCode")}</td>
              <td>{registeredPlace(item)}</td>
              <td>{seenPlace(item)}</td>
              <td>{item.resolution && RESOLUTION_NAMES[item.resolution][language]}</td>
              <td className="number">{item.buyPrice !== null && formatMoney(item.buyPrice)}</td>
            </tr>
          ))}
          <tr>
            <th colSpan={5}>
              {t("total", { count: items.length })} {unpriced > 0 && t("unpriced", { count: unpriced })}
            </th>
            <th className="number">{formatMoney(value)}</th>
          </tr>
        </tbody>
      </table>
    </section>
  );
}

function Report({ order, items }: { order: OrderDetails; items: readonly Item[] }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const { counts } = order;
  const results = [isOpen(order.status) ? "pending" : "missing", "found", "elsewhere", "surplus"] as const;
  const facts = [
    [t("name"), order.name],
    [t("created"), formatMoment(order.createTime)],
    [t("finished"), order.finishTime ? formatMoment(order.finishTime) : ""],
    [t("expected"), formatCount(expectedOf(counts))],
    ...results.map((result) => [RESULT_NAMES[result][language], formatCount(counts[result])]),
  ];
  return (
    <article className="report">
      <div className="row">
        <Link className="grow" to={orderPath(order.id)}>
          {common("back")}
        </Link>
        <Button intent="primary" icon={<Print />} text={t("print")} onClick={() => window.print()} />
      </div>
      <h1>
        {useSession().CompanyName}
        <br />
        {t("reportTitle")}
      </h1>
      {isOpen(order.status) && <p>{t("draft")}</p>}
      <table>
        <tbody>
          <tr>
            {facts.map(([name]) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
          <tr>
            {facts.map(([name, value]) => (
              <td key={name}>{value}</td>
            ))}
          </tr>
        </tbody>
      </table>
      {DIFFERENCES.map((result) => {
        const rows = items.filter((item) => item.result === result);
        return rows.length > 0 && <Section key={result} title={RESULT_NAMES[result][language]} items={rows} />;
      })}
      {items.length === 0 && <h2>{t("noDifferences")}</h2>}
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
  const anlageninventurId = useSearchParams()[0].get("id") ?? 0;
  const report = useQuery({
    queryKey: ["inventory report", anlageninventurId],
    queryFn: async ({ signal }) => ({
      order: await call(orderDetails, { anlageninventurId }, { signal }),
      items: await collectItems({ anlageninventurId, result: "differences" }, signal),
    }),
  });
  return <Loaded query={report}>{(data) => <Report {...data} />}</Loaded>;
}

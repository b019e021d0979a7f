import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import { useParams } from "react-router-dom";
import { DISPOSAL_WAY_NAMES } from "../../common/books/events.ts";
import { formatAmount } from "../../common/currency.ts";
import { REQUEST_NAMES, type RequestDetails, requestDetails, withdrawRequest } from "../../common/requests/api.ts";
import { companyCurrency } from "../core/currency.ts";
import { formatMoment, formatMoney } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { confirm } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Panel } from "../ui/Panel.tsx";
import { Decision, Steps } from "./Decision.tsx";
import { RequestTag } from "./RequestList.tsx";
import { useText } from "./text.ts";
import { daysText } from "./words.ts";

/** What the back office makes of a request's names. A personal link opens none of those pages, and shows plain text. */
export interface Surroundings {
  person(id: number | null, name: string): ReactNode;
  department(id: number | null, name: string): ReactNode;
  asset(id: number, code: string): ReactNode;
  result(request: RequestDetails): ReactNode;
  attachments(id: number): ReactNode;
}

const PLAIN: Surroundings = {
  person: (_, name) => name,
  department: (_, name) => name,
  asset: (_, code) => code,
  result: ({ businessNumber }) => businessNumber,
  attachments: () => null,
};

const money = (amount: number | null | undefined): string => (typeof amount === "number" ? formatMoney(amount) : "");

function RequestFacts({ request, around }: { request: RequestDetails; around: Surroundings }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const { StaffName, deptLabel, fromDate, operationTime, disposal } = request;
  const way = request.isLoss ? "loss" : disposal?.way;
  const facts: Fact[] = [
    [t("number"), request.number],
    [t("status"), <RequestTag key="status" status={request.status} />],
    [t("asker"), around.person(request.askerStaffId, request.askerName)],
    [t("time"), formatMoment(request.createTime)],
    [t("newUser"), request.removesUser ? t("noUser") : StaffName && around.person(request.affiliatedStaff, StaffName)],
    [t("department"), deptLabel && around.department(request.affiliatedDept, deptLabel)],
    [t("location"), request.depositSite],
    [t("loanDays"), fromDate && daysText(t, fromDate, request.toDate)],
    [t("operationTime"), operationTime && formatMoment(operationTime)],
    [t("repairCost"), money(request.repairCost)],
    [t("way"), way && DISPOSAL_WAY_NAMES[way][language]],
    [t("disposalDate"), disposal?.date],
    [t("quantity"), disposal?.quantity],
    [t("cost"), money(disposal?.cost)],
    [t("proceeds"), money(disposal?.proceeds)],
    [t("vat"), money(disposal?.vat)],
    [t("vatRate"), disposal?.vatRate],
    [t("clearingCosts"), money(disposal?.clearingCosts)],
    [t("reason"), request.reason],
    [t("remark"), request.remark],
    [t("result"), request.businessNumber && around.result(request)],
  ];
  return (
    <div className="panel long-facts request-facts">
      <Facts facts={facts.filter(([, value]) => value)} />
    </div>
  );
}

function Note({ request: { status, note, fromDate } }: { request: RequestDetails }): ReactNode {
  const t = useText();
  const isOpen = status === "waiting" || status === "booked";
  if (note === "") {
    return (
      status === "booked" && (
        <Callout compact icon={null}>
          {t("beginsByItself", { day: fromDate ?? "" })}
        </Callout>
      )
    );
  }
  return (
    <Callout compact intent="warning" icon={null}>
      {isOpen ? t("obstacle", { reason: note }) : note}
    </Callout>
  );
}

function Withdrawal({ request: { id, number } }: { request: RequestDetails }): ReactElement {
  const t = useText();
  const withdrawing = useAction(withdrawRequest);
  async function withdraw(): Promise<void> {
    if (await confirm({ message: t("confirmWithdraw", { number }), action: t("withdraw") })) withdrawing.mutate({ id });
  }
  return <Button text={t("withdraw")} onClick={() => void withdraw()} />;
}

export function RequestView({ around = PLAIN }: { around?: Surroundings }): ReactElement {
  const t = useText();
  const language = useLanguage();
  const query = useCall(requestDetails, { id: Number(useParams().id) || 0 });
  const { data } = query;
  return (
    <Page
      title={data ? t("titleOf", { kind: REQUEST_NAMES[data.kind][language] }) : t("request")}
      actions={data?.mayWithdraw && <Withdrawal request={data} />}
    >
      <Loaded query={query}>
        {(request) => (
          <div className="stack request-page">
            <Note request={request} />
            <RequestFacts request={request} around={around} />
            <Panel title={t("assets", { total: request.assetCount })}>
              {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by the keyboard */}
              <ul className="request-assets" tabIndex={0}>
                {request.assets.map(({ id, code, name, holder, price }) => (
                  <li key={id}>
                    <span className="grow">
                      {around.asset(id, code)} {name} <span className="muted">{holder}</span>
                    </span>
                    {price !== null && <span className="number">{formatAmount(price, companyCurrency())}</span>}
                  </li>
                ))}
              </ul>
            </Panel>
            {around.attachments(request.id)}
            <Steps steps={request.steps ?? []} />
            {request.step !== null && (
              <Decision key={`${request.id} ${request.step}`} id={request.id} step={request.step} />
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

import { NonIdealState, SegmentedControl } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { z } from "zod";
import { myFaults } from "../../common/my/faults.ts";
import { myHandOvers } from "../../common/my/hand-overs.ts";
import { KINDS } from "../../common/transactions/kinds.ts";
import { myHandOverPath } from "../../common/transactions/receipts.ts";
import { formatMoment } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { AssetsOfReceipt, Exchange, FaultTag, ReceiptTag } from "../transactions/answers/marks.tsx";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { usePaging } from "../ui/Pager.tsx";
import { MyPager } from "./MyPager.tsx";
import { useMyText } from "./text.ts";

const ADDRESS = { view: z.enum(["handOvers", "faults"]), ...pageField };

interface ListProps {
  page?: number;
  onPage: (page: number) => void;
}

function HandOvers({ page, onPage }: ListProps): ReactElement {
  const t = useMyText();
  const language = useLanguage();
  return (
    <Loaded query={useCall(myHandOvers, usePaging(page), { keep: true })}>
      {({ receipts, total }) => (
        <>
          {total === 0 && <NonIdealState title={t("noRecords")} />}
          {receipts.map((receipt) => (
            <article key={receipt.id} className="panel stack my-card">
              <div className="row">
                <h2 className="section-title grow">
                  <Link to={myHandOverPath(receipt.id)}>
                    <AssetsOfReceipt receipt={receipt} />
                  </Link>
                </h2>
                <ReceiptTag state={receipt.state} />
              </div>
              <p className="muted">
                {`${KINDS[receipt.businessStatus].name[language]} ${receipt.number} · ${formatMoment(receipt.operationTime)}`}
              </p>
            </article>
          ))}
          <MyPager page={page} total={total} onPage={onPage} />
        </>
      )}
    </Loaded>
  );
}

function Faults({ page, onPage }: ListProps): ReactElement {
  const t = useMyText();
  return (
    <Loaded query={useCall(myFaults, usePaging(page), { keep: true })}>
      {({ faults, total }) => (
        <>
          {total === 0 && <NonIdealState title={t("noRecords")} />}
          {faults.map((fault) => (
            <article key={fault.id} className="panel stack my-card">
              <div className="row">
                <h2 className="section-title grow">{`${fault.code} ${fault.name}`}</h2>
                <FaultTag state={fault.state} />
              </div>
              <p className="muted">{formatMoment(fault.createTime)}</p>
              <p className="said">{fault.text}</p>
              <Exchange {...fault} />
            </article>
          ))}
          <MyPager page={page} total={total} onPage={onPage} />
        </>
      )}
    </Loaded>
  );
}

export default function RecordsPage(): ReactElement {
  const t = useMyText();
  const [{ view = "handOvers", page }, change] = useAddressFilters(ADDRESS);
  const List = view === "faults" ? Faults : HandOvers;
  return (
    <Page title={t("records")}>
      <SegmentedControl
        fill
        aria-label={t("records")}
        options={ADDRESS.view.options.map((value) => ({ value, label: t(value) }))}
        value={view}
        onValueChange={(value) => change({ view: ADDRESS.view.parse(value) })}
      />
      <List page={page} onPage={(to) => change({ page: to })} />
    </Page>
  );
}

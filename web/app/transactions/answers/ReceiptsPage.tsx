import { NonIdealState, SegmentedControl } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { z } from "zod";
import { KINDS } from "../../../common/transactions/kinds.ts";
import { listReceipts, RECEIPT_STATE_NAMES, type ReceiptSummary } from "../../../common/transactions/receipts.ts";
import { transactionPath } from "../../assets/paths.ts";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { PersonLink } from "../../ui/HolderLinks.tsx";
import { ListTable } from "../../ui/ListTable.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { TableHead } from "../../ui/TableHead.tsx";
import { useCommonText } from "../../ui/text.ts";
import { AssetsOfReceipt, Exchange, ReceiptTag } from "./marks.tsx";
import { ReceiptActions } from "./ReceiptActions.tsx";
import { useAnswerText } from "./text.ts";

const ADDRESS = { state: z.enum(["waiting", "disputed", "signed", "all"]), ...pageField };

function Row({ receipt }: { receipt: ReceiptSummary }): ReactElement {
  const language = useLanguage();
  return (
    <tr>
      <td>
        <Link
          to={transactionPath(receipt.id)}
        >{`${KINDS[receipt.businessStatus].name[language]} ${receipt.number}`}</Link>
        <div className="muted">{formatMoment(receipt.operationTime)}</div>
      </td>
      <td>
        <PersonLink id={receipt.staffId} text={receipt.staffName} />
      </td>
      <td>
        <AssetsOfReceipt receipt={receipt} />
      </td>
      <td>
        <ReceiptTag state={receipt.state} />
        <Exchange {...receipt} />
      </td>
      <td>
        <ReceiptActions receipt={receipt} />
      </td>
    </tr>
  );
}

export default function ReceiptsPage(): ReactElement {
  const t = useAnswerText();
  const common = useCommonText();
  const language = useLanguage();
  const [{ state = "waiting", page }, change] = useAddressFilters(ADDRESS);
  const query = useCall(
    listReceipts,
    { state: state === "all" ? undefined : state, ...usePaging(page) },
    { keep: true },
  );
  const options = ADDRESS.state.options.map((value) => ({
    value,
    label: value === "all" ? common("all") : RECEIPT_STATE_NAMES[value][language],
  }));
  const titles = [t("operation"), t("recipient"), t("assets"), t("state"), common("actions")];
  return (
    <Page title={t("signatures")}>
      <div className="row">
        <SegmentedControl
          aria-label={t("state")}
          options={options}
          value={state}
          onValueChange={(value) => change({ state: ADDRESS.state.parse(value) })}
        />
      </div>
      <Loaded query={query}>
        {({ receipts, total }) =>
          total === 0 ? (
            <NonIdealState title={t("noReceipts")} description={t("noReceiptsHelp")} />
          ) : (
            <div className="panel stack">
              <ListTable striped className="plain-table">
                <TableHead titles={titles} />
                <tbody>
                  {receipts.map((receipt) => (
                    <Row key={receipt.id} receipt={receipt} />
                  ))}
                </tbody>
              </ListTable>
              <Pager page={page} total={total} onPage={(to) => change({ page: to })} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

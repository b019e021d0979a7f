import { TableHead } from "../ui/TableHead.tsx";
import "./transactions.css";
import { Button, Callout, Tag } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link, useNavigate } from "react-router-dom";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { deleteTransaction, type SlipLine, slipLines, transactionDetails } from "../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { ChangeLines } from "../assets/ChangeLines.tsx";
import { assetPath, newTransactionPath } from "../assets/paths.ts";
import { StatusTag } from "../assets/StatusTag.tsx";
import { useFieldText } from "../assets/text.ts";
import { Attachments } from "../attachments/Attachments.tsx";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { pageField, useAddressFilters, useAddressId } from "../ui/address.ts";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { Pager, usePaging } from "../ui/Pager.tsx";
import { Panel } from "../ui/Panel.tsx";
import { ReprintOffer } from "../ui/ReprintOffer.tsx";
import { useRemove } from "../ui/remove.ts";
import { useCommonText } from "../ui/text.ts";
import { ReceiptPanel } from "./answers/ReceiptPanel.tsx";
import { useFacts } from "./layout.ts";
import { Giver, Parties, Taker } from "./Party.tsx";
import { useText } from "./text.ts";

function StatusNow({ now }: Pick<SlipLine, "now">): ReactElement {
  const t = useText();
  if (!now) return <Tag minimal>{t("purged")}</Tag>;
  if (now.isDeleted) return <Tag minimal>{t("inBin")}</Tag>;
  return (
    <>
      <StatusTag status={now.status} missingDate={now.missingDate} />{" "}
      {now.isOverdue && (
        <Tag minimal intent="danger">
          {t("overdue")}
        </Tag>
      )}
    </>
  );
}

function Line({ line }: { line: SlipLine }): ReactElement {
  const t = useText();
  const { assetId, code, now } = line;
  return (
    <tr>
      <td>{now && !now.isDeleted ? <Link to={assetPath(assetId)}>{code}</Link> : code}</td>
      <td>{line.name}</td>
      <td>
        <Giver line={line} withLinks />
      </td>
      <td>
        <Taker line={line} withLinks />
      </td>
      <td>{now && (line.changes.length > 0 ? <ChangeLines changes={line.changes} /> : t("unchanged"))}</td>
      <td>
        <StatusNow now={now} />
      </td>
    </tr>
  );
}

function Lines({ businessId }: { businessId: number }): ReactElement {
  const t = useText();
  const field = useFieldText();
  const [{ page }, change] = useAddressFilters(pageField);
  const query = useCall(slipLines, { businessId, ...usePaging(page) }, { keep: true });
  const titles = [field("code"), field("name"), t("givenBy"), t("takenBy"), t("changes"), t("statusNow")];
  return (
    <Loaded query={query}>
      {({ lines, lineCount, hiddenCount }) => (
        <div className="stack">
          {hiddenCount > 0 && <p className="muted">{t("partOfSlip", { total: formatCount(hiddenCount) })}</p>}
          <ListTable striped className="transaction-lines">
            <TableHead titles={titles} />
            <tbody>
              {lines.map((line) => (
                <Line key={line.assetId} line={line} />
              ))}
            </tbody>
          </ListTable>
          <Pager page={page} total={lineCount} onPage={(to) => change({ page: to })} />
        </div>
      )}
    </Loaded>
  );
}

function Details({ transaction }: { transaction: OutputOf<typeof transactionDetails> }): ReactElement {
  const t = useText();
  const common = useCommonText();
  const language = useLanguage();
  const may = useMay();
  const navigate = useNavigate();
  const { id, number, businessStatus: kind, assetCount, overdueCount, openAssetIds, openRevisions } = transaction;
  const remove = useRemove(deleteTransaction);

  async function askToDelete(): Promise<void> {
    if (await remove({ id }, t("confirmDelete", { number, total: formatCount(assetCount) })))
      await navigate("/asset/business", { replace: true });
  }
  const parties: Fact[] = [
    [t("givenBy"), <Parties key="givers" people={transaction.givers} text={transaction.givenBy} />],
    [t("takenBy"), <Parties key="takers" people={transaction.takers} text={transaction.takenBy} />],
  ];
  const back = KINDS[TransactionKind.return];
  const actions = (
    <>
      {openAssetIds.length > 0 && may(back.access) && (
        <Button
          intent="primary"
          text={back.name[language]}
          onClick={() =>
            navigate(newTransactionPath(TransactionKind.return, { ids: openAssetIds, revisions: openRevisions }))
          }
        />
      )}
      <LinkButton to={`/asset/businessSlip?id=${id}`} icon={<Print />} text={t("slip")} />
      {may(KINDS[kind].access) && transaction.receipt?.state !== "signed" && (
        <Button text={common("delete")} onClick={askToDelete} />
      )}
    </>
  );
  return (
    <Page title={`${KINDS[kind].name[language]} ${number}`} actions={actions}>
      {overdueCount > 0 && (
        <Callout compact intent="warning" icon={null}>
          {t("overdueCount", { total: formatCount(overdueCount) })}
        </Callout>
      )}
      <ReprintOffer among={{ changedBy: String(id) }} />
      <Panel title={t("details")}>
        <Facts facts={[...parties, ...useFacts(transaction, true)]} />
      </Panel>
      {transaction.receipt && <ReceiptPanel receipt={transaction.receipt} />}
      <Panel title={t("assets")}>
        <Lines businessId={id} />
      </Panel>
      <Attachments owner="operation" ownerId={id} />
    </Page>
  );
}

export default function TransactionPage(): ReactElement {
  const businessId = useAddressId();
  const query = useCall(transactionDetails, { businessId, brief: true });
  return <Loaded query={query}>{(transaction) => <Details key={transaction.id} transaction={transaction} />}</Loaded>;
}

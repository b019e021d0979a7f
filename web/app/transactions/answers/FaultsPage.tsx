import { Button, NonIdealState, SegmentedControl } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { Link, useNavigate } from "react-router-dom";
import { flag } from "../../../common/api/fields.ts";
import { closeFault, FAULT_STATE_NAMES, type Fault, listFaults } from "../../../common/transactions/faults.ts";
import { KINDS, TransactionKind } from "../../../common/transactions/kinds.ts";
import { assetPath, newTransactionPath, transactionPath } from "../../assets/paths.ts";
import { AttachmentList } from "../../attachments/AttachmentList.tsx";
import { formatMoment } from "../../core/format.ts";
import { useCall, write } from "../../core/queries.ts";
import { useLanguage } from "../../core/text.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { PersonLink } from "../../ui/HolderLinks.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { useCommonText } from "../../ui/text.ts";
import { Exchange, FaultTag } from "./marks.tsx";
import { ReplyDialog } from "./ReplyDialog.tsx";
import { useAnswerText } from "./text.ts";

const ADDRESS = { all: flag, ...pageField };

function FaultCard({ fault }: { fault: Fault }): ReactElement {
  const t = useAnswerText();
  const navigate = useNavigate();
  const [isClosing, setClosing] = useState(false);
  const { id, assetId, assetStatus, businessId, state } = fault;
  const asset = `${fault.code} ${fault.name}`;
  const canBeRepaired = assetStatus !== null && KINDS[TransactionKind.maintain].from.includes(assetStatus);
  const repair = (): unknown => navigate(newTransactionPath(TransactionKind.maintain, { ids: [assetId] }));
  return (
    <article className="panel stack answer" aria-label={asset}>
      <div className="row">
        <h2 className="section-title">{assetStatus === null ? asset : <Link to={assetPath(assetId)}>{asset}</Link>}</h2>
        <FaultTag state={state} />
        <PersonLink id={fault.staffId} text={fault.staffName} />
        <span className="muted">{formatMoment(fault.createTime)}</span>
        {businessId !== null && <Link to={transactionPath(businessId)}>{t("seeOperation")}</Link>}
      </div>
      <p className="said">{fault.text}</p>
      <AttachmentList files={fault.photos} reach={{ owner: "fault", ownerId: id }} />
      <Exchange {...fault} />
      {state === "open" && (
        <div className="row">
          {canBeRepaired && <Button intent="primary" text={t("sendForRepair")} onClick={repair} />}
          <Button text={t("closeFault")} onClick={() => setClosing(true)} />
        </div>
      )}
      {isClosing && (
        <ReplyDialog
          title={t("closeFault")}
          name={fault.staffName}
          onSend={(reply) => write(closeFault, { id, reply })}
          onClose={() => setClosing(false)}
        />
      )}
    </article>
  );
}

export default function FaultsPage(): ReactElement {
  const t = useAnswerText();
  const common = useCommonText();
  const [{ all, page }, change] = useAddressFilters(ADDRESS);
  const query = useCall(listFaults, { open: !all, ...usePaging(page) }, { keep: true });
  const options = [
    { value: "open", label: FAULT_STATE_NAMES.open[useLanguage()] },
    { value: "all", label: common("all") },
  ];
  return (
    <Page title={t("faults")}>
      <div className="row">
        <SegmentedControl
          aria-label={t("state")}
          options={options}
          value={all ? "all" : "open"}
          onValueChange={(value) => change({ all: value === "all" || undefined })}
        />
      </div>
      <Loaded query={query}>
        {({ faults, total }) =>
          total === 0 ? (
            <NonIdealState title={t("noFaults")} description={t("noFaultsHelp")} />
          ) : (
            <>
              {faults.map((fault) => (
                <FaultCard key={fault.id} fault={fault} />
              ))}
              <Pager page={page} total={total} onPage={(to) => change({ page: to })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

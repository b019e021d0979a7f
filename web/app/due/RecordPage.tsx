import { Button, Callout } from "@blueprintjs/core";
import { Undo } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { type DueRecord, readDueRecord, undoDueRecord } from "../../common/due/records.ts";
import { historyPath } from "../assets/paths.ts";
import { Attachments } from "../attachments/Attachments.tsx";
import { formatMoment, formatMoney } from "../core/format.ts";
import { useAction, useCall } from "../core/queries.ts";
import { useMay, useSeesPrices } from "../core/session.ts";
import { useAddressId } from "../ui/address.ts";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { confirm } from "../ui/feedback.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { ResultTag } from "./OutcomeLine.tsx";
import { useDueText } from "./text.ts";

function RecordFacts({ record }: { record: DueRecord }): ReactElement {
  const t = useDueText();
  const seesPrices = useSeesPrices();
  const { assetId, assetCoding, assetName, cost, remark } = record;
  const facts: Fact[] = [
    [t("asset"), <Link key="asset" to={historyPath(assetId)}>{`${assetCoding} ${assetName}`}</Link>],
    [t("kind"), t(record.kind)],
    [t("result"), <ResultTag key="result" result={record.result} />],
    [t("dueOn"), record.dueOn],
    [t("doneOn"), record.doneOn],
    [t("nextDueOn"), record.nextDueOn],
    [t("doneBy"), record.doneBy],
    [t("certificate"), record.certificate],
  ];
  if (seesPrices) facts.push([t("cost"), cost === null ? "" : formatMoney(cost)]);
  facts.push([t("recordedBy"), `${record.userName} · ${formatMoment(record.createTime)}`]);
  if (remark !== "") facts.push([t("remark"), remark]);
  return (
    <section className="panel long-facts">
      <Facts facts={facts} />
    </section>
  );
}

export default function RecordPage(): ReactElement {
  const t = useDueText();
  const may = useMay();
  const query = useCall(readDueRecord, { id: useAddressId() });
  const undoing = useAction(undoDueRecord);
  const { data } = query;

  async function undo(id: number): Promise<void> {
    if (await confirm({ message: t("confirmUndo"), action: t("undo") })) undoing.mutate({ id });
  }
  const actions = data && !data.isUndone && may(undoDueRecord.access) && (
    <Button icon={<Undo />} text={t("undo")} loading={undoing.isPending} onClick={() => undo(data.id)} />
  );
  return (
    <Page title={data?.name ?? t("record")} actions={actions}>
      <Loaded query={query}>
        {(record) => (
          <>
            {record.isUndone && (
              <Callout compact intent="warning" icon={null}>
                {t("undoneNote")}
              </Callout>
            )}
            <RecordFacts record={record} />
            <Attachments owner="due" ownerId={record.id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

import { Button, TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { useParams } from "react-router-dom";
import { disputeHandOver, type MyHandOver, myHandOver, signHandOver } from "../../common/my/hand-overs.ts";
import { KINDS } from "../../common/transactions/kinds.ts";
import { checkSignature, isUnanswered, type Strokes } from "../../common/transactions/receipts.ts";
import { useMe } from "../core/employee.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useCall, write } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { Exchange, ReceiptTag, Signature } from "../transactions/answers/marks.tsx";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { problemOf, useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { usePaging } from "../ui/Pager.tsx";
import { Panel } from "../ui/Panel.tsx";
import { MyPager } from "./MyPager.tsx";
import { SignaturePad } from "./SignaturePad.tsx";
import { useMyText } from "./text.ts";

interface DialogProps {
  handOver: MyHandOver;
  onClose: () => void;
}

function SignDialog({ handOver: { id, number, staffName }, onClose }: DialogProps): ReactElement {
  const t = useMyText();
  const [strokes, setStrokes] = useState<Strokes>([]);
  const [isChecked, setChecked] = useState(false);
  const problem = problemOf(() => checkSignature(strokes));
  function check(): boolean {
    setChecked(true);
    return !problem;
  }
  const sign = (): Promise<unknown> => write(signHandOver, { id, strokes });
  return (
    <FormDialog title={t("accept")} submitText={t("sign")} check={check} onSubmit={sign} onClose={onClose}>
      <p>{t("declaration", { name: staffName, number })}</p>
      <SignaturePad strokes={strokes} onChange={setStrokes} />
      {/* The problem takes no line of its own, or the pad would move under her finger as it goes. */}
      <div className="signature-tools">
        <Button variant="minimal" size="small" text={t("clear")} onClick={() => setStrokes([])} />
        {isChecked && problem && <span role="alert">{problem}</span>}
      </div>
    </FormDialog>
  );
}

function DisputeDialog({ handOver: { id }, onClose }: DialogProps): ReactElement {
  const t = useMyText();
  const form = useForm({ objection: "" }, ({ objection }) => ({ objection: objection.trim() === "" && t("required") }));
  const send = (): Promise<null> => write(disputeHandOver, { id, ...form.values });
  return (
    <FormDialog title={t("dispute")} submitText={t("send")} check={form.check} onSubmit={send} onClose={onClose}>
      <Field required label={t("objection")} error={form.errors.objection}>
        <TextArea autoFocus fill rows={4} maxLength={500} {...form.bind("objection")} />
      </Field>
    </FormDialog>
  );
}

function Answer({ handOver }: { handOver: MyHandOver }): ReactElement {
  const t = useMyText();
  const { isOpen } = useMe();
  const [dialog, setDialog] = useState<"sign" | "dispute">();
  const close = (): void => setDialog(undefined);
  return (
    <>
      {isOpen && isUnanswered(handOver.state) && (
        <div className="row my-buttons">
          {handOver.state === "waiting" && (
            <Button size="large" text={t("dispute")} onClick={() => setDialog("dispute")} />
          )}
          <Button size="large" intent="primary" text={t("accept")} onClick={() => setDialog("sign")} />
        </div>
      )}
      {dialog === "sign" && <SignDialog handOver={handOver} onClose={close} />}
      {dialog === "dispute" && <DisputeDialog handOver={handOver} onClose={close} />}
    </>
  );
}

function Summary({ handOver }: { handOver: MyHandOver }): ReactElement {
  const t = useMyText();
  const { state, strokes, staffName, answerTime, planReturnTime } = handOver;
  const facts: Fact[] = [
    [t("time"), formatMoment(handOver.operationTime)],
    [t("returnBy"), planReturnTime && formatMoment(planReturnTime)],
    [t("location"), handOver.depositSite],
    [t("condition"), handOver.assetState],
  ];
  return (
    <section className="panel stack">
      <div className="row">
        <ReceiptTag state={state} />
        {strokes && answerTime && <span className="muted">{formatMoment(answerTime)}</span>}
      </div>
      <Facts facts={facts.filter(([, value]) => value)} />
      <Exchange {...handOver} />
      {strokes && <Signature strokes={strokes} name={staffName} />}
    </section>
  );
}

function Line({ line }: { line: MyHandOver["lines"][number] }): ReactElement {
  const t = useMyText();
  const { code, name, specifications, serial, quantity, unit } = line;
  return (
    <li>
      <div className="grow">
        {name}
        <div className="muted">
          {[code, specifications, serial && t("serial", { serial })].filter(Boolean).join(" · ")}
        </div>
      </div>
      <span className="number">{`${formatCount(quantity)} ${unit}`}</span>
    </li>
  );
}

export default function HandOverPage(): ReactElement {
  const t = useMyText();
  const language = useLanguage();
  const { id = "" } = useParams();
  const [page, setPage] = useState(1);
  const query = useCall(myHandOver, { id, ...usePaging(page) });
  return (
    <Loaded query={query} staysUsable>
      {(handOver) => (
        <Page key={handOver.id} title={`${KINDS[handOver.businessStatus].name[language]} ${handOver.number}`}>
          <Summary handOver={handOver} />
          <Panel title={t("assets", { total: formatCount(handOver.assetCount) })}>
            <ul className="my-list">
              {handOver.lines.map((line) => (
                <Line key={line.id} line={line} />
              ))}
            </ul>
            <MyPager page={page} total={handOver.assetCount} onPage={setPage} />
          </Panel>
          <Answer handOver={handOver} />
        </Page>
      )}
    </Loaded>
  );
}

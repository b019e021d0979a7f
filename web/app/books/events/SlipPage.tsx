import { useAddressId } from "../../ui/address.ts";
import "../../transactions/transactions.css";
import "../books.css";
import { Button, InputGroup } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import {
  BOOK_EVENT_NAMES,
  type BookSlip,
  bookSlipDetails,
  DISPOSAL_WAY_NAMES,
  takeBackBookEvent,
} from "../../../common/books/events.ts";
import { assetPath } from "../../assets/paths.ts";
import { formatMoment, formatMoney } from "../../core/format.ts";
import { useCall, write } from "../../core/queries.ts";
import { type Fact, Facts, factIfAny } from "../../ui/Facts.tsx";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { useWording } from "../reports/wording.ts";
import { TableRows } from "../TableView.tsx";
import { useWords } from "../words.ts";
import { effectTable, resultFigures } from "./effect.ts";
import { useMayEnter } from "./offered.ts";
import { useText } from "./text.ts";

function TakeBackDialog({ slip, onClose }: { slip: BookSlip; onClose: () => void }): ReactElement {
  const t = useText();
  const words = useWords();
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      title={t("takeBackTitle", { number: slip.number })}
      submitText={t("takeBack")}
      intent="danger"
      onSubmit={() => write(takeBackBookEvent, { id: slip.id, reason })}
      onClose={onClose}
    >
      <p>{t("takeBackHint")}</p>
      <Field label={words("reason")}>
        <InputGroup autoFocus maxLength={500} value={reason} onValueChange={setReason} />
      </Field>
    </FormDialog>
  );
}

function Slip({ slip }: { slip: BookSlip }): ReactElement {
  const t = useText();
  const wording = useWording();
  const { words, language } = wording;
  const mayEnter = useMayEnter();
  const [isTakingBack, setTakingBack] = useState(false);
  const { takenBack, newAsset, disposal, amount } = slip;

  const facts: Fact[] = [
    [words("number"), slip.number],
    [words("date"), slip.date],
    [t("bookedIn"), slip.month],
    [t("currency"), slip.currency],
    [words("code"), slip.code],
    [words("name"), slip.name],
    ...factIfAny(t("specifications"), slip.specifications),
    ...factIfAny(t("serial"), slip.serial),
    [words("department"), slip.departmentLabel],
    [words("classification"), slip.classificationName],
    ...factIfAny(t("newAsset"), newAsset && `${newAsset.code} ${newAsset.name}`),
    ...factIfAny(words("way"), disposal && DISPOSAL_WAY_NAMES[disposal.way][language]),
    ...factIfAny(words("amount"), amount === null ? null : formatMoney(amount)),
    ...factIfAny(words("reason"), slip.reason),
  ];
  const signers = [
    { role: words("userName"), note: `${slip.userName}\n${formatMoment(slip.createTime)}` },
    { role: t("accountant"), note: "" },
    { role: t("approver"), note: "" },
  ];
  return (
    <>
      <div className="row slip-tools">
        <LinkButton to={assetPath(slip.assetId)} text={t("toAsset")} />
        {!takenBack && !slip.isClosed && mayEnter(slip.kind) && (
          <Button text={t("takeBack")} onClick={() => setTakingBack(true)} />
        )}
        <Button intent="primary" icon={<Print />} text={words("print")} onClick={() => print()} />
      </div>
      <article className="slip">
        <h1>{t("slipTitle", { event: BOOK_EVENT_NAMES[slip.kind][language] })}</h1>
        <p>{slip.companyName}</p>
        {takenBack && (
          <p>
            <strong>
              {t("wasTakenBack", {
                name: takenBack.userName,
                time: formatMoment(takenBack.time),
                reason: takenBack.reason,
              })}
            </strong>
          </p>
        )}
        <Facts facts={facts} />
        <table>
          <TableRows table={effectTable(slip, t, wording)} />
        </table>
        <Facts facts={resultFigures(slip, words).map(([name, value]) => [name, formatMoney(value ?? 0)])} />
        <div className="slip-signatures">
          {signers.map(({ role, note }) => (
            <div key={role}>
              <p>{role}</p>
              <p>{t("signedOn")}</p>
              <small>{note}</small>
            </div>
          ))}
        </div>
      </article>
      {isTakingBack && <TakeBackDialog slip={slip} onClose={() => setTakingBack(false)} />}
    </>
  );
}

export default function SlipPage(): ReactElement {
  const id = useAddressId();
  return <Loaded query={useCall(bookSlipDetails, { id })}>{(slip) => <Slip slip={slip} />}</Loaded>;
}

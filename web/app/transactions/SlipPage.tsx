import { currencyUnit } from "../../common/currency.ts";
import { useSeesPrices } from "../core/session.ts";
import { useAddressId } from "../ui/address.ts";
import "./transactions.css";
import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { OutputOf } from "../../common/api/endpoint.ts";
import { MAX_PAGE_LENGTH } from "../../common/api/fields.ts";
import { Clock } from "../../common/clock.ts";
import { toFen, toYuan } from "../../common/money.ts";
import { type SlipLine, slipLines, transactionDetails } from "../../common/transactions/api.ts";
import { KINDS } from "../../common/transactions/kinds.ts";
import { WAY_NAMES } from "../../common/transactions/receipts.ts";
import { priceText } from "../assets/columns.tsx";
import { transactionPath } from "../assets/paths.ts";
import { useFieldText } from "../assets/text.ts";
import { call } from "../core/api.ts";
import { formatCount, formatMoment } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { type Fact, Facts } from "../ui/Facts.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { useCommonText } from "../ui/text.ts";
import { Signature } from "./answers/marks.tsx";
import { useFacts } from "./layout.ts";
import { Giver, Taker } from "./Party.tsx";
import { useText } from "./text.ts";

interface SlipProps {
  transaction: OutputOf<typeof transactionDetails>;
  lines: SlipLine[];
  hiddenCount: number;
}

async function readSlip(businessId: string, signal: AbortSignal): Promise<SlipProps> {
  const transaction = await call(transactionDetails, { businessId, brief: true }, { signal });
  const slip: SlipProps = { transaction, lines: [], hiddenCount: 0 };
  for (let location = 0; location < transaction.assetCount; location += MAX_PAGE_LENGTH) {
    const page = await call(slipLines, { businessId, location, length: MAX_PAGE_LENGTH }, { signal });
    slip.lines.push(...page.lines);
    slip.hiddenCount = page.hiddenCount;
  }
  return slip;
}

/** A longer code may wrap, so that the table still fits the sheet. */
const ONE_LINE_CODE = 24;

interface RowProps {
  line: SlipLine;
  number: number;
  withPrice: boolean;
  withParties: boolean;
}

function Row({ line, number, withPrice, withParties }: RowProps): ReactElement {
  const field = useFieldText();
  return (
    <tr>
      <td className="number">{number}</td>
      <td className={line.code.length > ONE_LINE_CODE ? undefined : "slip-code"}>{line.code}</td>
      <td>{line.name}</td>
      <td>
        {line.specifications}
        {line.serial && <div>{`${field("serial")} ${line.serial}`}</div>}
      </td>
      <td className="number">{`${formatCount(line.quantity)} ${line.unit}`}</td>
      {withPrice && <td className="number">{priceText(line.price)}</td>}
      {withParties && (
        <>
          <td>
            <Giver line={line} />
          </td>
          <td>
            <Taker line={line} />
          </td>
        </>
      )}
    </tr>
  );
}

function BlankSignature({ title, name = "" }: { title: string; name?: string }): ReactElement {
  return (
    <div>
      <p>{title}</p>
      <p>{useText()("signedOn")}</p>
      <small>{name}</small>
    </div>
  );
}

function TakerSignature({ transaction }: Pick<SlipProps, "transaction">): ReactElement {
  const t = useText();
  const language = useLanguage();
  const { strokes, answerTime, way, staffName = "" } = transaction.receipt ?? {};
  if (!strokes || !answerTime || !way) return <BlankSignature title={t("takenOver")} name={transaction.takenBy} />;
  return (
    <div>
      <p className="slip-signed">
        {t("takenOver")}
        <Signature strokes={strokes} name={staffName} />
      </p>
      <p>{`${t("signedOn")} ${formatMoment(answerTime, Clock.of(transaction.timeZone))}`}</p>
      <small>{`${staffName}\n${WAY_NAMES[way][language]}`}</small>
    </div>
  );
}

function Signatures({ transaction }: Pick<SlipProps, "transaction">): ReactElement {
  const t = useText();
  return (
    <div className="slip-signatures">
      <BlankSignature title={t("handedOver")} name={transaction.givenBy} />
      <TakerSignature transaction={transaction} />
      <BlankSignature title={t("approved")} />
    </div>
  );
}

function Slip({ transaction, lines, hiddenCount }: SlipProps): ReactElement {
  const t = useText();
  const field = useFieldText();
  const common = useCommonText();
  const language = useLanguage();
  const sum = (of: (line: SlipLine) => number): number => lines.reduce((total, line) => total + of(line), 0);
  // Where every asset goes the same way, that is said once, above the table.
  const ways = new Set(
    lines.map((line) => [line.giver, line.fromDepartment, line.taker, line.toDepartment].join("\n")),
  );
  const shared = ways.size === 1 ? lines[0] : undefined;
  const parties: Fact[] = shared
    ? [
        [t("givenBy"), <Giver key="giver" line={shared} />],
        [t("takenBy"), <Taker key="taker" line={shared} />],
      ]
    : [];
  const withPrice = useSeesPrices();
  const columnCount = 5 + (withPrice ? 1 : 0) + (shared ? 0 : 2);
  const rows = lines.map((line, index) => (
    <Row key={line.assetId} line={line} number={index + 1} withPrice={withPrice} withParties={!shared} />
  ));
  return (
    <>
      <div className="row slip-tools">
        <LinkButton to={transactionPath(transaction.id)} text={common("back")} />
        <Button intent="primary" icon={<Print />} text={t("print")} onClick={() => print()} />
      </div>
      <article className="slip">
        <h1>{t("slipTitle", { kind: KINDS[transaction.businessStatus].name[language] })}</h1>
        <p>{transaction.companyName}</p>
        <Facts facts={[...parties, ...useFacts(transaction)]} />
        <table>
          {/* A table's head is printed on every sheet. */}
          <thead>
            <tr>
              <td colSpan={columnCount} className="slip-plain">
                {t("number")} {transaction.number}
                {hiddenCount > 0 && <strong> · {t("partOfSlip", { total: formatCount(hiddenCount) })}</strong>}
              </td>
            </tr>
            <tr>
              <th>#</th>
              {(["code", "name", "specifications", "quantity"] as const).map((name) => (
                <th key={name}>{field(name)}</th>
              ))}
              {withPrice && (
                <th className="slip-narrow">
                  {field("priceFen", { currency: currencyUnit(transaction.currency)[language] })}
                </th>
              )}
              {!shared && <th>{t("givenBy")}</th>}
              {!shared && <th>{t("takenBy")}</th>}
            </tr>
          </thead>
          <tbody>{rows.slice(0, -1)}</tbody>
          <tbody className="slip-end">
            {rows.at(-1)}
            <tr>
              <th colSpan={4}>{t("sum")}</th>
              <td className="number">{formatCount(sum(({ quantity }) => quantity))}</td>
              {withPrice && <td className="number">{priceText(toYuan(sum(({ price }) => toFen(price ?? 0))))}</td>}
              {!shared && <td colSpan={2} />}
            </tr>
            <tr>
              <td colSpan={columnCount} className="slip-plain">
                <Signatures transaction={transaction} />
              </td>
            </tr>
          </tbody>
        </table>
      </article>
    </>
  );
}

export default function SlipPage(): ReactElement {
  const id = useAddressId();
  const query = useQuery({ queryKey: ["slip", id], queryFn: ({ signal }) => readSlip(id, signal), gcTime: 0 });
  return <Loaded query={query}>{(slip) => <Slip {...slip} />}</Loaded>;
}

import "./transactions.css";
import { Button } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router-dom";
import { MAX_PAGE_LENGTH } from "../../common/api/fields.ts";
import type { Asset } from "../../common/assets/query.ts";
import { toFen, toYuan } from "../../common/money.ts";
import { type Transaction, transactionAssets, transactionDetails } from "../../common/transactions/api.ts";
import { KINDS } from "../../common/transactions/kinds.ts";
import { priceText } from "../assets/columns.tsx";
import { transactionPath } from "../assets/paths.ts";
import { useFieldText } from "../assets/text.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useSession } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { Facts } from "../ui/Facts.tsx";
import { LinkButton } from "../ui/LinkButton.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { useCommonText } from "../ui/text.ts";
import { useFacts } from "./layout.ts";
import { useText } from "./text.ts";

interface SlipProps {
  transaction: Transaction;
  assets: Asset[];
}

async function readSlip(businessId: string, signal: AbortSignal): Promise<SlipProps> {
  const transaction = await call(transactionDetails, { businessId, brief: true }, { signal });
  const assets: Asset[] = [];
  for (let location = 0; location < transaction.assetCount; location += MAX_PAGE_LENGTH) {
    const page = await call(transactionAssets, { businessId, location, length: MAX_PAGE_LENGTH }, { signal });
    assets.push(...page.businessAssetList);
  }
  return { transaction, assets };
}

function Slip({ transaction, assets }: SlipProps): ReactElement {
  const t = useText();
  const field = useFieldText();
  const common = useCommonText();
  const language = useLanguage();
  const sum = (of: (asset: Asset) => number): number => assets.reduce((total, asset) => total + of(asset), 0);
  return (
    <>
      <div className="row slip-tools">
        <LinkButton to={transactionPath(transaction.id)} text={common("back")} />
        <Button intent="primary" icon={<Print />} text={t("print")} onClick={() => print()} />
      </div>
      <article className="slip">
        <h1>{t("slipTitle", { kind: KINDS[transaction.businessStatus].name[language] })}</h1>
        <p>
          {useSession().CompanyName} · {transaction.number}
        </p>
        <Facts facts={useFacts(transaction)} />
        <table>
          <thead>
            <tr>
              <th>#</th>
              {(["code", "name", "specifications", "quantity", "priceFen"] as const).map((name) => (
                <th key={name}>{field(name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {assets.map((asset, index) => (
              <tr key={asset.id}>
                <td className="number">{index + 1}</td>
                <td>{asset.assetCoding}</td>
                <td>{asset.assetName}</td>
                <td>{asset.specifications}</td>
                <td className="number">{`${formatCount(asset.quantity)} ${asset.unit}`}</td>
                <td className="number">{priceText(asset.buyPrice)}</td>
              </tr>
            ))}
            <tr>
              <th colSpan={4}>{t("sum")}</th>
              <td className="number">{formatCount(sum(({ quantity }) => quantity))}</td>
              <td className="number">{priceText(toYuan(sum(({ buyPrice }) => toFen(buyPrice ?? 0))))}</td>
            </tr>
          </tbody>
        </table>
        <div className="slip-signatures">
          {(["handedOver", "takenOver", "approved"] as const).map((signer) => (
            <div key={signer}>
              <p>{t(signer)}</p>
              <p>{t("signedOn")}</p>
            </div>
          ))}
        </div>
      </article>
    </>
  );
}

export default function SlipPage(): ReactElement {
  const id = useSearchParams()[0].get("id") ?? "0";
  const query = useQuery({ queryKey: ["slip", id], queryFn: ({ signal }) => readSlip(id, signal), gcTime: 0 });
  return <Loaded query={query}>{(slip) => <Slip {...slip} />}</Loaded>;
}

import type { ReactNode } from "react";
import { ownParameters } from "../../../common/assets/field-parameters.ts";
import { DEPRECIATION_METHOD_NAMES } from "../../../common/assets/model.ts";
import { rateText } from "../../../common/assets/original.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { formatAmount } from "../../../common/currency.ts";
import { priceText } from "../../assets/columns.tsx";
import { useAssetText, useFieldText } from "../../assets/text.ts";
import { formatCount } from "../../core/format.ts";
import { useSeesPrices } from "../../core/session.ts";
import { useLanguage } from "../../core/text.ts";
import { type Fact, Facts, factIfAny } from "../../ui/Facts.tsx";
import { Panel } from "../../ui/Panel.tsx";

function originalText({ originalPrice, originalCurrency }: Asset): string | null {
  return originalPrice === null || originalCurrency === null ? null : formatAmount(originalPrice, originalCurrency);
}

/** An asset's fields, in a panel for each group that has any. */
export function FactPanels({ asset }: { asset: Asset }): ReactNode {
  const group = useAssetText();
  const field = useFieldText();
  const language = useLanguage();
  const seesPrices = useSeesPrices();

  const { depreciationMethod: method } = asset;
  const amounts: Fact[] = [
    [field("priceFen"), priceText(asset.buyPrice)],
    ...factIfAny(field("originalFen"), originalText(asset)),
    ...factIfAny(field("exchangeRate"), asset.exchangeRate === null ? null : rateText(asset.exchangeRate)),
    [field("residualFen"), priceText(asset.surplusValue)],
  ];
  const groups: Record<string, Fact[]> = {
    [group("basic")]: [
      [field("classificationId"), asset.ClassifyName],
      [field("specifications"), asset.specifications],
      ...factIfAny(field("manufacturer"), asset.manufacturer),
      ...factIfAny(field("serial"), asset.serial),
      [field("quantity"), `${formatCount(asset.quantity)} ${asset.unit}`],
      ...factIfAny(field("remark"), asset.remark),
    ],
    [group("purchase")]: [
      [field("supplier"), asset.supplier],
      [field("boughtOn"), asset.buyDate],
      ...factIfAny(field("orderNumber"), asset.orderNumber),
      ...factIfAny(field("warrantyEnd"), asset.warrantyEnd),
      ...(seesPrices ? amounts : []),
      [field("lifeMonths"), asset.lossCycle],
      ...factIfAny(field("inUseOn"), asset.inUseDate),
      ...factIfAny(field("totalUnits"), asset.totalUnits ? formatCount(asset.totalUnits) : null),
      [field("expiresOn"), asset.expireDate],
      [field("storedOn"), asset.storageDate],
      ...factIfAny(field("depreciationMethod"), method && DEPRECIATION_METHOD_NAMES[method][language]),
    ],
    [field("attributes")]: ownParameters(asset),
    [group("rfid")]: [...factIfAny(field("epc"), asset.EPC), ...factIfAny(field("tid"), asset.TID)],
  };
  return Object.entries(groups).map(
    ([title, facts]) =>
      facts.length > 0 && (
        <Panel key={title} title={title}>
          <Facts facts={facts} />
        </Panel>
      ),
  );
}

import { rateText } from "../../../common/assets/original.ts";
import type { Asset } from "../../../common/assets/query.ts";
import { formatAmount } from "../../../common/currency.ts";
import "../../assets/assets.css";
import { Button, Callout, PopoverNext } from "@blueprintjs/core";
import { CaretDown, Edit } from "@blueprintjs/icons";
import { lazy, type ReactElement, type ReactNode, Suspense, useState } from "react";
import { useNavigate } from "react-router-dom";
import { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { assetDetails } from "../../../common/assets/api.ts";
import { ownParameters } from "../../../common/assets/field-parameters.ts";
import { AssetStatus, DEPRECIATION_METHOD_NAMES } from "../../../common/assets/model.ts";
import { CopyDialog } from "../../assets/CopyDialog.tsx";
import { priceText } from "../../assets/columns.tsx";
import { Parts } from "../../assets/parts/Parts.tsx";
import { editPath } from "../../assets/paths.ts";
import { SameSerialCallout } from "../../assets/SameSerial.tsx";
import { namedTicks, useRemoveAssets } from "../../assets/steps.tsx";
import { useAssetText, useFieldText } from "../../assets/text.ts";
import { Attachments } from "../../attachments/Attachments.tsx";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useMay, useSeesPrices, useSession } from "../../core/session.ts";
import { useLanguage } from "../../core/text.ts";
import { useAddressFilters } from "../../ui/address.ts";
import { type Fact, Facts } from "../../ui/Facts.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded, Loading } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { useCommonText } from "../../ui/text.ts";
import { AssetMenu } from "../AssetMenu.tsx";
import { AssetLead } from "./AssetLead.tsx";
import { History } from "./History.tsx";
import { usePageText } from "./text.ts";

const AssetLabel = lazy(() => import("../../printing/AssetLabel.tsx"));
const OutdatedPanel = lazy(() => import("../../printing/outdated/OutdatedPanel.tsx"));
const QueueButton = lazy(() => import("../../printing/outdated/QueueButton.tsx"));
const AssetTasks = lazy(() => import("../../due/AssetTasks.tsx"));
const AssetValue = lazy(() => import("../../books/AssetValue.tsx"));

const MoveOffer = lazy(() => import("../../assets/field-parameters/MoveOffer.tsx"));
const BookDialogs = lazy(() => import("../../books/events/AssetDialogs.tsx"));

const ADDRESS = { event: z.string() };

type Details = OutputOf<typeof assetDetails>;

function originalText({ originalPrice, originalCurrency }: Asset): string | null {
  return originalPrice === null || originalCurrency === null ? null : formatAmount(originalPrice, originalCurrency);
}

function Groups({ asset }: { asset: Details }): ReactNode {
  const group = useAssetText();
  const field = useFieldText();
  const language = useLanguage();
  const seesPrices = useSeesPrices();
  const ifAny = (name: string, value: string | null): Fact[] => (value ? [[name, value]] : []);
  const { depreciationMethod: method } = asset;
  const amounts: Fact[] = [
    [field("priceFen"), priceText(asset.buyPrice)],
    ...ifAny(field("originalFen"), originalText(asset)),
    ...ifAny(field("exchangeRate"), asset.exchangeRate === null ? null : rateText(asset.exchangeRate)),
    [field("residualFen"), priceText(asset.surplusValue)],
  ];
  const groups: Record<string, Fact[]> = {
    [group("basic")]: [
      [field("classificationId"), asset.ClassifyName],
      [field("specifications"), asset.specifications],
      ...ifAny(field("manufacturer"), asset.manufacturer),
      ...ifAny(field("serial"), asset.serial),
      [field("quantity"), `${formatCount(asset.quantity)} ${asset.unit}`],
      ...ifAny(field("remark"), asset.remark),
    ],
    [group("purchase")]: [
      [field("supplier"), asset.supplier],
      [field("boughtOn"), asset.buyDate],
      ...ifAny(field("orderNumber"), asset.orderNumber),
      ...ifAny(field("warrantyEnd"), asset.warrantyEnd),
      ...(seesPrices ? amounts : []),
      [field("lifeMonths"), asset.lossCycle],
      ...ifAny(field("inUseOn"), asset.inUseDate),
      ...ifAny(field("totalUnits"), asset.totalUnits ? formatCount(asset.totalUnits) : null),
      [field("expiresOn"), asset.expireDate],
      [field("storedOn"), asset.storageDate],
      ...ifAny(field("depreciationMethod"), method && DEPRECIATION_METHOD_NAMES[method][language]),
    ],
    [field("attributes")]: ownParameters(asset),
    [group("rfid")]: [...ifAny(field("epc"), asset.EPC), ...ifAny(field("tid"), asset.TID)],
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

function Actions({ asset }: { asset: Details }): ReactElement {
  const common = useCommonText();
  const may = useMay();
  const navigate = useNavigate();
  const [remove] = useRemoveAssets();
  const [isCopying, setCopying] = useState(false);
  const onDelete = async (): Promise<unknown> => (await remove(namedTicks([asset]))) && navigate("/asset/list");
  return (
    <>
      {may([Permission.editAsset]) && <LinkButton to={editPath(asset.id)} icon={<Edit />} text={common("edit")} />}
      <PopoverNext
        placement="bottom-end"
        content={<AssetMenu asset={asset} onCopy={() => setCopying(true)} onDelete={onDelete} />}
      >
        <Button text={common("actions")} endIcon={<CaretDown />} />
      </PopoverNext>
      {isCopying && <CopyDialog asset={asset} onClose={() => setCopying(false)} />}
    </>
  );
}

export function AssetView({ id, notice }: { id: number | string; notice?: string | false }): ReactElement {
  const t = usePageText();
  const seesPrices = useSeesPrices();
  const isAdmin = useMay()("admin");
  const { dueTasks } = useSession().settings;
  const query = useCall(assetDetails, { assetId: id });
  const [{ event }, changeAddress] = useAddressFilters(ADDRESS);
  const due = query.data?.planReturnTime;
  const overdue = due && Date.parse(due) < Date.now() && t("overdue", { due: formatMoment(due) });
  return (
    <Page title={query.data?.assetName ?? t("title")} actions={query.data && <Actions asset={query.data} />}>
      {query.data && <AssetLead asset={query.data} due={query.data.planReturnTime} />}
      {[notice, overdue].map(
        (words) =>
          words && (
            <Callout key={words} compact intent="warning" icon={null}>
              {words}
            </Callout>
          ),
      )}
      {query.data && <SameSerialCallout asset={query.data} />}
      <Suspense>
        {isAdmin && query.data && query.data.attributeValues !== "{}" && <MoveOffer asset={query.data} />}
      </Suspense>
      <Suspense>
        {query.data?.labelOutdated && query.data.status !== AssetStatus.scrapped && (
          <OutdatedPanel asset={query.data} />
        )}
      </Suspense>
      <Loaded query={query}>
        {(asset) => (
          <div className="asset-columns">
            <Suspense>
              {event && <BookDialogs asset={asset} event={event} onClose={() => changeAddress({ event: undefined })} />}
            </Suspense>
            <div className="stack">
              <Suspense>{dueTasks && asset.status !== AssetStatus.scrapped && <AssetTasks asset={asset} />}</Suspense>
              <Panel title={t("history")}>
                <History assetId={asset.id} />
              </Panel>
              {seesPrices && (
                <Panel title={t("value")}>
                  <Suspense fallback={<Loading />}>
                    <AssetValue asset={asset} />
                  </Suspense>
                </Panel>
              )}
            </div>
            <div className="stack">
              <Groups asset={asset} />
              <Parts asset={asset} />
              <Attachments owner="asset" ownerId={asset.id} />
              <Panel title={t("label")}>
                <div className="stack">
                  <Suspense fallback={<Loading />}>
                    <AssetLabel asset={asset} />
                  </Suspense>
                  <Facts
                    facts={[
                      [
                        t("lastPrinted"),
                        asset.printUnknown ? t("printUnknown") : asset.printTime && formatMoment(asset.printTime),
                      ],
                    ]}
                  />
                  {asset.printTime && !asset.labelOutdated && (
                    <div className="row">
                      <Suspense>
                        <QueueButton asset={asset} />
                      </Suspense>
                    </div>
                  )}
                </div>
              </Panel>
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

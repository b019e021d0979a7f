import type { Asset } from "../../../common/assets/query.ts";
import { tickedAssets } from "../../assets/ask-about.tsx";
import { useRemoveAssets } from "../../assets/remove.ts";
import { MenuPopover } from "../../ui/MenuPopover.tsx";
import { FactPanels } from "./FactPanels.tsx";
import "../../assets/assets.css";
import { Button, Callout } from "@blueprintjs/core";
import { CaretDown, Edit } from "@blueprintjs/icons";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useNavigate } from "react-router-dom";
import { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { assetDetails } from "../../../common/assets/api.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { CopyDialog } from "../../assets/CopyDialog.tsx";
import { Parts } from "../../assets/parts/Parts.tsx";
import { editPath } from "../../assets/paths.ts";
import { SameSerialCallout } from "../../assets/SameSerial.tsx";
import { Attachments } from "../../attachments/Attachments.tsx";
import { formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useMay, useSeesPrices, useSession } from "../../core/session.ts";
import { useAddressFilters } from "../../ui/address.ts";
import { Facts } from "../../ui/Facts.tsx";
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

function Actions({ asset }: { asset: Details }): ReactElement {
  const common = useCommonText();
  const may = useMay();
  const navigate = useNavigate();
  const [remove] = useRemoveAssets();
  const [isCopying, setCopying] = useState(false);
  const onDelete = async (): Promise<unknown> => (await remove(tickedAssets([asset]))) && navigate("/asset/list");
  return (
    <>
      {may([Permission.editAsset]) && <LinkButton to={editPath(asset.id)} icon={<Edit />} text={common("edit")} />}
      <MenuPopover
        placement="bottom-end"
        content={<AssetMenu asset={asset} onCopy={() => setCopying(true)} onDelete={onDelete} />}
      >
        <Button text={common("actions")} endIcon={<CaretDown />} />
      </MenuPopover>
      {isCopying && <CopyDialog asset={asset} onClose={() => setCopying(false)} />}
    </>
  );
}

/** What a user should know of the asset before she acts on it. */
function Notices({ asset, notice }: { asset: Details; notice?: string | false }): ReactElement {
  const t = usePageText();
  const isAdmin = useMay()("admin");
  const due = asset.planReturnTime;
  const overdue = due && Date.parse(due) < Date.now() && t("overdue", { due: formatMoment(due) });
  return (
    <>
      {[notice, overdue].map(
        (words) =>
          words && (
            <Callout key={words} compact intent="warning" icon={null}>
              {words}
            </Callout>
          ),
      )}
      <SameSerialCallout asset={asset} />
      <Suspense>{isAdmin && asset.attributeValues !== "{}" && <MoveOffer asset={asset} />}</Suspense>
      <Suspense>
        {asset.labelOutdated && asset.status !== AssetStatus.scrapped && <OutdatedPanel asset={asset} />}
      </Suspense>
    </>
  );
}

function LabelPanel({ asset }: { asset: Asset }): ReactElement {
  const t = usePageText();
  const { printUnknown, printTime, labelOutdated } = asset;
  const lastPrinted = printUnknown ? t("printUnknown") : printTime && formatMoment(printTime);
  return (
    <Panel title={t("label")}>
      <div className="stack">
        <Suspense fallback={<Loading />}>
          <AssetLabel asset={asset} />
        </Suspense>
        <Facts facts={[[t("lastPrinted"), lastPrinted]]} />
        {printTime && !labelOutdated && (
          <div className="row">
            <Suspense>
              <QueueButton asset={asset} />
            </Suspense>
          </div>
        )}
      </div>
    </Panel>
  );
}

export function AssetView({ id, notice }: { id: number | string; notice?: string | false }): ReactElement {
  const t = usePageText();
  const seesPrices = useSeesPrices();

  const { dueTasks } = useSession().settings;
  const query = useCall(assetDetails, { assetId: id });
  const [{ event }, changeAddress] = useAddressFilters(ADDRESS);

  return (
    <Page title={query.data?.assetName ?? t("title")} actions={query.data && <Actions asset={query.data} />}>
      {query.data && <AssetLead asset={query.data} due={query.data.planReturnTime} />}
      {query.data && <Notices asset={query.data} notice={notice} />}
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
              <FactPanels asset={asset} />
              <Parts asset={asset} />
              <Attachments owner="asset" ownerId={asset.id} />
              <LabelPanel asset={asset} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

import { Button, NonIdealState, Tag } from "@blueprintjs/core";
import { Print } from "@blueprintjs/icons";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Link, useNavigate, useSearchParams } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { type Asset, listAssets } from "../../../common/assets/query.ts";
import { readLastLabel } from "../../../common/printing/outdated.ts";
import { PlaceLink } from "../../assets/PlaceLink.tsx";
import { assetPath } from "../../assets/paths.ts";
import { selectionOf, selectionQuery } from "../../assets/selection-address.ts";
import { formatCount } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { pageField, useAddressFilters } from "../../ui/address.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { Pager, usePaging } from "../../ui/Pager.tsx";
import { outdatedAmong, reprintPath, useReprintText } from "../../ui/ReprintOffer.tsx";
import { LabelChange } from "./LabelChange.tsx";
import { useOutdatedText } from "./text.ts";

/** Each label brings its template along, so only those that are scrolled to are fetched. */
function OutdatedAsset({ asset }: { asset: Asset }): ReactElement {
  const t = useOutdatedText();
  const element = useRef<HTMLElement>(null);
  const [wasInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setInView(true);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const query = useCall(readLastLabel, { assetId: asset.id }, { enabled: wasInView });
  return (
    <article ref={element} className="panel stack outdated-asset" aria-label={asset.assetCoding}>
      <div className="row">
        <Link to={assetPath(asset.id)}>{asset.assetCoding}</Link>
        <span className="grow">{asset.assetName}</span>
        {query.data?.label?.isQueued && <Tag minimal>{t("queued")}</Tag>}
        <PlaceLink id={asset.placeId} text={asset.depositSite} />
      </div>
      {wasInView && <Loaded query={query}>{({ label }) => label && <LabelChange label={label} />}</Loaded>}
    </article>
  );
}

/** Its address may hold any filter of the asset list. */
export default function OutdatedPage(): ReactElement {
  const t = useOutdatedText();
  const reprintText = useReprintText();
  const navigate = useNavigate();
  const mayPrint = useMay()([Permission.printLabels]);
  const [{ page }, change] = useAddressFilters(pageField);
  const asked = selectionOf(useSearchParams()[0]);
  const filter = { ...(asked?.filter ?? outdatedAmong({})), labelOutdated: true };
  const order = { sortKey: asked?.sortKey, isASC: asked?.isASC };
  const query = useCall(listAssets, { ...filter, ...order, ...usePaging(page) }, { keep: true });
  const count = query.data?.filterAssetCount ?? 0;
  const reprint = mayPrint && count > 0 && (
    <Button
      intent="primary"
      icon={<Print />}
      text={reprintText("reprint", { count, total: formatCount(count) })}
      onClick={() => navigate(reprintPath(selectionQuery({ filter, ...order })))}
    />
  );
  const toList = <LinkButton to="/asset/list" text={t("toList")} />;
  return (
    <Page title={t("title")} actions={reprint}>
      <Loaded query={query}>
        {({ assets }) =>
          count === 0 ? (
            <NonIdealState title={t("none")} description={t("noneHelp")} action={toList} />
          ) : (
            <div className="stack">
              {assets.map((asset) => (
                <OutdatedAsset key={asset.id} asset={asset} />
              ))}
              <Pager page={page} total={count} onPage={(to) => change({ page: to })} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

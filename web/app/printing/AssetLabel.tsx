import { priceColumn } from "../../common/printing/kept.ts";
import { wallTimeNow } from "../core/clock.ts";
import "./printing.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useMemo } from "react";
import { readAttributes } from "../../common/assets/model.ts";
import type { Asset } from "../../common/assets/query.ts";
import { pageToPicture } from "../../common/labels/pages.ts";
import { bindColumns, sourcesOf } from "../../common/printing/choices.ts";
import { Labels } from "../../common/printing/labels.ts";
import { listTemplates } from "../../common/templates/api.ts";
import { useCall } from "../core/queries.ts";
import { useSeesPrices, useSession } from "../core/session.ts";
import { useStored } from "../core/stored.ts";
import { useLanguage } from "../core/text.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { LabelCanvas } from "./preview/LabelCanvas.tsx";
import { usePreviewText } from "./preview/text.ts";
import { currentTemplate } from "./remembered.ts";
import { serverLoaders } from "./server-loaders.ts";
import { type LoadedTemplate, useTemplate } from "./template.ts";
import { sharedPrintThread } from "./threads.ts";

function Drawn({ asset, template }: { asset: Asset; template: LoadedTemplate }): ReactElement {
  const t = usePreviewText();
  const language = useLanguage();
  const {
    CompanyName: companyName,
    settings: { publicAddress },
  } = useSession();
  const parameterNames = useMemo(() => Object.keys(readAttributes(asset.attributeValues)), [asset.attributeValues]);
  const fields = bindColumns(template, parameterNames, template.choices);
  const unconfirmed = fields.filter(({ doubt }) => doubt).map(({ column }) => column);
  const bindings = sourcesOf(fields);
  const hiddenPrice = useSeesPrices() ? undefined : priceColumn(bindings);
  const picture = useQuery({
    queryKey: ["asset label", asset, template.item, bindings, language, companyName, publicAddress],
    gcTime: 0,
    async queryFn() {
      const batch = {
        id: 0,
        count: 1,
        missing: 0,
        printedBefore: 0,
        parameterNames,
        companyName,
        publicAddress,
        currency: asset.currency,
      };
      const rendering = { dpi: 203, now: wallTimeNow(), language, bindings, fonts: template.fonts };
      const set = { templateContent: template.content, rendering, batch };
      const labels = await Labels.open(sharedPrintThread().engine, set, {
        ...serverLoaders,
        part: async () => [asset],
      });
      return pageToPicture(await labels.page(0).finally(() => labels.close()));
    },
  });
  return (
    <Loaded query={picture}>
      {(data) => (
        <>
          <div className="asset-label">
            <LabelCanvas
              picture={data}
              name={t("assetLabel", { code: asset.assetCoding })}
              style={{ maxWidth: "calc(100% - 2px)" }}
            />
          </div>
          {hiddenPrice !== undefined && (
            <p className="muted small wrap-anywhere">{t("priceHidden", { column: hiddenPrice })}</p>
          )}
          {unconfirmed.length > 0 && (
            <p className="muted small wrap-anywhere">{t("unconfirmed", { columns: unconfirmed.join(", ") })}</p>
          )}
        </>
      )}
    </Loaded>
  );
}

/** An asset's label, in the template that was last used in this browser. */
export default function AssetLabel({ asset }: { asset: Asset }): ReactElement {
  const templates = useCall(listTemplates, {});
  const current = useStored(currentTemplate);
  const items = templates.data?.items;
  const template = useTemplate(items?.find(({ templateID }) => templateID === current) ?? items?.[0]);
  return (
    <Loaded query={templates}>
      {() => <Loaded query={template}>{(data) => <Drawn asset={asset} template={data} />}</Loaded>}
    </Loaded>
  );
}

import { newRequestKey } from "../../core/request-keys.ts";
import "../printing.css";
import { Callout, InputGroup, NonIdealState } from "@blueprintjs/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { useSearchParams } from "react-router-dom";
import { freezeBatch, listJobs, MAX_BATCH_ASSETS } from "../../../common/printing/api.ts";
import { listTemplates, type TemplateItem } from "../../../common/templates/api.ts";
import { selectionOf } from "../../assets/selection-address.ts";
import { call } from "../../core/api.ts";
import { formatCount, formatMoment } from "../../core/format.ts";
import { useCall } from "../../core/queries.ts";
import { useStored } from "../../core/stored.ts";
import { Field } from "../../ui/Field.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { wholeNumber } from "../numbers.ts";
import { PluginNotice, VendorNotice } from "../plugin/PluginNotice.tsx";
import { useVendorPrinters } from "../plugin/vendor.ts";
import { currentTemplate } from "../remembered.ts";
import { useTemplate } from "../template.ts";
import { PrinterChooser, SourceChooser, TemplateChooser } from "./Choosers.tsx";
import { usePrintText } from "./text.ts";
import { useOptions } from "./use-options.ts";
import { Workbench } from "./Workbench.tsx";

function UnfinishedJob(): ReactElement | null {
  const t = usePrintText();
  const [job] = useCall(listJobs, { status: "unfinished", length: 1 }).data?.jobs ?? [];
  if (!job) return null;
  return (
    <Callout compact intent="warning" icon={null} className="plugin-notice">
      <span className="grow">
        {t("unfinishedJob", {
          time: formatMoment(job.createTime),
          done: formatCount(job.confirmed),
          total: formatCount(job.total),
        })}
      </span>
      <LinkButton to={`/print/job?id=${job.id}`} text={t("openJob")} />
    </Callout>
  );
}

/** `A-B` or `A`, counted from 1, as rows from 0 without the end. */
function rangeOf(text: string, most: number): { from: number; to: number } | undefined {
  const [start = "", end = start, ...more] = text.normalize("NFKC").split(/[-–~]/);
  const first = wholeNumber(start, 1, most);
  const to = wholeNumber(end, first ?? 1, most);
  return first && to && more.length === 0 ? { from: first - 1, to } : undefined;
}

function Setup({ items }: { items: readonly TemplateItem[] }): ReactElement {
  const t = usePrintText();
  const [params, setParams] = useSearchParams();
  const options = useOptions();
  const remembered = useStored(currentTemplate);
  const asked = params.get("template");
  const item = items.find(({ templateID }) => templateID === (asked ?? remembered)) ?? (asked ? undefined : items[0]);
  const template = useTemplate(item);
  const ownData = params.get("data") === "own";
  const selection = useMemo(() => (ownData ? undefined : selectionOf(params)), [ownData, params]);
  const batch = useQuery({
    queryKey: ["print batch", selection],
    // With a new key each time: a batch whose answer was lost may hold the assets as they were long ago.
    queryFn: () => call(freezeBatch, { selection: selection ?? { ids: [] } }, { key: newRequestKey() }),
    enabled: selection !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  // The workbench puts its own settings and its buttons here, so that the choosers keep their focus while it reloads.
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  const ownRows = template.data?.ownRows ?? 0;
  const most = ownRows || MAX_BATCH_ASSETS;
  const pages = params.get("pages") ?? `1-${ownRows || 1}`;
  const range = rangeOf(pages, most);
  function setPages(text: string): void {
    if (text !== pages) setParams({ ...Object.fromEntries(params), pages: text }, { replace: true });
  }

  const toList = <LinkButton to="/asset/list" text={t("toList")} />;
  function work(): ReactNode {
    if (!ownData && !selection)
      return <NonIdealState title={t("whichAssets")} description={t("whichAssetsHelp")} action={toList} />;
    if (!item) return <NonIdealState title={t("templateGone")} />;
    return (
      <Loaded query={template}>
        {(loaded) => {
          const shared = { template: loaded, options, slot };
          if (ownData) return range && <Workbench {...shared} batch={null} {...range} />;
          return (
            <Loaded query={batch}>
              {(frozen) =>
                frozen.count === 0 ? (
                  <NonIdealState title={t("noAssets")} action={toList} />
                ) : (
                  <Workbench {...shared} batch={frozen} from={0} to={frozen.count} />
                )
              }
            </Loaded>
          );
        }}
      </Loaded>
    );
  }
  return (
    <div className="print-columns grow">
      <section className="panel print-side print-settings" aria-label={t("settings")}>
        <SourceChooser />
        <TemplateChooser items={items} item={item} />
        {ownData && (
          <Field
            label={t("pages")}
            help={t("pagesHelp")}
            error={template.isSuccess && !range && t("badPages", { most })}
          >
            <InputGroup
              key={pages}
              defaultValue={pages}
              onBlur={({ target }) => setPages(target.value)}
              onKeyDown={({ key, currentTarget }) => key === "Enter" && setPages(currentTarget.value)}
            />
          </Field>
        )}
        <PrinterChooser options={options} ofAssets={!ownData} />
        <div ref={setSlot} className="print-slot" />
      </section>
      {work()}
    </div>
  );
}

export default function PrintPage(): ReactElement {
  const t = usePrintText();
  const hasVendor = Boolean(useVendorPrinters().data?.length);
  const templates = useCall(listTemplates, {});
  return (
    <Page title={t("title")} actions={<LinkButton to="/print/jobs" text={t("jobs")} />}>
      <UnfinishedJob />
      {!hasVendor && <PluginNotice />}
      <VendorNotice />
      <Loaded query={templates}>{({ items }) => <Setup items={items} />}</Loaded>
    </Page>
  );
}

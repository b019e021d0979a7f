import { LIMITS } from "../../../common/limits.ts";
import "../printing.css";
import { InputGroup, NonIdealState } from "@blueprintjs/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { useSearchParams } from "react-router-dom";
import type { AssetSelection } from "../../../common/assets/query.ts";
import { MAX_FIRST_SERIAL, type PrintBatch } from "../../../common/printing/api.ts";
import { listTemplates, type TemplateItem } from "../../../common/templates/api.ts";
import { selectionOf } from "../../assets/selection-address.ts";
import { useCall } from "../../core/queries.ts";
import { useStored } from "../../core/stored.ts";
import { Field } from "../../ui/Field.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { savedPrinters } from "../direct/devices.ts";
import { wholeNumber } from "../numbers.ts";
import { useIsPluginlessPhone } from "../plugin/connection.ts";
import { PluginNotice, VendorNotice } from "../plugin/PluginNotice.tsx";
import { useVendorPrinters } from "../plugin/vendor.ts";
import { currentTemplate } from "../remembered.ts";
import { PhoneNotice } from "../sharing/PhoneNotice.tsx";
import { useNeedsNoPlugin } from "../sharing/shared-printers.ts";
import { useTemplate } from "../template.ts";
import { PrinterChooser, SourceChooser, TemplateChooser } from "./Choosers.tsx";
import { UnknownLeftOut } from "./MarkOptions.tsx";
import { OpenJobs } from "./OpenJobs.tsx";
import { RollNote } from "./RollNote.tsx";
import { usePrintText } from "./text.ts";
import { useBatch, usePlaceBatch } from "./use-batch.ts";
import { type Options, useOptions } from "./use-options.ts";
import { WalkChooser, walkOf } from "./WalkChooser.tsx";
import { Workbench } from "./Workbench.tsx";

/** `A-B` or `A`, counted from 1, as rows from 0 without the end. */
function rangeOf(text: string, most: number): { from: number; to: number } | undefined {
  const [start = "", end = start, ...more] = text.normalize("NFKC").split(/[-–~]/);
  const first = wholeNumber(start, 1, most);
  const to = wholeNumber(end, first ?? 1, most);
  return first && to && more.length === 0 ? { from: first - 1, to } : undefined;
}

interface Rows {
  /** They are the template's own, and there is no batch. */
  readonly ownData: boolean;
  readonly ofPlaces: boolean;
  readonly selection: AssetSelection | undefined;
  readonly batch: UseQueryResult<PrintBatch>;
}

/** The rows that the address names. */
function useRows(writesTags: boolean): Rows {
  const [params] = useSearchParams();
  const ownData = params.get("data") === "own";
  const ofPlaces = Boolean(params.get("places"));
  const selection = useMemo(() => (ownData ? undefined : selectionOf(params)), [ownData, params]);
  const assetBatch = useBatch(selection, walkOf(params), writesTags);
  const placeBatch = usePlaceBatch(params);
  return { ownData, ofPlaces, selection, batch: ofPlaces ? placeBatch : assetBatch };
}

interface SetupProps extends Rows {
  items: readonly TemplateItem[];
  options: Options;
}

function Setup({ items, options, ownData, ofPlaces, selection, batch }: SetupProps): ReactElement {
  const t = usePrintText();
  const [params, setParams] = useSearchParams();
  const remembered = useStored(currentTemplate);
  const asked = params.get("template");
  const usual = ofPlaces ? items.find(({ forPlaces }) => forPlaces)?.templateID : remembered;
  const item = items.find(({ templateID }) => templateID === (asked ?? usual)) ?? (asked ? undefined : items[0]);
  const template = useTemplate(item);
  // The workbench puts its own settings and its buttons here, so that the choosers keep their focus while it reloads.
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  const ownRows = template.data?.ownRows ?? 0;
  const most = ownRows || LIMITS.printAssets;
  const pages = params.get("pages") ?? `1-${ownRows || 1}`;
  const range = rangeOf(pages, most);
  const hasSerial = !ownData && template.data?.hasSerial;
  const serial = params.get("serial") ?? "1";
  const firstSerial = hasSerial ? wholeNumber(serial, 1, MAX_FIRST_SERIAL) : 1;
  /** A field whose text goes into the address at Enter, or when it loses the focus. */
  function addressInput(name: string, value: string): ReactElement<{ id?: string }> {
    const set = (text: string): void => {
      if (text !== value) setParams({ ...Object.fromEntries(params), [name]: text }, { replace: true });
    };
    return (
      <InputGroup
        key={value}
        defaultValue={value}
        onBlur={({ target }) => set(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && set(currentTarget.value)}
      />
    );
  }

  const toList = <LinkButton to="/asset/list" text={t("toList")} />;
  function work(): ReactNode {
    if (!ownData && !selection && !ofPlaces)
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
                  <NonIdealState
                    title={t("noAssets")}
                    description={<UnknownLeftOut batch={frozen} />}
                    action={toList}
                  />
                ) : (
                  firstSerial && (
                    <Workbench {...shared} batch={frozen} from={0} to={frozen.count} serialsSkipped={firstSerial - 1} />
                  )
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
        {selection && selection.ids?.length !== 1 && <WalkChooser />}
        <TemplateChooser items={items} item={item} />
        {ownData && (
          <Field
            label={t("pages")}
            help={t("pagesHelp")}
            error={template.isSuccess && !range && t("badPages", { most })}
          >
            {addressInput("pages", pages)}
          </Field>
        )}
        {hasSerial && (
          <Field label={t("firstSerial")} help={t("firstSerialHelp")} error={!firstSerial && t("badFirstSerial")}>
            {addressInput("serial", serial)}
          </Field>
        )}
        <PrinterChooser options={options} ofAssets={!ownData && !ofPlaces} />
        <RollNote profile={options.printer?.profile} template={template.data} items={items} />
        <div ref={setSlot} className="print-slot" />
      </section>
      {work()}
    </div>
  );
}

export default function PrintPage(): ReactElement {
  const t = usePrintText();
  const hasDirect = useStored(savedPrinters).printers.length > 0;
  const hasVendor = Boolean(useVendorPrinters().data?.length);
  const needsNoPlugin = useNeedsNoPlugin();
  const notice = useIsPluginlessPhone() ? <PhoneNotice /> : <PluginNotice />;
  // The rows are frozen, and the printers looked for, while the templates are read.
  const options = useOptions();
  const rows = useRows(options.writesTags);
  const templates = useCall(listTemplates, {});
  return (
    <Page title={t("title")} actions={<LinkButton to="/print/jobs" text={t("jobs")} />}>
      <OpenJobs />
      {!hasVendor && !hasDirect && !needsNoPlugin && notice}
      <VendorNotice />
      <Loaded query={templates}>{({ items }) => <Setup items={items} options={options} {...rows} />}</Loaded>
    </Page>
  );
}

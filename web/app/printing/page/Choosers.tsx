// The print page's lists to choose from.
import { Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link, useSearchParams } from "react-router-dom";
import { listImports } from "../../../common/import/api.ts";
import { STOCK_KINDS, STOCK_NAMES, type StockKind, type TemplateItem } from "../../../common/templates/api.ts";
import { useLookup } from "../../core/queries.ts";
import { useMay } from "../../core/session.ts";
import { useLanguage } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { resolutionOptions, wholeNumber } from "../numbers.ts";
import { currentPrinter, currentTemplate } from "../remembered.ts";
import { StationNote } from "../sharing/StationNote.tsx";
import { TagOption } from "./TagOption.tsx";
import { usePrintText } from "./text.ts";
import { MAX_COPIES, type Options } from "./use-options.ts";

const RECENT_IMPORTS = 5;
const IN_CODE_ORDER = "sortKey=assetCoding&isASC=true";
const SOURCES = {
  neverPrinted: `neverPrinted=true&${IN_CODE_ORDER}`,
  outdatedLabels: `labelOutdated=true&notScrapped=true&${IN_CODE_ORDER}`,
  queuedLabels: `labelQueued=true&${IN_CODE_ORDER}`,
  allAssets: `all=true&${IN_CODE_ORDER}`,
  ownData: "data=own",
};

/** Which rows are printed is all in the address, but for the template, the pages, the first serial number and the order. */
export function SourceChooser(): ReactElement {
  const t = usePrintText();
  const [params, setParams] = useSearchParams();
  const rest = new URLSearchParams(params);
  for (const name of ["template", "pages", "serial", "walk"]) rest.delete(name);
  const current = String(rest);
  const options = Object.entries(SOURCES).map(([name, value]) => ({ value, label: t(name as keyof typeof SOURCES) }));
  const imports = useLookup(listImports, { length: RECENT_IMPORTS }, { enabled: useMay()(listImports.access) });
  for (const { recordID, name, state } of imports.data?.records ?? []) {
    if (state === "done")
      options.push({ value: `importId=${recordID}&sortKey=id&isASC=true`, label: t("importNamed", { name }) });
  }
  if (rest.has("places")) options.unshift({ value: current, label: t("places") });
  if (!options.some(({ value }) => value === current)) {
    options.unshift({
      value: current,
      label: t(current === "" ? "chooseSource" : rest.has("importId") ? "imported" : "selected"),
    });
  }
  function choose(query: string): void {
    const next = new URLSearchParams(query);
    const template = params.get("template");
    if (template && !params.has("places")) next.set("template", template);
    const walk = params.get("walk");
    if (walk) next.set("walk", walk);
    setParams(next);
  }
  return (
    <Field label={t("source")}>
      <HTMLSelect fill value={current} options={options} onChange={({ target }) => choose(target.value)} />
    </Field>
  );
}

export function useChooseTemplate(): (templateID: string) => void {
  const [params, setParams] = useSearchParams();
  return (templateID) => {
    // What is remembered is the template for assets.
    if (!params.has("places")) currentTemplate.set(templateID);
    const next = new URLSearchParams(params);
    next.set("template", templateID);
    next.delete("pages");
    next.delete("serial");
    setParams(next, { replace: true });
  };
}

export function TemplateChooser({
  items,
  item,
}: {
  items: readonly TemplateItem[];
  item: TemplateItem | undefined;
}): ReactElement {
  const t = usePrintText();
  const language = useLanguage();
  const choose = useChooseTemplate();
  /** A maker's roll has one name in both languages, so the other language's template says which it is. */
  function nameOf({ templateName, stock, language: captions }: TemplateItem): string {
    return stock && captions !== language ? t("inOtherLanguage", { name: templateName }) : templateName;
  }
  function group(label: string, general: boolean, stock?: StockKind): ReactElement | false {
    const members = items.filter((each) => each.isGeneral === general && each.stock === stock);
    return (
      members.length > 0 && (
        <optgroup key={label} label={label}>
          {members.map((member) => (
            <option key={member.templateID} value={member.templateID}>
              {nameOf(member)}
            </option>
          ))}
        </optgroup>
      )
    );
  }
  return (
    <Field label={t("template")} error={!item && t("templateGone")}>
      <HTMLSelect fill value={item?.templateID ?? ""} onChange={({ target }) => choose(target.value)}>
        {!item && <option value="">{t("chooseSource")}</option>}
        {group(t("privateTemplates"), false)}
        {group(t("generalTemplates"), true)}
        {STOCK_KINDS.map((stock) => group(STOCK_NAMES[stock][language], true, stock))}
      </HTMLSelect>
    </Field>
  );
}

export function PrinterChooser({ options, ofAssets }: { options: Options; ofAssets: boolean }): ReactElement {
  const t = usePrintText();
  const { printers, printer, dpi, form } = options;
  const isOneEach = ofAssets && options.writesTags;
  const { byQuantity } = form.values;
  const copies = isOneEach ? "1" : form.values.copies;
  const found = printers?.length ? printers : [{ value: "", printerName: printers ? t("noPrinter") : "…" }];
  const offered = printer?.via === "download" ? [...found, printer] : found;
  return (
    <>
      <Field label={t("printer")} help={<Link to="/print/printers">{t("setUpPrinters")}</Link>}>
        <HTMLSelect
          fill
          disabled={!printer}
          value={printer?.value ?? ""}
          options={offered.map(({ value, printerName }) => ({ value, label: printerName }))}
          onChange={({ target }) => currentPrinter.set(target.value)}
        />
      </Field>
      {printer?.via === "shared" && <StationNote printerId={printer.printerId} />}
      <div className="field-pair">
        <Field label={t("resolution")}>
          <HTMLSelect
            fill
            {...form.bind("dpi")}
            value={dpi}
            disabled={printer?.dpi !== undefined}
            options={resolutionOptions(dpi)}
          />
        </Field>
        <Field
          label={t("copies")}
          error={wholeNumber(copies, 1, MAX_COPIES) === undefined && t("badCopies", { most: MAX_COPIES })}
        >
          <InputGroup inputMode="numeric" {...form.bind("copies")} value={copies} disabled={isOneEach} />
        </Field>
      </div>
      {ofAssets && <TagOption options={options} />}
      {ofAssets && !isOneEach && (
        <Checkbox label={t("byQuantity")} checked={byQuantity} onChange={() => form.set({ byQuantity: !byQuantity })} />
      )}
    </>
  );
}

import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useSearchParams } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { type Fix, fixOf } from "../../../common/labels/fixes.ts";
import { describeWarning } from "../../../common/labels/warnings.ts";
import { fill } from "../../../common/language.ts";
import { placeAddress } from "../../../common/places/label.ts";
import { printErrors } from "../../../common/printing/api.ts";
import { EPC_PROBLEM_TEXTS } from "../../../common/printing/epc.ts";
import type { Problem } from "../../../common/printing/preflight.ts";
import { assetPath } from "../../assets/paths.ts";
import { formatCount } from "../../core/format.ts";
import { useMay } from "../../core/session.ts";
import { useLanguage } from "../../core/text.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { usePrintText } from "./text.ts";
import type { Overruled } from "./use-overruled.ts";

const CHANGE_EPC: Fix = {
  in: "data",
  zh: "请改正资产的 EPC，或清空它，由 Tagstock 生成一个。",
  en: "Correct the asset's EPC, or clear it so that Tagstock makes one.",
};
const ONE_LABEL: Fix = {
  in: "template",
  zh: "请去掉模板的份数列和镜像打印。",
  en: "Take the copies column and the mirror print out of the template.",
};
const OTHER_STOCK: Fix = {
  in: "printer",
  zh: "请换用较小的模板，或核对打印机的型号、标签纸和每排张数。",
  en: "Use a smaller template, or check the printer's model, roll and labels across.",
};

function fixFor({ example }: Problem): Fix {
  if (example.code === "tag") return example.reason === "tagCopies" ? ONE_LABEL : CHANGE_EPC;
  if (example.code === "tooWide") return OTHER_STOCK;
  return fixOf(example.code === "unreadable" ? { code: "smallModules", reason: "" } : example);
}

interface ProblemCalloutProps {
  problem: Problem;
  templateID: string;
  overruled: Overruled;
  /** What to say if the labels do not fit the printer. */
  tooWideCause: string;
  /** The preview shows its rows. */
  isShown: boolean;
  onShow: (problem: Problem | undefined) => void;
}

/** One finding of the preflight: its rows, its field, its cause and the way to its fix. */
export function ProblemCallout({
  problem,
  templateID,
  overruled,
  tooWideCause,
  isShown,
  onShow,
}: ProblemCalloutProps): ReactElement {
  const t = usePrintText();
  const language = useLanguage();
  const may = useMay();
  const ofPlaces = useSearchParams()[0].has("places");
  const { example, rows } = problem;
  const { check } = overruled;
  const isError = example.severity === "error";
  const isTooWide = example.code === "tooWide";
  const overrulable = isError && !isTooWide ? rows.filter(overruled.allows) : [];
  const accepted = overrulable.filter((row) => overruled.rows.has(row)).length;
  const leftOut = isError ? rows.length - accepted : 0;
  const fix = fixFor(problem);

  function heading(): string {
    if (isTooWide) return t("tooWideRows", { rows: formatCount(rows.length) });
    if (leftOut > 0) return t("errorRows", { rows: formatCount(leftOut) });
    return t(isError ? "overruledRows" : "warningRows", { rows: formatCount(rows.length) });
  }
  function cause(): string {
    if (example.code === "tooWide") return tooWideCause;
    if (example.code === "tag") {
      const { reason, epc } = example;
      if (reason === "tagCopies") return printErrors.oneTagEach().text(language);
      return fill(EPC_PROBLEM_TEXTS[reason], language, { epc });
    }
    if (example.code === "unreadable") return t("unreadable", { detail: example.detail });
    const text = describeWarning(example, language);
    return example.field || example.element == null ? text : t("ofElement", { number: example.element + 1, text });
  }
  const assetId = check?.rows[(rows[0] ?? 0) - check.first]?.assetId;
  const isInAsset = fix.in === "data" && Boolean(assetId);
  const isInTemplate = fix.in !== "printer" && !isInAsset;
  // A rare character is as often mended in the value as with another font.
  const offersAsset = isInAsset || (example.code === "missingGlyph" && Boolean(example.field));
  const mayDesign = may([Permission.designLabels]);
  const printAnyway = accepted < overrulable.length;
  return (
    <Callout compact intent={leftOut > 0 ? "danger" : "warning"} icon={null} className="print-problem">
      <strong>{heading()}</strong>
      <div className="wrap-anywhere">{cause()}</div>
      <div className="small">{fix[language]}</div>
      {isError && isInTemplate && !mayDesign && <div className="small">{t("askDesigner")}</div>}
      <div className="print-problem-actions">
        <Button
          size="small"
          text={t(isShown ? "showAll" : "showRows")}
          onClick={() => onShow(isShown ? undefined : problem)}
        />
        {fix.in === "printer" && <LinkButton size="small" to="/print/printers" text={t("fixPrinter")} />}
        {isInTemplate && mayDesign && (
          <LinkButton size="small" to={`/editor?id=${templateID}`} text={t("fixTemplate")} />
        )}
        {offersAsset && assetId && ofPlaces && (
          <LinkButton size="small" to={placeAddress(assetId)} text={t("fixPlace")} />
        )}
        {offersAsset && assetId && !ofPlaces && (
          <LinkButton size="small" to={assetPath(assetId)} text={t(rows.length === 1 ? "fixAsset" : "fixFirstAsset")} />
        )}
        {isShown && overrulable.length > 0 && (
          <Button
            size="small"
            text={t(printAnyway ? "overruleAll" : "leaveOutAgain", { rows: formatCount(overrulable.length) })}
            onClick={() => overruled.choose(overrulable, printAnyway)}
          />
        )}
      </div>
    </Callout>
  );
}

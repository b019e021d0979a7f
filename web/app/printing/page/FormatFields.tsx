import { HTMLSelect } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { defineText } from "../../core/text.ts";
import { Field } from "../../ui/Field.tsx";
import { type ModelChoice, ModelFields } from "../printers/ModelFields.tsx";
import { LANGUAGE_NAMES, usePrinterText } from "../printers/text.ts";
import type { FormatChoice } from "./file-formats.ts";

const useText = defineText("printFormat", {
  format: { zh: "格式", en: "Format" },
  pdfHelp: { zh: "打印时请选“实际大小”，不要缩放。", en: "Print it at “Actual size”, never scaled to fit." },
  rawHelp: {
    zh: "把这个文件原样发送给 {{dpi}} dpi 的打印机。",
    en: "Send this file, as it is, to a printer of {{dpi}} dpi.",
  },
  modelHelp: {
    zh: "把这个文件原样发送给下面这种型号的打印机。",
    en: "Send this file, as it is, to a printer of the model below.",
  },
  niimbotHelp: {
    zh: "文件里是精臣的数据包。发送它的程序须等待打印机的每个回应。",
    en: "It holds NIIMBOT's packets. The program that sends it must wait for each of the printer's replies.",
  },
});

interface FormatFieldsProps {
  choice: FormatChoice;
  /** That of the labels. */
  dpi: number;
  showsErrors: boolean;
  onChange: (change: ModelChoice | { format: string }) => void;
}

/** A file's format and, for a Brother, a DYMO or a NIIMBOT, its model and roll. */
export function FormatFields({ choice, dpi, showsErrors, onChange }: FormatFieldsProps): ReactElement {
  const t = useText();
  const printerText = usePrinterText();
  const { formats, format, models, chosen } = choice;
  function help(): string {
    if (format === "pdf") return t("pdfHelp");
    if (format === "niimbot") return t("niimbotHelp");
    return models.length > 0 ? t("modelHelp") : t("rawHelp", { dpi });
  }
  return (
    <>
      <Field label={t("format")} help={help()}>
        <HTMLSelect
          fill
          value={format}
          options={formats.map((value) => ({ value, label: value === "pdf" ? "PDF" : LANGUAGE_NAMES[value] }))}
          onChange={({ target }) => onChange({ format: target.value })}
        />
      </Field>
      {models.length > 0 && (
        <div className="printer-fields">
          <ModelFields
            models={models}
            values={chosen ?? { model: "", roll: "" }}
            error={showsErrors && !chosen && printerText("chooseModel")}
            onChange={onChange}
          />
        </div>
      )}
    </>
  );
}

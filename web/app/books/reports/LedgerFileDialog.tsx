import { Callout, HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { listVouchers, type Voucher } from "../../../common/books/reports.ts";
import { kingdeeCloudSheets, kingdeeK3Sheets } from "../../../common/books/voucher-files/kingdee.ts";
import {
  VOUCHER_LAYOUT_NAMES,
  VOUCHER_LAYOUTS,
  type VoucherFileOptions,
  type VoucherLayout,
} from "../../../common/books/voucher-files/options.ts";
import { writeXlsx, XLSX_TYPE } from "../../../common/spreadsheet/write-xlsx.ts";
import { useFormText } from "../../assets/form/text.ts";
import { call } from "../../core/api.ts";
import { companyCurrency } from "../../core/currency.ts";
import { download } from "../../core/files.ts";
import { useCall } from "../../core/queries.ts";
import { useSession } from "../../core/session.ts";
import { stored } from "../../core/stored.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { periodMark } from "./about.ts";
import { periodOf, type ReportRequest } from "./request.ts";
import { useWording } from "./wording.ts";

const MAX_NUMBER = 9999;

const ledgerValues = z.object({
  layout: z.enum(VOUCHER_LAYOUTS),
  type: z.string(),
  firstNumber: z.string(),
  preparer: z.string(),
  currency: z.string(),
  book: z.string(),
  organization: z.string(),
});
type Values = z.output<typeof ledgerValues>;

const ASKED: Record<VoucherLayout, (keyof VoucherFileOptions)[]> = {
  yonyou: ["type", "firstNumber", "preparer"],
  kingdeeK3: ["type", "firstNumber", "preparer", "currency"],
  kingdeeCloud: ["type", "firstNumber", "book", "organization", "currency"],
};

/** The codes that each product has when it is new. */
function usualCodes(layout: VoucherLayout): Pick<Values, "layout" | "type" | "currency"> {
  const isYuan = companyCurrency() === "CNY";
  if (layout === "kingdeeCloud") return { layout, type: "PRE001", currency: isYuan ? "PRE001" : "" };
  return { layout, type: "记", currency: isYuan ? "RMB" : companyCurrency() };
}

/** By user, since one browser may keep the books of several companies. */
const lastUsed = stored("ledgerFile", z.record(z.string(), ledgerValues), {});

async function fileOf(vouchers: readonly Voucher[], values: Values): Promise<{ content: Blob; extension: string }> {
  const options: VoucherFileOptions = {
    type: values.type.trim(),
    firstNumber: Number(values.firstNumber),
    preparer: values.preparer.trim(),
    currency: values.currency.trim(),
    book: values.book.trim(),
    organization: values.organization.trim(),
  };
  if (values.layout === "yonyou") {
    // GBK's table is large, so it is loaded only for this file.
    const { yonyouFile } = await import("../../../common/books/voucher-files/yonyou.ts");
    return { content: new Blob([yonyouFile(vouchers, options)], { type: "text/plain" }), extension: "txt" };
  }
  const sheetsOf = values.layout === "kingdeeK3" ? kingdeeK3Sheets : kingdeeCloudSheets;
  return { content: new Blob([writeXlsx(sheetsOf(vouchers, options))], { type: XLSX_TYPE }), extension: "xlsx" };
}

export function LedgerFileDialog({ request, onClose }: { request: ReportRequest; onClose: () => void }): ReactElement {
  const { t, language } = useWording();
  const formText = useFormText();
  const { LoginID, userName } = useSession();
  const period = periodOf(request);
  const isOpen = useCall(listVouchers, period).data?.isClosed === false;
  const isFiltered = Boolean(period.affiliatedDept || period.exactDept || period.assetClassify || period.noClassify);
  const blank = { ...usualCodes("yonyou"), preparer: userName, book: "", organization: "" };
  const form = useForm<Values>({ ...(lastUsed.get()[LoginID] ?? blank), firstNumber: "1" }, (values) => ({
    ...Object.fromEntries(ASKED[values.layout].map((key) => [key, values[key].trim() === "" && formText("required")])),
    firstNumber: !/^[1-9]\d{0,3}$/.test(values.firstNumber.trim()) && formText("badWhole", { min: 1, max: MAX_NUMBER }),
  }));
  const { layout } = form.values;

  async function submit(): Promise<void> {
    const { vouchers } = await call(listVouchers, period);
    if (vouchers.length === 0) throw new Error(t("nothing"));
    const { content, extension } = await fileOf(vouchers, form.values);
    download(
      content,
      `${t("vouchers")}(${periodMark(request)})-${VOUCHER_LAYOUT_NAMES[layout][language]}.${extension}`,
    );
    lastUsed.set({ ...lastUsed.get(), [LoginID]: form.values });
  }

  return (
    <FormDialog
      title={t("forLedger")}
      submitText={t("download")}
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t("layout")} help={t("untried")}>
        <HTMLSelect
          autoFocus
          fill
          value={layout}
          options={VOUCHER_LAYOUTS.map((value) => ({ value, label: VOUCHER_LAYOUT_NAMES[value][language] }))}
          onChange={({ target }) => form.set(usualCodes(target.value as VoucherLayout))}
        />
      </Field>
      <div className="book-fields">
        {ASKED[layout].map((key) => (
          <Field key={key} label={t(`option_${key}`)} required error={form.errors[key]}>
            <InputGroup maxLength={40} {...form.bind(key)} />
          </Field>
        ))}
      </div>
      {(isOpen || isFiltered) && (
        <Callout compact intent="warning" icon={null}>
          {isOpen && t("openWarning")} {isFiltered && t("filterWarning")}
        </Callout>
      )}
    </FormDialog>
  );
}

// What all the assets of a purchase have in common.

import { InputGroup } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { isSerialName, TEXT_LIMITS } from "../../common/assets/model.ts";
import type { Classification } from "../../common/classifications/api.ts";
import { formatAmount } from "../../common/currency.ts";
import { toFen, toYuan } from "../../common/money.ts";
import { ClassificationPicker } from "../assets/ClassificationPicker.tsx";
import { ClassificationParameters, CustomParameters } from "../assets/form/Parameters.tsx";
import { PictureField } from "../assets/form/PictureField.tsx";
import {
  DateValue,
  isByUnits,
  MethodFields,
  TextValue,
  useAskedParameters,
  ValuationFields,
} from "../assets/form/value-fields.tsx";
import { PlacePicker } from "../assets/PlacePicker.tsx";
import { useFieldText } from "../assets/text.ts";
import { AttachmentPicker } from "../attachments/AttachmentPicker.tsx";
import { companyCurrency } from "../core/currency.ts";
import { formatCount } from "../core/format.ts";
import { useSeesPrices } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import type { DraftForm } from "../ui/draft-form.tsx";
import { Field } from "../ui/Field.tsx";
import { Panel } from "../ui/Panel.tsx";
import { useText } from "./text.ts";
import { countOf, type PurchaseValues } from "./values.ts";

interface SharedFieldsProps {
  form: DraftForm<PurchaseValues>;
  /** The one that is chosen. */
  classification?: Classification;
}

export function SharedFields({ form, classification }: SharedFieldsProps): ReactElement {
  const t = useText();

  const field = useFieldText();
  const seesPrices = useSeesPrices();
  const { values, errors, set, bind } = form;

  const parameters = {
    // A category's own parameter for the serial number would give all the assets the same one.
    defined: useAskedParameters(classification).filter(({ name }) => !isSerialName(name)),
    rows: values.parameters,
    onChange: (rows: PurchaseValues["parameters"]) => set({ parameters: rows }),
  };
  const count = countOf(values);
  const price = readAmount(values.buyPrice);
  const amount = price && count > 0 && formatAmount(toYuan(toFen(price) * count), companyCurrency());

  const [isOpen, setOpen] = useState(false);
  const needsMore = isByUnits(values, classification) || errors.inUseDate || errors.expireDate || errors.parameters;
  if (needsMore && !isOpen) setOpen(true);

  return (
    <>
      <Panel title={t("shared")}>
        <div className="fields">
          <Field label={field("name")} required error={errors.assetName}>
            <InputGroup autoFocus maxLength={TEXT_LIMITS.name} {...bind("assetName")} />
          </Field>
          <TextValue form={form} name="specifications" />
          <TextValue form={form} name="manufacturer" />
          <Field label={field("classificationId")}>
            <ClassificationPicker value={values.assetClassify} onChange={(assetClassify) => set({ assetClassify })} />
          </Field>
          <ClassificationParameters {...parameters} />
          <Field label={field("departmentId")} error={errors.affiliatedDept}>
            <DepartmentPicker value={values.affiliatedDept} onChange={(affiliatedDept) => set({ affiliatedDept })} />
          </Field>
          <Field label={field("location")}>
            <PlacePicker {...bind("depositSite")} />
          </Field>
          <TextValue form={form} name="unit" />
          <TextValue form={form} name="remark" />
        </div>
      </Panel>
      <section className="panel stack">
        <h2 className="section-title">{t("invoice")}</h2>
        <div className="fields">
          <TextValue form={form} name="supplier" />
          <TextValue form={form} name="orderNumber" />
          <DateValue form={form} name="buyDate" />
          <DateValue form={form} name="warrantyEnd" />
          <ValuationFields form={form} defaults={classification} />
        </div>
        {seesPrices && (
          <div className="muted">
            {t("eachPrice")} {amount ? t("totalPrice", { total: formatCount(count), amount }) : ""}
          </div>
        )}
        <AttachmentPicker value={values.invoices} onChange={(invoices) => set({ invoices })} />
      </section>
      <details className="panel" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="section-title">{t("more")}</summary>
        <div className="stack">
          <div className="fields">
            <MethodFields form={form} classification={classification} />
            <DateValue form={form} name="inUseDate" />
            <DateValue form={form} name="expireDate" />
          </div>
          <PictureField
            value={values.picture}
            preview={values.picturePreview}
            onChange={(picture, picturePreview) => set({ picture, picturePreview })}
          />
          <CustomParameters {...parameters} error={errors.parameters} />
        </div>
      </details>
    </>
  );
}

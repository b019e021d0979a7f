// The fields that an asset's form and a purchase's have in common.

import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { assetExtension } from "../../../common/assets/api.ts";
import { TEXT_LIMITS } from "../../../common/assets/model.ts";
import type { Classification, Parameter } from "../../../common/classifications/api.ts";
import { useLookup } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { DateField } from "../../ui/DateField.tsx";
import type { DraftForm } from "../../ui/draft-form.tsx";
import { Field } from "../../ui/Field.tsx";
import { MethodSelect } from "../MethodSelect.tsx";
import { NumberField } from "../NumberField.tsx";
import { SuggestingInput } from "../SuggestingInput.tsx";
import { useFieldText } from "../text.ts";
import { PriceFields } from "./PriceFields.tsx";
import { useFormText } from "./text.ts";
import type { AssetValues } from "./values.ts";

interface FormProps {
  form: DraftForm<AssetValues>;
}

/** The field that each text value stands for, and where its suggestions come from. */
const TEXTS = {
  specifications: { field: "specifications" },
  manufacturer: { field: "manufacturer", suggestions: "manufacturers" },
  supplier: { field: "supplier", suggestions: "suppliers" },
  unit: { field: "unit", suggestions: "units" },
  orderNumber: { field: "orderNumber" },
  remark: { field: "remark" },
  EPC: { field: "epc" },
  TID: { field: "tid" },
} as const;

export function TextValue({ form, name }: FormProps & { name: keyof typeof TEXTS }): ReactElement {
  const fieldName = useFieldText();
  const text = TEXTS[name];
  const input = { ...form.bind(name), maxLength: TEXT_LIMITS[text.field] };
  return (
    <Field label={fieldName(text.field)}>
      {"suggestions" in text ? <SuggestingInput from={text.suggestions} {...input} /> : <InputGroup {...input} />}
    </Field>
  );
}

const DATES = {
  buyDate: { field: "boughtOn" },
  warrantyEnd: { field: "warrantyEnd" },
  inUseDate: { field: "inUseOn", help: "inUseHelp" },
  expireDate: { field: "expiresOn", help: "derivedExpiry" },
} as const;

export function DateValue({ form, name }: FormProps & { name: keyof typeof DATES }): ReactElement {
  const t = useFormText();
  const fieldName = useFieldText();
  const date = DATES[name];
  return (
    <Field label={fieldName(date.field)} help={"help" in date && t(date.help)} error={form.errors[name]}>
      <DateField value={form.values[name]} onChange={(value) => form.set({ [name]: value })} />
    </Field>
  );
}

/** The price, the residual value and the cycle. `defaults` is the category whose values a blank would take. */
export function ValuationFields({ form, defaults }: FormProps & { defaults?: Classification }): ReactElement {
  const t = useFormText();
  const field = useFieldText();
  const seesPrices = useSeesPrices();
  const byDefault = (value: number | null | undefined, unit = ""): string | undefined =>
    typeof value === "number" ? t("byDefault", { value: `${value}${unit}` }) : undefined;
  return (
    <>
      {seesPrices && (
        <>
          <PriceFields form={form} />
          <NumberField
            form={form}
            name="surplusValue"
            label={field("residualFen")}
            help={byDefault(defaults?.residualRate, "%")}
          />
        </>
      )}
      <NumberField form={form} name="lossCycle" label={field("lifeMonths")} help={byDefault(defaults?.lifeMonths)} />
    </>
  );
}

export function isByUnits({ depreciationMethod }: AssetValues, classification: Classification | undefined): boolean {
  return (depreciationMethod || classification?.depreciationMethod) === "unitsOfWork";
}

/** The method of depreciation, and the units of work if it needs them. */
export function MethodFields({ form, classification }: FormProps & { classification?: Classification }): ReactElement {
  const t = useFormText();
  const field = useFieldText();
  return (
    <>
      <Field label={field("depreciationMethod")}>
        <MethodSelect
          blank={t("asClassification")}
          value={form.values.depreciationMethod}
          onChange={(depreciationMethod) => form.set({ depreciationMethod })}
        />
      </Field>
      {isByUnits(form.values, classification) && (
        <NumberField form={form} name="totalUnits" label={field("totalUnits")} />
      )}
    </>
  );
}

/** The category's parameters that a form asks for. One that now stands for a field would ask for its value twice. */
export function useAskedParameters(classification: Classification | undefined): Parameter[] {
  const seesPrices = useSeesPrices();
  const fieldParameters = useLookup(assetExtension, {}, { staleTime: 60_000 }).data?.fieldParameters ?? [];
  const defined = classification?.attributes ?? [];
  return defined.filter(({ name }) => (seesPrices || !isAmountName(name)) && !fieldParameters.includes(name));
}

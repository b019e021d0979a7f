import { InputGroup, TextArea } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { assetExtension } from "../../../common/assets/api.ts";
import { TEXT_LIMITS } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import type { Classification, Parameter } from "../../../common/classifications/api.ts";
import { AttachmentPicker } from "../../attachments/AttachmentPicker.tsx";
import { useAttachmentText } from "../../attachments/text.ts";
import { useLookup } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { DateField } from "../../ui/DateField.tsx";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import type { DraftForm } from "../../ui/draft-form.tsx";
import { Field } from "../../ui/Field.tsx";
import { ignoreEnter } from "../../ui/form.ts";
import { Panel } from "../../ui/Panel.tsx";
import { StaffPicker } from "../../ui/StaffPicker.tsx";
import { ClassificationPicker } from "../ClassificationPicker.tsx";
import { departmentWith } from "../holder.ts";
import { MethodSelect } from "../MethodSelect.tsx";
import { PlacePicker } from "../PlacePicker.tsx";
import { useSameSerialNote } from "../SameSerial.tsx";
import { SuggestingInput } from "../SuggestingInput.tsx";
import { useAssetText, useFieldText } from "../text.ts";
import { ClassificationParameters, CustomParameters } from "./Parameters.tsx";
import { PictureField } from "./PictureField.tsx";
import { PriceFields } from "./PriceFields.tsx";
import { useFormText } from "./text.ts";
import type { AssetValues, TextField } from "./values.ts";

interface AssetFieldsProps {
  form: DraftForm<AssetValues>;
  asset?: Asset;
  offeredCode: string;
  /** The one that is chosen. */
  classification?: Classification;
}

export function AssetFields({ form, asset, offeredCode, classification }: AssetFieldsProps): ReactElement {
  const t = useFormText();
  const group = useAssetText();
  const field = useFieldText();
  const seesPrices = useSeesPrices();
  const { values, errors, set, bind } = form;
  const department = {
    current: values.affiliatedDept,
    start: form.start.affiliatedDept,
    isPicked: values.isDepartmentPicked,
  };
  const attachmentText = useAttachmentText();
  const sameSerial = useSameSerialNote(values.serial, asset?.id);
  const fieldParameters = useLookup(assetExtension, {}, { staleTime: 60_000 }).data?.fieldParameters ?? [];
  // A category's parameter that now stands for a field would ask for the same value twice.
  const isAsked = ({ name }: Parameter): boolean =>
    (seesPrices || !isAmountName(name)) && !fieldParameters.includes(name);
  const parameters = {
    defined: (classification?.attributes ?? []).filter(isAsked),
    rows: values.parameters,
    onChange: (rows: AssetValues["parameters"]) => set({ parameters: rows }),
  };

  const text = (
    key: TextField,
    name: keyof typeof TEXT_LIMITS,
    from?: "units" | "suppliers" | "manufacturers",
  ): ReactElement => {
    const input = { ...bind(key), maxLength: TEXT_LIMITS[name] };
    return (
      <Field label={field(name)}>{from ? <SuggestingInput from={from} {...input} /> : <InputGroup {...input} />}</Field>
    );
  };
  const number = (key: TextField, label: string, help?: string | false): ReactElement => (
    <Field label={label} error={errors[key]} help={help}>
      <InputGroup inputMode="decimal" inputClassName="number" {...bind(key)} />
    </Field>
  );
  // Only a new asset takes its classification's defaults.
  const byDefault = (value: number | null | undefined, unit = ""): string | false =>
    !asset && typeof value === "number" && t("byDefault", { value: `${value}${unit}` });
  const isByUnits = (values.depreciationMethod || classification?.depreciationMethod) === "unitsOfWork";

  return (
    <div className="asset-layout asset-form">
      <div className="stack">
        <Panel title={group("basic")}>
          <div className="fields">
            <Field label={field("code")} required error={errors.assetCoding}>
              <InputGroup
                maxLength={TEXT_LIMITS.code}
                value={values.assetCoding ?? offeredCode}
                onValueChange={(assetCoding) => set({ assetCoding })}
              />
            </Field>
            <Field label={field("name")} required error={errors.assetName}>
              <InputGroup autoFocus={!asset} maxLength={TEXT_LIMITS.name} {...bind("assetName")} />
            </Field>
            {text("specifications", "specifications")}
            {text("manufacturer", "manufacturer", "manufacturers")}
            <Field label={field("serial")} help={sameSerial}>
              <InputGroup
                maxLength={TEXT_LIMITS.serial}
                {...bind("serial")}
                // A scanner ends with Enter, which must not send a form that is half filled in.
                onKeyDown={ignoreEnter}
              />
            </Field>
            {number("quantity", field("quantity"))}
            {text("unit", "unit", "units")}
            <Field label={field("remark")}>
              <TextArea fill rows={1} autoResize maxLength={TEXT_LIMITS.remark} {...bind("remark")} />
            </Field>
          </div>
        </Panel>
        <Panel title={group("usage")}>
          <div className="fields">
            <Field label={field("departmentId")} error={errors.affiliatedDept}>
              <DepartmentPicker
                value={values.affiliatedDept}
                onChange={(id) => set({ affiliatedDept: id, isDepartmentPicked: id !== null })}
              />
            </Field>
            <Field label={field("staffId")} error={errors.affiliatedStaff}>
              <StaffPicker
                value={values.affiliatedStaff}
                name={values.affiliatedStaff === asset?.affiliatedStaff ? asset.StaffName : undefined}
                onChange={(id, person) =>
                  set({ affiliatedStaff: id, affiliatedDept: departmentWith(person, department) })
                }
              />
            </Field>
            <Field label={field("location")}>
              <PlacePicker {...bind("depositSite")} />
            </Field>
          </div>
        </Panel>
        <Panel title={group("purchase")}>
          <div className="fields">
            {text("supplier", "supplier", "suppliers")}
            <Field label={field("boughtOn")}>
              <DateField value={values.buyDate} onChange={(buyDate) => set({ buyDate })} />
            </Field>
            {text("orderNumber", "orderNumber")}
            <Field label={field("warrantyEnd")}>
              <DateField value={values.warrantyEnd} onChange={(warrantyEnd) => set({ warrantyEnd })} />
            </Field>
            {seesPrices && <PriceFields form={form} />}
            {seesPrices && number("surplusValue", field("residualFen"), byDefault(classification?.residualRate, "%"))}
            {number("lossCycle", field("lifeMonths"), byDefault(classification?.lifeMonths))}
            <Field label={field("depreciationMethod")}>
              <MethodSelect
                blank={t("asClassification")}
                value={values.depreciationMethod}
                onChange={(depreciationMethod) => set({ depreciationMethod })}
              />
            </Field>
            {isByUnits && number("totalUnits", field("totalUnits"))}
            <Field label={field("inUseOn")} help={t("inUseHelp")} error={errors.inUseDate}>
              <DateField value={values.inUseDate} onChange={(inUseDate) => set({ inUseDate })} />
            </Field>
            <Field label={field("expiresOn")} help={t("derivedExpiry")} error={errors.expireDate}>
              <DateField value={values.expireDate} onChange={(expireDate) => set({ expireDate })} />
            </Field>
          </div>
        </Panel>
        <Panel title={field("attributes")}>
          <CustomParameters {...parameters} error={errors.parameters} />
        </Panel>
        <Panel title={attachmentText("title")}>
          <AttachmentPicker
            record={asset && { owner: "asset", ownerId: asset.id }}
            value={values.attachments}
            onChange={(attachments) => set({ attachments })}
          />
        </Panel>
      </div>
      <div className="stack">
        <Panel title={group("classification")}>
          <div className="fields">
            <ClassificationPicker
              aria-label={field("classificationId")}
              value={values.assetClassify}
              onChange={(assetClassify) => set({ assetClassify })}
            />
            <ClassificationParameters {...parameters} />
          </div>
        </Panel>
        <Panel title={field("pictureId")}>
          <PictureField
            asset={asset}
            value={values.picture}
            preview={values.picturePreview}
            onChange={(picture, picturePreview) => set({ picture, picturePreview })}
          />
        </Panel>
        <Panel title={group("rfid")}>
          <div className="fields">
            {text("EPC", "epc")}
            {text("TID", "tid")}
          </div>
        </Panel>
      </div>
    </div>
  );
}

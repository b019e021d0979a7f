import { InputGroup, TextArea } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { TEXT_LIMITS } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import type { Classification } from "../../../common/classifications/api.ts";
import { AttachmentPicker } from "../../attachments/AttachmentPicker.tsx";
import { useAttachmentText } from "../../attachments/text.ts";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import type { DraftForm } from "../../ui/draft-form.tsx";
import { Field } from "../../ui/Field.tsx";
import { ignoreEnter } from "../../ui/form.ts";
import { Panel } from "../../ui/Panel.tsx";
import { StaffPicker } from "../../ui/StaffPicker.tsx";
import { ClassificationPicker } from "../ClassificationPicker.tsx";
import { departmentWith } from "../holder.ts";
import { NumberField } from "../NumberField.tsx";
import { PlacePicker } from "../PlacePicker.tsx";
import { useSameSerialNote } from "../SameSerial.tsx";
import { useAssetText, useFieldText } from "../text.ts";
import { ClassificationParameters, CustomParameters } from "./Parameters.tsx";
import { PictureField } from "./PictureField.tsx";
import { DateValue, MethodFields, TextValue, useAskedParameters, ValuationFields } from "./value-fields.tsx";
import type { AssetValues } from "./values.ts";

interface AssetFieldsProps {
  form: DraftForm<AssetValues>;
  asset?: Asset;
  offeredCode: string;
  /** The one that is chosen. */
  classification?: Classification;
}

export function AssetFields({ form, asset, offeredCode, classification }: AssetFieldsProps): ReactElement {
  const group = useAssetText();
  const field = useFieldText();

  const { values, errors, set, bind } = form;
  const department = {
    current: values.affiliatedDept,
    start: form.start.affiliatedDept,
    isPicked: values.isDepartmentPicked,
  };
  const attachmentText = useAttachmentText();
  const sameSerial = useSameSerialNote(values.serial, asset?.id);

  const parameters = {
    defined: useAskedParameters(classification),
    rows: values.parameters,
    onChange: (rows: AssetValues["parameters"]) => set({ parameters: rows }),
  };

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
            <TextValue form={form} name="specifications" />
            <TextValue form={form} name="manufacturer" />
            <Field label={field("serial")} help={sameSerial}>
              <InputGroup
                maxLength={TEXT_LIMITS.serial}
                {...bind("serial")}
                // A scanner ends with Enter, which must not send a form that is half filled in.
                onKeyDown={ignoreEnter}
              />
            </Field>
            <NumberField form={form} name="quantity" label={field("quantity")} />
            <TextValue form={form} name="unit" />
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
            <TextValue form={form} name="supplier" />
            <DateValue form={form} name="buyDate" />
            <TextValue form={form} name="orderNumber" />
            <DateValue form={form} name="warrantyEnd" />
            {/* Only a new asset takes its category's defaults. */}
            <ValuationFields form={form} defaults={asset ? undefined : classification} />
            <MethodFields form={form} classification={classification} />
            <DateValue form={form} name="inUseDate" />
            <DateValue form={form} name="expireDate" />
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
            <TextValue form={form} name="EPC" />
            <TextValue form={form} name="TID" />
          </div>
        </Panel>
      </div>
    </div>
  );
}

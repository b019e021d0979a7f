// One row of a bulk edit's form: a field, and its new value.
import { Button, Checkbox, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { SmallCross } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { AssetStatus, type DepreciationMethod, STATUS_NAMES, TEXT_LIMITS } from "../../../common/assets/model.ts";
import { PARAMETER_LIMITS } from "../../../common/assets/rules.ts";
import { type Parameter, ParameterType } from "../../../common/classifications/api.ts";
import type { Staff } from "../../../common/organization/staff.ts";
import { useLanguage } from "../../core/text.ts";
import { CurrencySelect } from "../../ui/CurrencySelect.tsx";
import { DateField } from "../../ui/DateField.tsx";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import { Field } from "../../ui/Field.tsx";
import { StaffPicker } from "../../ui/StaffPicker.tsx";
import { AssetPicker } from "../AssetPicker.tsx";
import { ClassificationPicker } from "../ClassificationPicker.tsx";
import { parameterControl } from "../form/Parameters.tsx";
import { PictureField } from "../form/PictureField.tsx";
import { useFormText } from "../form/text.ts";
import { MethodSelect } from "../MethodSelect.tsx";
import { PlacePicker } from "../PlacePicker.tsx";
import { SuggestingInput } from "../SuggestingInput.tsx";
import { useBulkText, useKeyName } from "./text.ts";
import { BULK_FIELDS, type BulkField, type ValueRow } from "./values.ts";

const SUGGESTIONS = { unit: "units", supplier: "suppliers", manufacturer: "manufacturers" } as const;

const HINTED = ["status", "firstCode", "codePrefix", "parentId"] as const;

interface ValueFieldProps {
  row: ValueRow;
  /** For a parameter, the categories' definition of it. */
  definition?: Parameter;
  error: string | false;
  picturePreview: string;
  onChange: (change: Partial<ValueRow>) => void;
  onPerson: (person: Staff) => void;
  onPicture: (preview: string) => void;
  onRemove: () => void;
}

export function ValueField(props: ValueFieldProps): ReactElement {
  const { row, definition, error, picturePreview, onChange, onPerson, onPicture, onRemove } = props;
  const t = useBulkText();
  const formText = useFormText();
  const keyName = useKeyName();
  const language = useLanguage();
  const { value } = row;
  const own = row.key && BULK_FIELDS[row.key];
  const name = row.key ? keyName(row.key) : row.parameter;
  const hinted = HINTED.find((key) => key === row.key);
  const set = (typed: string): void => onChange({ value: typed });
  const picked = { value: value ? Number(value) : null, onChange: (id: number | null) => set(String(id ?? "")) };

  function control({ field, control }: BulkField): ReactElement<{ id?: string }> {
    switch (control) {
      case "category":
        return <ClassificationPicker {...picked} />;
      case "department":
        return <DepartmentPicker {...picked} />;
      case "person":
        return (
          <StaffPicker
            value={picked.value}
            onChange={(id, person) => {
              picked.onChange(id);
              if (person) onPerson(person);
            }}
          />
        );
      case "asset":
        return <AssetPicker {...picked} />;
      case "firstCode":
      case "prefix":
        return <InputGroup autoFocus={value === ""} maxLength={TEXT_LIMITS.code} value={value} onValueChange={set} />;
      case "place":
        return <PlacePicker autoFocus={value === ""} value={value} onValueChange={set} />;
      case "date":
        return <DateField value={value} onChange={set} />;
      case "currency":
        return <CurrencySelect value={value} onChange={set} />;
      case "method":
        return <MethodSelect blank="" value={value as DepreciationMethod} onChange={set} />;
      case "status": {
        const statuses = Object.values(AssetStatus).map((each) => ({
          value: each,
          label: STATUS_NAMES[each][language],
        }));
        return (
          <HTMLSelect fill value={value} options={["", ...statuses]} onChange={({ target }) => set(target.value)} />
        );
      }
      case "picture":
        return (
          <PictureField
            value={picked.value}
            preview={value && picturePreview}
            onChange={(id, preview) => {
              picked.onChange(id);
              onPicture(preview);
            }}
          />
        );
      case "text": {
        const maxLength = TEXT_LIMITS[field as keyof typeof TEXT_LIMITS];
        const input = { autoFocus: value === "", maxLength, value, onValueChange: set };
        const from = SUGGESTIONS[field as keyof typeof SUGGESTIONS];
        return from ? <SuggestingInput from={from} {...input} /> : <InputGroup {...input} />;
      }
      default:
        return (
          <InputGroup
            autoFocus={value === ""}
            inputMode="decimal"
            inputClassName="number"
            value={value}
            onValueChange={set}
          />
        );
    }
  }

  function input(): ReactElement<{ id?: string }> {
    if (row.clears) return <InputGroup disabled value="" placeholder={t("cleared")} />;
    if (own) return control(own);
    return parameterControl(definition ?? { name, type: ParameterType.text, items: [] }, value, set);
  }

  return (
    <div className="bulk-value">
      {row.isNamedHere && (
        <Field label={formText("parameterName")}>
          <InputGroup
            autoFocus={name === ""}
            maxLength={PARAMETER_LIMITS.name}
            value={name}
            onValueChange={(parameter) => onChange({ parameter })}
          />
        </Field>
      )}
      <Field
        label={row.isNamedHere ? formText("parameterValue") : name}
        error={error}
        help={hinted && t(`${hinted}Hint`)}
      >
        {input()}
      </Field>
      {row.key === "codePrefix" && (
        <Field label={t("replaces")} help={t("replacesHint")}>
          <InputGroup
            maxLength={TEXT_LIMITS.code}
            value={row.replaces}
            onValueChange={(replaces) => onChange({ replaces })}
          />
        </Field>
      )}
      <div className="row bulk-value-tools">
        {!own?.isRequired && own?.control !== "none" && (
          <Checkbox
            label={t("clear")}
            aria-label={t("clearOf", { name })}
            checked={row.clears}
            onChange={({ target }) => onChange({ clears: target.checked })}
          />
        )}
        <Button
          variant="minimal"
          size="small"
          icon={<SmallCross />}
          aria-label={t("leaveAlone", { name })}
          onClick={onRemove}
        />
      </div>
    </div>
  );
}

import { Checkbox, FormGroup, HTMLSelect, Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { AssetStatus, STATUS_NAMES } from "../../../common/assets/model.ts";
import type { AssetFilter } from "../../../common/assets/query.ts";
import { ClassificationPicker } from "../../assets/ClassificationPicker.tsx";
import { useContradictionText } from "../../assets/contradictions.ts";
import { useListText } from "../../assets/list-text.ts";
import { useFieldText } from "../../assets/text.ts";
import { useLanguage } from "../../core/text.ts";
import { DateRange } from "../../ui/DateField.tsx";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import { Field } from "../../ui/Field.tsx";
import { SearchField } from "../../ui/SearchField.tsx";
import { StaffPicker } from "../../ui/StaffPicker.tsx";
import { useCommonText } from "../../ui/text.ts";

interface AdvancedFilterProps {
  filter: AssetFilter;
  onChange: (patch: AssetFilter) => void;
}

export function AdvancedFilter({ filter, onChange }: AdvancedFilterProps): ReactElement {
  const t = useListText();
  const contradictionName = useContradictionText();
  const field = useFieldText();
  const common = useCommonText();
  const language = useLanguage();
  const statuses = Object.values(AssetStatus).map((value) => ({ value, label: STATUS_NAMES[value][language] }));
  const any = common("all");

  const tick = (key: "expired" | "neverPrinted" | "printUnknown" | "pendingInventory" | "missing"): ReactElement => (
    <Checkbox
      label={t(key)}
      checked={filter[key] ?? false}
      onChange={({ target }) => onChange({ [key]: target.checked || undefined })}
    />
  );
  return (
    <div className="panel fields asset-filter">
      <Field label={field("status")}>
        <HTMLSelect
          fill
          value={filter.status ?? 0}
          options={[{ value: 0, label: any }, ...statuses]}
          onChange={({ target }) => onChange({ status: (Number(target.value) as AssetStatus) || undefined })}
        />
      </Field>
      <Field label={field("departmentId")}>
        <DepartmentPicker
          placeholder={any}
          value={filter.affiliatedDept}
          onChange={(id) => onChange({ affiliatedDept: id ?? undefined })}
        />
      </Field>
      <Field label={field("staffId")}>
        <StaffPicker
          withLeft
          placeholder={any}
          value={filter.affiliatedStaff}
          onChange={(id) => onChange({ affiliatedStaff: id ?? undefined })}
        />
      </Field>
      <Field label={field("classificationId")}>
        <ClassificationPicker
          placeholder={any}
          value={filter.assetClassify}
          onChange={(id) => onChange({ assetClassify: id ?? undefined })}
        />
      </Field>
      <FormGroup label={field("location")}>
        <SearchField
          label={field("location")}
          placeholder={any}
          value={filter.depositSite}
          onChange={(depositSite) => onChange({ depositSite })}
        />
      </FormGroup>
      <FormGroup className="double" label={field("expiresOn")}>
        <DateRange
          label={field("expiresOn")}
          from={filter.beginExpireDate}
          to={filter.endExpireDate}
          onChange={(beginExpireDate, endExpireDate) => onChange({ beginExpireDate, endExpireDate })}
        />
      </FormGroup>
      <FormGroup className="double" label={field("storedOn")}>
        <DateRange
          label={field("storedOn")}
          from={filter.beginStorageDate}
          to={filter.endStorageDate}
          onChange={(beginStorageDate, endStorageDate) => onChange({ beginStorageDate, endStorageDate })}
        />
      </FormGroup>
      <div className="asset-ticks row">
        {tick("expired")}
        {tick("neverPrinted")}
        {tick("printUnknown")}
        {tick("pendingInventory")}
        {tick("missing")}
        {filter.importId && <Tag onRemove={() => onChange({ importId: undefined })}>{t("oneImport")}</Tag>}
        {filter.contradiction && (
          <Tag onRemove={() => onChange({ contradiction: undefined })}>{contradictionName(filter.contradiction)}</Tag>
        )}
      </div>
    </div>
  );
}

import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { type Account, type AccountRole, CLASSIFICATION_ROLES } from "../../../common/books/settings.ts";
import { listClassifications } from "../../../common/classifications/api.ts";
import { ClassificationPicker } from "../../assets/ClassificationPicker.tsx";
import { useLookup } from "../../core/queries.ts";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import { useDepartments } from "../../ui/departments.ts";
import { Field } from "../../ui/Field.tsx";
import { DepartmentLink } from "../../ui/HolderLinks.tsx";
import { Panel } from "../../ui/Panel.tsx";
import { RowAction } from "../../ui/RowAction.tsx";
import { useWords } from "../words.ts";
import { AccountFields } from "./AccountFields.tsx";
import { useText } from "./text.ts";
import type { Owner } from "./values.ts";

interface OwnersProps {
  kind: "departments" | "classifications";
  owners: readonly Owner[];
  usual: Record<AccountRole, Account>;
  onChange: (owners: Owner[]) => void;
}

/** The departments or the classifications that have accounts of their own. */
export function Owners({ kind, owners, usual, onChange }: OwnersProps): ReactElement {
  const t = useText();
  const words = useWords();
  const departments = useDepartments().byId;
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys;
  const isDepartment = kind === "departments";
  const nameOf = ({ id }: Owner): string =>
    (isDepartment ? departments.get(id)?.path : classifications?.find((each) => each.id === id)?.name) ??
    words("deleted");
  const change = (owner: Owner, part: Partial<Owner>): void =>
    onChange(owners.map((each) => (each === owner ? { ...owner, ...part } : each)));
  function add(id: number | null): void {
    if (id !== null && !owners.some((owner) => owner.id === id)) onChange([...owners, { id, code: "", accounts: {} }]);
  }
  const Picker = isDepartment ? DepartmentPicker : ClassificationPicker;
  const offer = t(isDepartment ? "addDepartment" : "addClassification");
  return (
    <Panel title={t(kind)}>
      <div className="stack">
        {isDepartment && <div className="muted">{t("departmentsHint")}</div>}
        {owners.map((owner) => (
          // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as these fields are
          <div key={owner.id} role="group" aria-label={nameOf(owner)} className="book-owner stack">
            <div className="row">
              <strong>{isDepartment ? <DepartmentLink id={owner.id} text={nameOf(owner)} /> : nameOf(owner)}</strong>
              <RowAction
                danger
                text={t("remove")}
                of={nameOf(owner)}
                onClick={() => onChange(owners.filter((each) => each !== owner))}
              />
            </div>
            <div className="fields book-accounts">
              <AccountFields
                roles={isDepartment ? ["expense"] : CLASSIFICATION_ROLES}
                accounts={owner.accounts}
                usual={usual}
                onChange={(accounts) => change(owner, { accounts })}
              />
              {isDepartment && (
                <Field label={t("departmentCode")}>
                  <InputGroup maxLength={40} value={owner.code} onValueChange={(code) => change(owner, { code })} />
                </Field>
              )}
            </div>
          </div>
        ))}
        <div className="value-picker">
          <Picker key={owners.length} aria-label={offer} placeholder={offer} value={null} onChange={add} />
        </div>
      </div>
    </Panel>
  );
}

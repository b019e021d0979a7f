import { Checkbox, InputGroup } from "@blueprintjs/core";
import { Fragment, type ReactElement, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { isAccountName } from "../../common/accounts/shown-name.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { departmentWith } from "../assets/holder.ts";
import { PlacePicker } from "../assets/PlacePicker.tsx";
import { AttachmentPicker } from "../attachments/AttachmentPicker.tsx";
import { formatCount } from "../core/format.ts";
import { useSession } from "../core/session.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { Field } from "../ui/Field.tsx";
import type { Form } from "../ui/form.ts";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { needsHolder, type TransactionValues } from "./form-values.ts";
import { type TransactionField, useFieldsOf } from "./layout.ts";
import { MomentField } from "./MomentField.tsx";
import { useText } from "./text.ts";

interface TransactionFieldsProps {
  kind: TransactionKind;
  form: Form<TransactionValues>;
  /** How many of the assets are under repair. */
  repairedCount: number;
}

export function TransactionFields({ kind, form, repairedCount }: TransactionFieldsProps): ReactElement {
  const t = useText();
  const { values, set, bind } = form;
  const { userName } = useSession();
  const nameOffer = isAccountName(userName) && <Link to="/uesr/information">{t("giveName")}</Link>;
  const required = needsHolder(kind, values);
  const placeholder = required ? undefined : t("unchanged");
  const department = { current: values.department, start: null, isPicked: values.isDepartmentPicked };
  const moment = (key: "at" | "due", label: string, hint?: string): ReactElement => (
    <Field label={label} error={form.errors[key]}>
      <MomentField label={label} placeholder={hint} value={values[key]} onChange={(value) => set({ [key]: value })} />
    </Field>
  );
  const amount = (label: string, help?: string): ReactElement => (
    <Field label={label} help={help} error={form.errors.cost}>
      <InputGroup inputMode="decimal" inputClassName="number" {...bind("cost")} />
    </Field>
  );

  function control(field: TransactionField): ReactNode {
    const label = t(field);
    switch (field) {
      case "department":
      case "newDepartment":
        return (
          <Field label={label} required={required} error={form.errors.department}>
            <DepartmentPicker
              placeholder={placeholder}
              value={values.department}
              onChange={(id) => set({ department: id, isDepartmentPicked: id !== null })}
            />
          </Field>
        );
      case "person":
      case "newPerson": {
        const removal = (
          <Checkbox
            label={t("removeUser")}
            checked={values.removesUser}
            onChange={({ target }) =>
              set({ removesUser: target.checked, person: null, department: departmentWith(undefined, department) })
            }
          />
        );
        return (
          <Field label={label} required={required} error={form.errors.person} help={field === "newPerson" && removal}>
            <StaffPicker
              placeholder={placeholder}
              disabled={values.removesUser}
              value={values.person}
              onChange={(person, staff) => set({ person, department: departmentWith(staff, department) })}
            />
          </Field>
        );
      }
      case "location":
      case "newLocation":
      case "returnLocation":
        return (
          <Field label={label} help={kind === TransactionKind.receive && !values.person && t("personOrPlace")}>
            <PlacePicker placeholder={t("unchanged")} {...bind("location")} />
          </Field>
        );
      case "finalCost": {
        if (repairedCount === 0 && values.cost === "") return null;
        const help =
          repairedCount > 1 ? t("finalCostShared", { total: formatCount(repairedCount) }) : t("finalCostHint");
        return amount(label, help);
      }
      case "cost":
        return amount(label);
      case "due":
        return moment("due", label);
      default:
        return (
          <Field label={label} error={form.errors[field]} help={field === "operator" && nameOffer}>
            <InputGroup maxLength={field === "reason" || field === "remark" ? 1000 : 200} {...bind(field)} />
          </Field>
        );
    }
  }

  return (
    <div className="panel fields">
      {moment("at", t(`${KINDS[kind].key}Time`), t("now"))}
      {useFieldsOf(kind).map((field) => (
        <Fragment key={field}>{control(field)}</Fragment>
      ))}
      <div className="wide">
        <AttachmentPicker value={values.attachments} onChange={(attachments) => set({ attachments })} />
      </div>
    </div>
  );
}

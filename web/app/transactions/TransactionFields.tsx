import { Checkbox, InputGroup } from "@blueprintjs/core";
import { Fragment, type ReactElement } from "react";
import type { InputOf } from "../../common/api/endpoint.ts";
import { TEXT_LIMITS } from "../../common/assets/model.ts";
import { type createTransaction, transactionErrors as errors } from "../../common/transactions/api.ts";
import { KINDS, TransactionKind } from "../../common/transactions/kinds.ts";
import { SuggestingInput } from "../assets/SuggestingInput.tsx";
import { messageOf } from "../core/api.ts";
import { useSession } from "../core/session.ts";
import { readAmount } from "../ui/amount.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { Field } from "../ui/Field.tsx";
import { type Form, useForm } from "../ui/form.ts";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { fieldsOf, type TransactionField } from "./layout.ts";
import { type Moment, MomentField, NO_MOMENT, wireMoment } from "./MomentField.tsx";
import { useText } from "./text.ts";

type Words = "location" | "reason" | "cost" | "administrator" | "operator" | "condition" | "remark";

interface Terms extends Record<Words, string> {
  at: Moment;
  due: Moment;
  department: number | null;
  person: number | null;
  removesUser: boolean;
}

const needsHolder = (kind: TransactionKind): boolean =>
  kind === TransactionKind.receive || kind === TransactionKind.borrow;

const REFUSALS = {
  tooEarly: "at",
  dueTooEarly: "due",
  unknownDepartment: "department",
  unknownStaff: "person",
  staffHasLeft: "person",
} as const;

export function useTerms(kind: TransactionKind): Form<Terms> {
  const blank: Terms = {
    at: NO_MOMENT,
    due: NO_MOMENT,
    department: null,
    person: null,
    removesUser: false,
    location: "",
    reason: "",
    cost: "",
    administrator: "",
    condition: "",
    remark: "",
    operator: useSession().userName,
  };
  return useForm(
    blank,
    ({ department, person, cost }) => ({
      department: needsHolder(kind) && !department && messageOf(errors.departmentRequired()),
      person: needsHolder(kind) && !person && messageOf(errors.personRequired()),
      cost: Number.isNaN(readAmount(cost)) && messageOf(errors.costNotNumeric()),
    }),
    REFUSALS,
  );
}

export function wireTerms(terms: Terms): Omit<InputOf<typeof createTransaction>, "businessStatus"> {
  const { reason, administrator, operator, remark } = terms;
  return {
    operationTime: wireMoment(terms.at),
    planReturnTime: wireMoment(terms.due, "23:59"),
    affiliatedDept: terms.department ?? undefined,
    affiliatedStaff: terms.removesUser ? null : (terms.person ?? undefined),
    depositSite: terms.location.trim() || undefined,
    repairCost: readAmount(terms.cost),
    assetState: terms.condition,
    reason,
    administrator,
    operator,
    remark,
  };
}

export function TransactionFields({ kind, form }: { kind: TransactionKind; form: Form<Terms> }): ReactElement {
  const t = useText();
  const { values, set, bind } = form;
  const required = needsHolder(kind);
  const placeholder = required ? undefined : t("unchanged");
  const moment = (key: "at" | "due", label: string, hint?: string): ReactElement => (
    <Field label={label} error={form.errors[key]}>
      <MomentField label={label} placeholder={hint} value={values[key]} onChange={(value) => set({ [key]: value })} />
    </Field>
  );

  function control(field: TransactionField): ReactElement {
    const label = t(field);
    switch (field) {
      case "department":
      case "newDepartment":
        return (
          <Field label={label} required={required} error={form.errors.department}>
            <DepartmentPicker
              placeholder={placeholder}
              value={values.department}
              onChange={(department) => set({ department })}
            />
          </Field>
        );
      case "person":
      case "newPerson": {
        const removal = (
          <Checkbox
            label={t("removeUser")}
            checked={values.removesUser}
            onChange={({ target }) => set({ removesUser: target.checked, person: null })}
          />
        );
        return (
          <Field label={label} required={required} error={form.errors.person} help={field === "newPerson" && removal}>
            <StaffPicker
              placeholder={placeholder}
              disabled={values.removesUser}
              value={values.person}
              onChange={(person, staff) =>
                set({ person, department: values.department ?? staff?.affiliatedDept ?? null })
              }
            />
          </Field>
        );
      }
      case "location":
      case "newLocation":
        return (
          <Field label={label}>
            <SuggestingInput
              from="depositSites"
              placeholder={t("unchanged")}
              maxLength={TEXT_LIMITS.location}
              {...bind("location")}
            />
          </Field>
        );
      case "due":
        return moment("due", label);
      default:
        return (
          <Field label={label} error={form.errors[field]}>
            <InputGroup maxLength={field === "reason" || field === "remark" ? 1000 : 200} {...bind(field)} />
          </Field>
        );
    }
  }

  return (
    <div className="panel fields">
      {moment("at", t(`${KINDS[kind].key}Time`), t("now"))}
      {fieldsOf(kind).map((field) => (
        <Fragment key={field}>{control(field)}</Fragment>
      ))}
    </div>
  );
}

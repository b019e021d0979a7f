import { HTMLSelect, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { AssetScope } from "../../common/api/permissions.ts";
import { emailOf, MAX_EMAIL_LENGTH, MAX_PHONE_LENGTH, phoneOf } from "../../common/organization/contacts.ts";
import { type HandOver, type Staff, saveStaff, staffErrors } from "../../common/organization/staff.ts";
import { messageOf } from "../core/api.ts";
import { useSession } from "../core/session.ts";
import { DepartmentPicker } from "../ui/DepartmentPicker.tsx";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { StaffPicker } from "../ui/StaffPicker.tsx";
import { useSave } from "../ui/save.ts";
import { useOrganizationText, useReportsNote } from "./text.ts";

interface StaffDialogProps {
  person?: Staff;
  /** The department that a new person starts in. */
  department: number | null;
  /** The person has left or moved, and holds assets. */
  onHandOver: (handOver: HandOver) => void;
  onClose: () => void;
}

export function StaffDialog({ person, department, onHandOver, onClose }: StaffDialogProps): ReactElement {
  const t = useOrganizationText();
  const save = useSave();
  const isScoped = useSession().AssetAuthorizationType !== AssetScope.all;
  const offerReprint = useReprintOffer();
  const reportsNote = useReportsNote();
  const start = {
    staffName: person?.staffName ?? "",
    jobNumber: person?.jobNumber ?? "",
    position: person?.position ?? "",
    affiliatedDept: person ? person.affiliatedDept : department,
    email: person?.email ?? "",
    phone: person?.phone ?? "",
    managerId: person?.managerId ?? null,
    managerName: person?.managerName ?? "",
    hasLeft: person?.hasLeft ?? false,
  };
  const form = useForm(start, ({ staffName, affiliatedDept, email, phone }) => ({
    email: emailOf(email) === undefined && messageOf(staffErrors.badEmail({ value: email })),
    phone: phoneOf(phone) === undefined && messageOf(staffErrors.badPhone({ value: phone })),
    staffName: staffName.trim() === "" && messageOf(staffErrors.staffNameEmpty()),
    affiliatedDept: isScoped && affiliatedDept === null && t("chooseParent"),
  }));
  const { values, errors } = form;
  const statuses = [
    { value: "false", label: t("onDuty") },
    { value: "true", label: t("left") },
  ];
  async function submit(): Promise<void> {
    const { handOver } = await save(saveStaff, { ...values, id: person?.id, revision: person?.revision });
    const isRenamed = values.staffName !== start.staffName || values.jobNumber !== start.jobNumber;
    if (person && isRenamed) offerReprint({ affiliatedStaff: person.id });
    if (handOver) onHandOver(handOver);
  }
  const loginNote = person?.hasLeft ? t("leftWithLogin") : t("leavingClosesLogin");
  const leavingNotes = [person?.opened && loginNote, reportsNote(person?.reportCount ?? 0, values.managerName)];
  return (
    <FormDialog title={t(person ? "editStaff" : "addStaff")} check={form.check} onSubmit={submit} onClose={onClose}>
      <Field required label={t("staffName")} error={errors.staffName}>
        <InputGroup autoFocus maxLength={200} {...form.bind("staffName")} />
      </Field>
      <Field label={t("jobNumber")}>
        <InputGroup maxLength={200} {...form.bind("jobNumber")} />
      </Field>
      <Field required={isScoped} label={t("department")} error={errors.affiliatedDept}>
        <DepartmentPicker value={values.affiliatedDept} onChange={(affiliatedDept) => form.set({ affiliatedDept })} />
      </Field>
      <Field label={t("position")}>
        <InputGroup maxLength={200} {...form.bind("position")} />
      </Field>
      <Field label={t("manager")}>
        <StaffPicker
          value={values.managerId}
          name={values.managerName}
          onChange={(managerId, manager) => form.set({ managerId, managerName: manager?.staffName ?? "" })}
        />
      </Field>
      <div className="staff-contacts">
        <Field label={t("email")} error={errors.email}>
          <InputGroup inputMode="email" maxLength={MAX_EMAIL_LENGTH} {...form.bind("email")} />
        </Field>
        <Field label={t("phone")} error={errors.phone}>
          <InputGroup inputMode="tel" maxLength={MAX_PHONE_LENGTH} {...form.bind("phone")} />
        </Field>
      </div>
      <Field label={t("jobStatus")} help={values.hasLeft && leavingNotes.filter(Boolean).join(" ")}>
        <HTMLSelect
          fill
          options={statuses}
          value={String(values.hasLeft)}
          onChange={({ target }) => form.set({ hasLeft: target.value === "true" })}
        />
      </Field>
    </FormDialog>
  );
}

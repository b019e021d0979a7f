import { InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { AssetScope } from "../../common/api/permissions.ts";
import {
  type Department,
  departmentErrors,
  moveDepartment,
  saveDepartment,
} from "../../common/organization/departments.ts";
import { messageOf } from "../core/api.ts";
import { useSession } from "../core/session.ts";
import { useDepartments } from "../ui/departments.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { ListPicker, type PickerControl } from "../ui/Picker.tsx";
import { useReprintOffer } from "../ui/ReprintOffer.tsx";
import { useSave } from "../ui/save.ts";
import { useOrganizationText } from "./text.ts";

interface ParentPickerProps extends PickerControl {
  value: number | null;
  onChange: (id: number | null) => void;
  /** Neither its parent nor its own branch is offered. */
  moved?: Department;
}

/** A department, or the company itself. */
function ParentPicker({ value, onChange, moved, ...control }: ParentPickerProps): ReactElement {
  const { Id, CompanyName, AssetAuthorizationType } = useSession();
  const { list } = useDepartments();
  const branch = new Set([moved?.id]);
  for (const { id, affiliatedDept } of list) if (branch.has(affiliatedDept)) branch.add(id);
  const all = [{ id: Id, path: CompanyName, inScope: AssetAuthorizationType === AssetScope.all }, ...list]
    .filter(({ id, inScope }) => inScope && !branch.has(id) && id !== moved?.affiliatedDept)
    .map(({ id, path }) => ({ id, text: path }));

  return (
    <ListPicker {...control} chosen={all.find(({ id }) => id === value) ?? null} choices={all} onChoose={onChange} />
  );
}

interface DepartmentDialogProps {
  /** The one to rename. */
  department?: Department;
  /** Where a new one goes, at first. */
  parent: number | null;
  onClose: () => void;
}

export function DepartmentDialog({ department, parent, onClose }: DepartmentDialogProps): ReactElement {
  const t = useOrganizationText();
  const save = useSave();
  const offerReprint = useReprintOffer();
  const initial = { deptName: department?.deptName ?? "", affiliatedDept: department?.affiliatedDept ?? parent };
  const form = useForm(initial, ({ deptName, affiliatedDept }) => ({
    deptName: deptName.trim() === "" && messageOf(departmentErrors.departmentNameEmpty()),
    affiliatedDept: affiliatedDept === null && t("chooseParent"),
  }));
  async function submit(): Promise<void> {
    await save(saveDepartment, { id: department?.id, revision: department?.revision, ...form.values });
    if (department) offerReprint({ affiliatedDept: department.id });
  }
  return (
    <FormDialog
      title={t(department ? "renameDepartment" : "addDepartment")}
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field required label={t("departmentName")} error={form.errors.deptName}>
        <InputGroup autoFocus maxLength={200} {...form.bind("deptName")} />
      </Field>
      {!department && (
        <Field required label={t("parent")} error={form.errors.affiliatedDept}>
          <ParentPicker
            value={form.values.affiliatedDept}
            onChange={(affiliatedDept) => form.set({ affiliatedDept })}
          />
        </Field>
      )}
    </FormDialog>
  );
}

export function MoveDialog({ department, onClose }: { department: Department; onClose: () => void }): ReactElement {
  const t = useOrganizationText();
  const save = useSave();
  const offerReprint = useReprintOffer();
  const { CompanyName } = useSession();
  const parent = useDepartments().byId.get(department.affiliatedDept)?.path ?? CompanyName;
  const form = useForm<{ to: number | null }>({ to: null }, ({ to }) => ({ to: to === null && t("chooseParent") }));
  async function submit(): Promise<void> {
    const { id, revision } = department;
    await save(moveDepartment, { id, revision, affiliatedDept: form.values.to ?? 0 });
    offerReprint({ affiliatedDept: id });
  }
  return (
    <FormDialog title={t("moveDepartment")} check={form.check} onSubmit={submit} onClose={onClose}>
      <p>{t("currentPlace", { name: department.deptName, parent })}</p>
      <Field required label={t("newParent")} error={form.errors.to}>
        <ParentPicker moved={department} value={form.values.to} onChange={(to) => form.set({ to })} />
      </Field>
    </FormDialog>
  );
}

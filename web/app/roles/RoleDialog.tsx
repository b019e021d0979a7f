import { Checkbox, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { listPermissions, type PermissionInfo, type Role, roleErrors, saveRole } from "../../common/roles/api.ts";
import { messageOf } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { useSave } from "../ui/save.ts";
import { useRoleText } from "./text.ts";

interface GroupProps {
  name: string;
  permissions: readonly PermissionInfo[];
  chosen: readonly number[];
  onChange: (chosen: number[]) => void;
}

function Group({ name, permissions, chosen, onChange }: GroupProps): ReactElement {
  const ids = permissions.map(({ id }) => id);
  const count = ids.filter((id) => chosen.includes(id)).length;
  const set = (some: number[], on: boolean): void =>
    onChange([...chosen.filter((id) => !some.includes(id)), ...(on ? some : [])]);
  return (
    <fieldset className="permission-group">
      <legend>
        <Checkbox
          label={name}
          checked={count === ids.length}
          indeterminate={count > 0 && count < ids.length}
          onChange={() => set(ids, count < ids.length)}
        />
      </legend>
      {permissions.map(({ id, PermissionName }) => (
        <Checkbox
          key={id}
          label={PermissionName}
          checked={chosen.includes(id)}
          onChange={({ target }) => set([id], target.checked)}
        />
      ))}
    </fieldset>
  );
}

export function RoleDialog({ role, onClose }: { role?: Role; onClose: () => void }): ReactElement {
  const t = useRoleText();
  const save = useSave();
  const query = useCall(listPermissions, {});
  const form = useForm({ roleName: role?.roleName ?? "", permissionIds: role?.permissions ?? [] }, ({ roleName }) => ({
    roleName: roleName.trim() === "" && messageOf(roleErrors.roleNameEmpty()),
  }));
  return (
    <FormDialog
      title={t(role ? "edit" : "add")}
      width={720}
      check={form.check}
      onSubmit={() => save(saveRole, { id: role?.id, revision: role?.revision, ...form.values })}
      onClose={onClose}
    >
      <Field required label={t("name")} error={form.errors.roleName} help={t("lookHelp")}>
        <InputGroup autoFocus maxLength={100} {...form.bind("roleName")} />
      </Field>
      <Loaded query={query}>
        {({ permissions }) =>
          [...new Set(permissions.map(({ GroupName }) => GroupName))].map((name) => (
            <Group
              key={name}
              name={name}
              permissions={permissions.filter(({ GroupName }) => GroupName === name)}
              chosen={form.values.permissionIds}
              onChange={(permissionIds) => form.set({ permissionIds })}
            />
          ))
        }
      </Loaded>
    </FormDialog>
  );
}

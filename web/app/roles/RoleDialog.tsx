import { Checkbox, InputGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { z } from "zod";
import { listPermissions, type PermissionInfo, type Role, roleErrors, saveRole } from "../../common/roles/api.ts";
import { messageOf } from "../core/api.ts";
import { useCall } from "../core/queries.ts";
import { DraftDialog } from "../ui/DraftDialog.tsx";
import { formDraftKind, type OpenDraft, useDraftForm, WithDraft } from "../ui/draft-form.tsx";
import { Field } from "../ui/Field.tsx";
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

const roleValues = z.object({
  revision: z.string().optional(),
  roleName: z.string(),
  permissionIds: z.array(z.number()),
});
type Values = z.output<typeof roleValues>;

const ROLE_DRAFTS = formDraftKind("role", 1, roleValues);

interface DialogProps {
  role?: Role;
  onClose: () => void;
}

function RoleForm({ role, onClose, draft }: DialogProps & { draft: OpenDraft<Values> }): ReactElement {
  const t = useRoleText();
  const title = t(role ? "edit" : "add");
  const query = useCall(listPermissions, {});
  const form = useDraftForm<Values>(draft, {
    fresh: { revision: role?.revision, roleName: role?.roleName ?? "", permissionIds: role?.permissions ?? [] },
    title: ({ roleName }) => `${title} ${roleName}`,
    validate: ({ roleName }) => ({ roleName: roleName.trim() === "" && messageOf(roleErrors.roleNameEmpty()) }),
  });
  const save = useSave(form.requestKey);

  return (
    <DraftDialog
      title={title}
      width={720}
      form={form}
      onSubmit={() => save(saveRole, { id: role?.id, ...form.values })}
      onClose={onClose}
    >
      <Field required label={t("name")} error={form.errors.roleName} help={t("lookHelp")}>
        <InputGroup autoFocus maxLength={100} {...form.bind("roleName")} />
      </Field>
      <Loaded query={query} staysUsable>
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
    </DraftDialog>
  );
}

export function RoleDialog(props: DialogProps): ReactElement {
  return (
    <WithDraft kind={ROLE_DRAFTS} record={String(props.role?.id ?? "new")} fallback={null}>
      {(draft) => <RoleForm {...props} draft={draft} />}
    </WithDraft>
  );
}

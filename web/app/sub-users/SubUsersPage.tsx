import { Button, Menu, MenuDivider, MenuItem, NonIdealState, Tag } from "@blueprintjs/core";
import { Plus } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import type { Channel } from "../../common/accounts/account.ts";
import { id, optional, text } from "../../common/api/fields.ts";
import { AssetScope } from "../../common/api/permissions.ts";
import { fold } from "../../common/fold.ts";
import * as api from "../../common/sub-users/api.ts";
import { AccountDialog } from "../accounts/AccountDialog.tsx";
import { useAction, useCall } from "../core/queries.ts";
import { useLanguage } from "../core/text.ts";
import { useAddressFilters } from "../ui/address.ts";
import { confirm } from "../ui/feedback.tsx";
import { Grid, type GridColumn } from "../ui/Grid.tsx";
import { PersonLink } from "../ui/HolderLinks.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { Page } from "../ui/Page.tsx";
import { RowAction } from "../ui/RowAction.tsx";
import { useRemove } from "../ui/remove.ts";
import { SearchField } from "../ui/SearchField.tsx";
import { useSave } from "../ui/save.ts";
import { useCommonText } from "../ui/text.ts";
import { AddDialog, EditDialog, PasswordDialog } from "./dialogs.tsx";
import { useSubUserText } from "./text.ts";

/** `staff` opens the dialog for a new sub-user of that person. */
const FILTERS = { keyword: optional(text(200)), staff: optional(id) };

type Change = "edit" | "password" | Channel;

const accountsOf = (user: api.SubUser): string => [user.email, user.phoneNumber].filter(Boolean).join(" / ");

function Actions({ user, onChange }: { user: api.SubUser; onChange: (change: Change) => void }): ReactElement {
  const t = useSubUserText();
  const common = useCommonText();
  const enable = useAction(api.enableSubUser);
  const remove = useRemove(api.deleteSubUser);
  const { id, revision, userName: account } = user;
  const isOpen = user.enable === 0;
  async function toggle(): Promise<void> {
    if (isOpen && !(await confirm({ message: t("closeQuestion", { account }), action: t("close") }))) return;
    enable.mutate({ id, revision, enable: isOpen ? 1 : 0 });
  }
  const more = (
    <Menu>
      <MenuItem text={t("setPassword")} onClick={() => onChange("password")} />
      <MenuItem text={t("setEmail")} onClick={() => onChange("email")} />
      <MenuItem text={t("setPhone")} onClick={() => onChange("phone")} />
      <MenuDivider />
      <MenuItem
        intent="danger"
        text={t("remove")}
        onClick={() => void remove({ id, revision }, t("removeQuestion", { account }), t("remove"))}
      />
    </Menu>
  );
  return (
    <>
      <RowAction text={common("edit")} of={account} onClick={() => onChange("edit")} />
      {(isOpen || !user.staffHasLeft) && (
        <RowAction text={t(isOpen ? "close" : "open")} of={account} onClick={toggle} />
      )}
      <MenuPopover content={more} placement="bottom-end">
        <Button
          className="row-action"
          variant="minimal"
          size="small"
          text={t("more")}
          aria-label={`${t("more")} ${account}`}
        />
      </MenuPopover>
    </>
  );
}

function ChangeDialog({
  user,
  change,
  onClose,
}: {
  user: api.SubUser;
  change: Change;
  onClose: () => void;
}): ReactElement {
  const t = useSubUserText();
  const save = useSave();
  if (change === "edit") return <EditDialog user={user} onClose={onClose} />;
  if (change === "password") return <PasswordDialog user={user} onClose={onClose} />;
  return (
    <AccountDialog
      title={t(change === "email" ? "setEmail" : "setPhone")}
      channel={change}
      onSave={(input) => save(api.setSubUserAccount, { ...input, id: user.id, revision: user.revision })}
      onClose={onClose}
    />
  );
}

export default function SubUsersPage(): ReactElement {
  const t = useSubUserText();
  const common = useCommonText();
  const language = useLanguage();
  const [{ keyword = "", staff }, filter] = useAddressFilters(FILTERS);
  const query = useCall(api.listSubUsers, {});
  const [adding, setAdding] = useState(false);
  const [dialog, setDialog] = useState<{ user: api.SubUser; change: Change }>();

  function scopeOf({ AssetAuthorizationType: scope, CustomAssetAuthorizationDepts: chosen }: api.SubUser): string {
    const name = api.SCOPE_NAMES[scope][language];
    return scope === AssetScope.custom ? `${name} · ${t("chosenCount", { total: chosen.length })}` : name;
  }
  const status = ({ enable }: api.SubUser): ReactElement => (
    <Tag minimal intent={enable ? "none" : "success"}>
      {t(enable ? "closed" : "opened")}
    </Tag>
  );
  const personOf = ({ staffHasLeft, staffName }: api.SubUser): string =>
    staffHasLeft ? t("leaver", { name: staffName }) : staffName;
  const columns: GridColumn<api.SubUser>[] = [
    { id: "name", title: t("name"), cell: (user) => user.name },
    { id: "account", title: t("account"), width: 220, cell: accountsOf },
    {
      id: "staff",
      title: t("staff"),
      width: 130,
      text: personOf,
      cell: (user) => <PersonLink id={user.staffId} text={personOf(user)} tabIndex={-1} />,
    },
    { id: "role", title: t("role"), width: 150, cell: (user) => user.roleName || t("noRole") },
    { id: "scope", title: t("scope"), width: 170, cell: scopeOf },
    { id: "status", title: t("status"), width: 90, cell: status },
    {
      id: "actions",
      title: common("actions"),
      width: 165,
      cell: (user) => <Actions user={user} onChange={(change) => setDialog({ user, change })} />,
    },
  ];
  const add = <Button intent="primary" icon={<Plus />} text={t("add")} onClick={() => setAdding(true)} />;
  const actions = (
    <>
      <SearchField label={t("search")} value={keyword} onChange={(keyword) => filter({ keyword })} />
      {add}
    </>
  );
  const empty = keyword ? (
    <NonIdealState title={t("noMatch")} />
  ) : (
    <NonIdealState title={t("none")} description={t("noneHelp")} action={add} />
  );
  function stopAdding(): void {
    setAdding(false);
    filter({ staff: undefined });
  }

  return (
    <Page title={t("title")} actions={actions}>
      <Loaded query={query}>
        {({ childUserInfos }) => (
          <Grid
            label={t("title")}
            rows={childUserInfos.filter((user) =>
              fold(`${user.name} ${accountsOf(user)} ${user.staffName}`).includes(fold(keyword)),
            )}
            columns={columns}
            rowName={(user) => user.name}
            onOpen={(user) => setDialog({ user, change: "edit" })}
            empty={empty}
          />
        )}
      </Loaded>
      {(adding || staff !== undefined) && <AddDialog staffId={staff} onClose={stopAdding} />}
      {dialog && <ChangeDialog {...dialog} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}

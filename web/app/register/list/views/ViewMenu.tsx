import { Button, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { Bookmark, CaretDown, Edit, FloppyDisk, Plus, Trash } from "@blueprintjs/icons";
import { hashKey } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { deleteView, listViews, type SavedView, saveView, type ViewContent } from "../../../../common/views/api.ts";
import { useLookup } from "../../../core/queries.ts";
import { showError } from "../../../ui/feedback.tsx";
import { MenuPopover } from "../../../ui/MenuPopover.tsx";
import { useRemove } from "../../../ui/remove.ts";
import { useSave } from "../../../ui/save.ts";
import type { ListAddress } from "../list-address.ts";
import { useViewText } from "./text.ts";
import { ViewDialog } from "./ViewDialog.tsx";

function differs(view: SavedView, now: ViewContent): boolean {
  const markOf = ({ filter, sortKey, isASC }: SavedView | ViewContent): string => hashKey([filter, sortKey, isASC]);
  const sameColumns = view.columns.length === 0 || hashKey(view.columns.toSorted()) === hashKey(now.columns.toSorted());
  return markOf(view) !== markOf(now) || !sameColumns;
}

/** Opens a saved view, and saves what the list shows as one. */
export function ViewMenu({ address, columns }: { address: ListAddress; columns: readonly string[] }): ReactElement {
  const t = useViewText();
  const save = useSave();
  const remove = useRemove(deleteView);
  const query = useLookup(listViews, {});
  const [dialog, setDialog] = useState<{ view?: SavedView; content?: ViewContent }>();
  const views = query.data?.views ?? [];
  const current = views.find(({ id }) => id === address.viewId);
  const content: ViewContent = { filter: address.filter, ...address.order, columns: [...columns] };
  const isChanged = current !== undefined && differs(current, content);

  function section(title: string, members: readonly SavedView[]): ReactNode {
    if (members.length === 0) return null;
    return (
      <>
        <MenuDivider title={title} />
        {members.map((view) => (
          <MenuItem
            key={view.id}
            text={view.name}
            htmlTitle={view.isShared && view.userName ? t("by", { name: view.userName }) : view.name}
            active={view === current}
            onClick={() => address.open(view)}
          />
        ))}
      </>
    );
  }

  function changesOf(view: SavedView): ReactElement {
    const { id, revision, name, isShared } = view;
    const saveChanges = (): Promise<unknown> =>
      save(saveView, { id, revision, name, isShared, content }).catch(showError);
    async function askToDelete(): Promise<void> {
      if (await remove({ id, revision }, t("deleteQuestion", { name }))) address.reset();
    }
    return (
      <>
        {isChanged && <MenuItem icon={<FloppyDisk />} text={t("saveChanges")} onClick={saveChanges} />}
        <MenuItem icon={<Edit />} text={t("edit")} onClick={() => setDialog({ view })} />
        <MenuItem icon={<Trash />} intent="danger" text={t("delete")} onClick={askToDelete} />
      </>
    );
  }

  const menu = (
    <Menu className="view-menu">
      <MenuItem text={t("all")} onClick={address.reset} />
      {section(
        t("own"),
        views.filter(({ isShared }) => !isShared),
      )}
      {section(
        t("shared"),
        views.filter(({ isShared }) => isShared),
      )}
      <MenuDivider />
      {!address.hasLostCodes && <MenuItem icon={<Plus />} text={t("saveNew")} onClick={() => setDialog({ content })} />}
      {current?.mayChange && changesOf(current)}
    </Menu>
  );
  const name = current && (isChanged ? t("changed", { name: current.name }) : current.name);
  function onSaved(id: number): void {
    if (dialog?.content) address.open({ ...dialog.content, id });
  }
  return (
    <>
      <MenuPopover content={menu} placement="bottom-end" onOpening={() => void query.refetch()}>
        <Button
          className="view-button"
          variant="minimal"
          intent={current ? "primary" : "none"}
          icon={<Bookmark />}
          endIcon={<CaretDown />}
          ellipsizeText
          text={name ?? t("views")}
          aria-label={name && t("current", { name })}
        />
      </MenuPopover>
      {dialog && <ViewDialog {...dialog} onSaved={onSaved} onClose={() => setDialog(undefined)} />}
    </>
  );
}

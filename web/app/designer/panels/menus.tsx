// Actions as buttons and as menu items.
import { Button, type ButtonProps, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { Fragment, type ReactElement } from "react";
import { useLanguage } from "../../core/text.ts";
import { ACTIONS, type Action, type ActionName } from "../actions.ts";
import { presentEditOf, useEditor, useEditorState } from "../state/editor.ts";
import { showKeys } from "../useShortcuts.ts";

export const STACKING = ["toFront", "forward", "backward", "toBack"] as const;
export const INSERTING = ["rowAbove", "rowBelow", "columnBefore", "columnAfter"] as const;

type ActionButtonProps = ButtonProps & { action: ActionName; named?: boolean };

/** Only its icon, unless `named`. */
export function ActionButton({ action, named, ...props }: ActionButtonProps): ReactElement {
  const editor = useEditor();
  const { name, keys, Icon, enabled, perform }: Action = ACTIONS[action];
  const words = name[useLanguage()];
  return (
    <Button
      variant={named ? "solid" : "minimal"}
      icon={Icon && <Icon />}
      text={named && words}
      aria-label={words}
      title={keys ? `${words} (${showKeys(keys)})` : words}
      disabled={!useEditorState(enabled)}
      onClick={(event) => {
        // After a click, typing should still reach the label; from the keyboard, the button keeps its place.
        if (event.detail > 0) editor.focus();
        perform(editor);
      }}
      {...props}
    />
  );
}

function ActionItem({ action }: { action: ActionName }): ReactElement {
  const editor = useEditor();
  const { name, keys, Icon, enabled, perform }: Action = ACTIONS[action];
  return (
    <MenuItem
      icon={Icon && <Icon />}
      text={name[useLanguage()]}
      label={keys && showKeys(keys)}
      disabled={!useEditorState(enabled)}
      onClick={() => perform(editor)}
    />
  );
}

export function ActionItems({ groups }: { groups: readonly (readonly ActionName[])[] }): ReactElement[] {
  return groups.map((group, index) => (
    <Fragment key={group[0]}>
      {index > 0 && <MenuDivider />}
      {group.map((action) => (
        <ActionItem key={action} action={action} />
      ))}
    </Fragment>
  ));
}

const LABEL_MENU = [["paste", "selectAll"], ["fit"]] as const;
const ELEMENT_MENU = [
  ["cut", "copy", "paste", "duplicate", "delete"],
  ["rotate", "enlarge", "shrink", "lock"],
  STACKING,
] as const;
const CELL_MENU = [
  ["merge", "split"],
  INSERTING,
  ["removeRows", "removeColumns"],
  ["evenRows", "evenColumns"],
] as const;

export function CanvasMenu(): ReactElement {
  const { ids, cells } = useEditorState(presentEditOf).selection;
  const withoutCells = ids.length > 0 ? ELEMENT_MENU : LABEL_MENU;
  return (
    <Menu>
      <ActionItems groups={cells ? CELL_MENU : withoutCells} />
    </Menu>
  );
}

// Actions as buttons and as menu items.
import { Button, type ButtonProps, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { AlignmentLeft, Layers } from "@blueprintjs/icons";
import { Fragment, type ReactElement } from "react";
import { useLanguage } from "../../core/text.ts";
import { ACTIONS, type Action, type ActionName } from "../actions.ts";
import { presentOf, useEditor, usePart } from "../state/editor.ts";
import { useText } from "../text.ts";
import { showKeys } from "../useShortcuts.ts";

export const ALIGNING = ["alignLeft", "alignCentre", "alignRight", "alignTop", "alignMiddle", "alignBottom"] as const;
export const SPACING = ["distributeAcross", "distributeDown"] as const;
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
      disabled={!usePart(enabled)}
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
      disabled={!usePart(enabled)}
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

export function CanvasMenu(): ReactElement {
  const t = useText();
  const { ids, cells } = usePart(presentOf).selection;
  if (cells || ids.length === 0) {
    const table = [
      ["merge", "split"],
      INSERTING,
      ["removeRows", "removeColumns"],
      ["evenRows", "evenColumns"],
    ] as const;
    return (
      <Menu>
        <ActionItems groups={cells ? table : [["paste", "selectAll"], ["fit"]]} />
      </Menu>
    );
  }
  const editing = [
    ["cut", "copy", "paste", "duplicate", "delete"],
    ["rotate", "enlarge", "shrink", "lock"],
  ] as const;
  return (
    <Menu>
      <ActionItems groups={editing} />
      <MenuDivider />
      <MenuItem icon={<AlignmentLeft />} text={t("align")}>
        <ActionItems groups={[ALIGNING, SPACING]} />
      </MenuItem>
      <MenuItem icon={<Layers />} text={t("order")}>
        <ActionItems groups={[STACKING]} />
      </MenuItem>
    </Menu>
  );
}

import { Button, Divider, InputGroup, Menu, MenuDivider, MenuItem, Tag } from "@blueprintjs/core";
import { ArrowLeft, Blank, CaretDown, Tick } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import { useMay } from "../../core/session.ts";
import { MenuPopover } from "../../ui/MenuPopover.tsx";
import { setLabel } from "../model/properties.ts";
import { designOf, isDirty, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { ActionButton, ActionItems } from "./menus.tsx";

const FILE_MENU = [
  ["create", "open"],
  ["save", "saveAs", "versions"],
  ["downloadWdfx", "downloadJson", "exportColour", "exportDots"],
  ["fonts"],
] as const;

const TOOLS = [
  ["undo", "redo"],
  ["duplicate", "rotate", "enlarge", "shrink", "lock", "delete"],
  [
    "alignLeft",
    "alignCentre",
    "alignRight",
    "alignTop",
    "alignMiddle",
    "alignBottom",
    "distributeAcross",
    "distributeDown",
  ],
] as const;

export function Toolbar(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const navigate = useNavigate();
  const may = useMay();
  const name = useEditorState((state) => designOf(state).labelName);
  const dirty = useEditorState(isDirty);
  const origin = useEditorState((state) => state.origin);
  const readOnly = useEditorState((state) => state.readOnly);
  const saving = useEditorState((state) => state.saving);
  const mayDesign = may([Permission.designLabels]);
  const status = readOnly
    ? t("readOnly")
    : dirty
      ? t("unsaved")
      : origin && t("version", { version: origin.templateVersion });

  const menu = (
    <Menu>
      <ActionItems groups={FILE_MENU} />
      <MenuDivider />
      <MenuItem
        icon={readOnly ? <Tick /> : <Blank />}
        text={t("readOnly")}
        disabled={!mayDesign}
        onClick={() => editor.set({ readOnly: !readOnly })}
      />
    </Menu>
  );
  return (
    <div className="designer-toolbar">
      <h1 className="designer-unseen">{t("title")}</h1>
      <Button
        variant="minimal"
        icon={<ArrowLeft />}
        aria-label={t("backToTemplates")}
        title={t("backToTemplates")}
        onClick={() => void navigate(mayDesign ? "/template/private" : "/template")}
      />
      <MenuPopover content={menu} placement="bottom-start" arrow={false} animation="minimal">
        <Button variant="minimal" text={t("file")} endIcon={<CaretDown />} />
      </MenuPopover>
      <InputGroup
        className="designer-name"
        aria-label={t("labelName")}
        maxLength={100}
        readOnly={readOnly}
        value={name}
        onValueChange={(labelName) => editor.apply((edit) => setLabel(edit, { labelName }), "labelName")}
      />
      <span className="designer-status" role="status">
        {status && (
          <Tag minimal intent={dirty && !readOnly ? "warning" : "none"}>
            {status}
          </Tag>
        )}
      </span>
      <div className="designer-tools grow">
        {!readOnly &&
          TOOLS.map((group, index) => [
            index > 0 && <Divider key={`before ${group[0]}`} />,
            ...group.map((action) => <ActionButton key={action} action={action} />),
          ])}
      </div>
      <ActionButton action="shortcuts" />
      {editor.state.mayPrint && <ActionButton action="print" named />}
      {!readOnly && <ActionButton action="save" named intent="primary" loading={saving} />}
    </div>
  );
}

// What can be added to the label, and what is on it.
import { Button, Tab, Tabs } from "@blueprintjs/core";
import { Numerical } from "@blueprintjs/icons";
import type { ComponentType, ReactElement } from "react";
import { matchColumn } from "../../../common/printing/bindings.ts";
import { useLanguage } from "../../core/text.ts";
import { addPicture } from "../files/pictures.ts";
import { add, fieldForCode, NEW_SERIAL, type NewKind } from "../model/create.ts";
import type { CommandContext, Edit } from "../model/document.ts";
import { setCellKind, setProperties } from "../model/properties.ts";
import { dataOf, rowOf } from "../state/data.ts";
import { useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { KINDS } from "./kinds.ts";
import { Layers } from "./Layers.tsx";

const NEW_KINDS = Object.keys(KINDS).filter((kind) => kind !== "unknown") as NewKind[];

function Palette(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const language = useLanguage();
  const tile = (name: string, Icon: ComponentType, onClick: () => unknown): ReactElement => (
    <Button
      key={name}
      variant="minimal"
      icon={<Icon />}
      text={name}
      aria-label={t("addKind", { kind: name })}
      onClick={onClick}
    />
  );
  const addKind = (kind: NewKind, properties = {}): void => {
    const showsAssets = dataOf(editor.state).source === "assets";
    editor.apply((edit, around) => {
      const added = add(edit, kind, around, properties);
      // With its sample content, a code would be the same on every asset's label.
      const field = showsAssets && fieldForCode(kind, around);
      return field ? setProperties(added, { contentType: "column", dataColumnName: field }, around) : added;
    });
    editor.focus();
  };
  return (
    <div className="designer-palette">
      {NEW_KINDS.map((kind) =>
        tile(KINDS[kind].name[language], KINDS[kind].Icon, () =>
          kind === "image" || kind === "logo" ? addPicture(editor, kind) : addKind(kind),
        ),
      )}
      {tile(t("serial"), Numerical, () => addKind("text", NEW_SERIAL))}
    </div>
  );
}

/** A link is best as a QR code, and a picture as a picture. */
function kindFor(column: string): "qrcode" | "image" | "text" {
  const { source } = matchColumn(column);
  if (source === "field:link") return "qrcode";
  return source === "field:picture" ? "image" : "text";
}

function placeField(edit: Edit, around: CommandContext, column: string, isAssetField: boolean): Edit {
  const kind = isAssetField ? kindFor(column) : "text";
  const binding = { contentType: "column", dataColumnName: column } as const;
  if (edit.selection.cells)
    return setProperties(kind === "text" ? edit : setCellKind(edit, kind, around), binding, around);
  // Values are longer than the few words of a new text, so it starts smaller and wider.
  const { fontHeight, height } = around.defaults.elements.text;
  const size = kind === "text" ? { fontHeight, height, width: edit.design.labelWidth / 2 } : {};
  return setProperties(add(edit, kind, around, size), binding, around);
}

function Fields(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const columns = useEditorState((state) => dataOf(state).columns);
  const isSheet = useEditorState((state) => dataOf(state).columns === state.sheet.columns);
  const row = useEditorState(rowOf);
  const place = (column: string): void => {
    editor.apply((edit, around) => placeField(edit, around, column, !isSheet));
    editor.focus();
  };
  return (
    <>
      <p className="muted designer-hint">{t("fieldsHelp")}</p>
      <ul className="designer-list">
        {columns.map((column) => (
          <li key={column}>
            <button type="button" aria-label={t("addKind", { kind: column })} onClick={() => place(column)}>
              <span className="designer-cut">{column}</span>
              <span className="muted designer-cut grow number">{row?.[column]?.slice(0, 60)}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Sidebar(): ReactElement {
  const t = useText();
  return (
    <section className="designer-sidebar" aria-label={t("tools")}>
      <Palette />
      <Tabs renderActiveTabPanelOnly animate={false}>
        <Tab id="layers" title={t("layers")} panel={<Layers />} />
        <Tab id="fields" title={t("fields")} panel={<Fields />} />
      </Tabs>
    </section>
  );
}

import { EyeOff, EyeOpen, Lock, Unlock } from "@blueprintjs/icons";
import { type DragEvent, type MouseEvent, memo, type ReactElement } from "react";
import { useLanguage } from "../../core/text.ts";
import { stackAt } from "../model/arrange.ts";
import { type CommandContext, type Edit, type Item, isLocked, paintOrder, select } from "../model/document.ts";
import { setLocked, setProperties } from "../model/properties.ts";
import { presentEditOf, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { KINDS, nameOf } from "./kinds.ts";
import { ActionButton, STACKING } from "./menus.tsx";

const DRAG_TYPE = "application/x-tagstock-layer";

interface LayerProps {
  item: Item;
  selected: boolean;
  locked: boolean;
}

const Layer = memo(function Layer({ item, selected, locked }: LayerProps): ReactElement {
  const t = useText();
  const editor = useEditor();
  const language = useLanguage();
  const name = nameOf(item, language);
  const { Icon, name: kind } = KINDS[item.kind];

  /** Changes this element and leaves the selection as it is. */
  const change = (how: (edit: Edit, around: CommandContext) => Edit): void =>
    editor.apply((edit, around) => ({ ...how(select(edit, [item.id]), around), selection: edit.selection }));

  function onClick({ shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const others = shiftKey || ctrlKey || metaKey ? editor.edit.selection.ids : [];
    editor.apply((edit) =>
      select(edit, others.includes(item.id) ? others.filter((id) => id !== item.id) : [...others, item.id]),
    );
    editor.focus();
  }

  function onDragStart(event: DragEvent): void {
    event.dataTransfer.setData(DRAG_TYPE, "layer");
    if (!selected) editor.apply((edit) => select(edit, [item.id]));
  }

  function onDrop(event: DragEvent<HTMLElement>): void {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const isAbove = event.clientY < top + height / 2;
    event.currentTarget.dataset.drop = event.type === "dragover" ? (isAbove ? "above" : "below") : "";
    if (event.type !== "drop" || selected) return;
    editor.apply((edit) => {
      const others = paintOrder(edit.design).filter(({ id }) => !edit.selection.ids.includes(id));
      return stackAt(edit, others.findIndex(({ id }) => id === item.id) + Number(isAbove));
    });
  }

  return (
    <li
      draggable
      className={selected ? "designer-current" : ""}
      onDragStart={onDragStart}
      onDragOver={onDrop}
      onDragLeave={onDrop}
      onDrop={onDrop}
    >
      <button type="button" aria-pressed={selected} title={kind[language]} onClick={onClick}>
        <Icon />
        <span className="designer-cut">{name}</span>
      </button>
      <button
        type="button"
        className={`designer-toggle ${item.printing ? "" : "designer-shown"}`}
        aria-label={t("printNamed", { name })}
        title={t("printNamed", { name })}
        aria-pressed={item.printing}
        onClick={() => change((edit, around) => setProperties(edit, { printing: !item.printing }, around))}
      >
        {item.printing ? <EyeOpen size={14} /> : <EyeOff size={14} />}
      </button>
      <button
        type="button"
        className={`designer-toggle ${locked ? "designer-shown" : ""}`}
        aria-label={t("lockNamed", { name })}
        title={t("lockNamed", { name })}
        aria-pressed={locked}
        onClick={() => change((edit) => setLocked(edit, !locked))}
      >
        {locked ? <Lock size={14} /> : <Unlock size={14} />}
      </button>
    </li>
  );
});

/** The front one first. */
export function Layers(): ReactElement {
  const t = useText();
  const { design, selection } = useEditorState(presentEditOf);
  if (design.elements.length === 0) return <p className="muted designer-hint">{t("noLayers")}</p>;
  return (
    <>
      <ul className="designer-list" aria-label={t("layers")}>
        {paintOrder(design)
          .reverse()
          .map((item) => (
            <Layer
              key={item.id}
              item={item}
              selected={selection.ids.includes(item.id)}
              locked={isLocked(design, item)}
            />
          ))}
      </ul>
      <div className="designer-stacking">
        {STACKING.map((action) => (
          <ActionButton key={action} action={action} size="small" />
        ))}
      </div>
    </>
  );
}

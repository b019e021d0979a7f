import { ButtonGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { LabelElement, Region } from "../../../common/labels/types.ts";
import { CELL_KINDS, type CellKind } from "../model/create.ts";
import type { TableItem } from "../model/document.ts";
import { setCellKind } from "../model/properties.ts";
import { countTracks, sizeTracks, type Track } from "../model/table.ts";
import { KINDS } from "../panels/kinds.ts";
import { ActionButton, INSERTING } from "../panels/menus.tsx";
import { measuresOf, useEditor, useEditorState } from "../state/editor.ts";
import { Amount, Choice, Help, Length, Section, useSet } from "./controls.tsx";

const TRACK_ACTIONS = [...INSERTING, "removeRows", "removeColumns", "evenRows", "evenColumns"] as const;

/** `cell` is the first of the selected cells, when `block` selects any. */
export function TableSection({
  table,
  block,
  cell,
}: {
  table: TableItem;
  block?: Region;
  cell: LabelElement;
}): ReactElement {
  const editor = useEditor();
  const set = useSet();
  const layout = useEditorState((state) => measuresOf(state).get(table.id)?.layout);
  const resize = (track: Track) => (size: number) =>
    editor.apply((edit, around) => sizeTracks(edit, around, track, size));
  const count = (track: Track) => (wanted: number) =>
    editor.apply((edit, around) => countTracks(edit, around, track, wanted));
  return (
    <Section title="table">
      <ButtonGroup fill className="designer-wide">
        {TRACK_ACTIONS.map((action) => (
          <ActionButton key={action} action={action} variant="solid" />
        ))}
      </ButtonGroup>
      {block ? (
        <>
          <ActionButton action="merge" named size="small" />
          <ActionButton action="split" named size="small" />
          <Length label="rowHeight" value={layout?.rowHeights[block.row] ?? 0} onChange={resize("row")} />
          <Length label="colWidth" value={layout?.colWidths[block.col] ?? 0} onChange={resize("col")} />
          <Choice
            label="cellKind"
            wide
            value={(cell.kind === "logo" ? "image" : cell.kind) as CellKind}
            options={CELL_KINDS.map((kind) => ({ value: kind, name: KINDS[kind].name }))}
            onChange={(kind) => editor.apply((edit, around) => setCellKind(edit, kind, around))}
          />
        </>
      ) : (
        <>
          <Amount label="rows" step={1} value={table.rows} onChange={count("row")} />
          <Amount label="columns" step={1} value={table.cols} onChange={count("col")} />
          <Length
            label="ruleWidth"
            min={0}
            step={0.25}
            value={table.lineWidth}
            onChange={(lineWidth) => set({ lineWidth })}
          />
          <Help about="tableHelp" />
        </>
      )}
    </Section>
  );
}

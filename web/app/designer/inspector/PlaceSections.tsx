// What every element has.
import type { ReactElement } from "react";
import type { LabelElement } from "../../../common/labels/types.ts";
import { rotate, setBox } from "../model/arrange.ts";
import { type Item, isLocked } from "../model/document.ts";
import { boxOf } from "../model/geometry.ts";
import { hasContent, isPicture, setLocked } from "../model/properties.ts";
import { designOf, measuresOf, useEditor, useEditorState } from "../state/editor.ts";
import { Choice, IconChoice, Length, Section, Toggle, useSet, Words } from "./controls.tsx";
import { ACROSS, COLOURS, DOWN, MIRRORS, ROTATIONS } from "./options.ts";

const CELL_PADDING = [0.5, 1];

export function PlaceSection({ item }: { item: Item }): ReactElement {
  const editor = useEditor();
  const box = boxOf(item, useEditorState(measuresOf));
  const locked = useEditorState((state) => isLocked(designOf(state), item));
  return (
    <Section title="place">
      {(["x", "y", "width", "height"] as const).map((side) => (
        <Length
          key={side}
          label={side}
          disabled={locked}
          value={box[side]}
          onChange={(length) => editor.apply((edit, { measures }) => setBox(edit, measures, { [side]: length }))}
        />
      ))}
      <Choice
        label="rotation"
        disabled={locked}
        value={item.orientation}
        options={ROTATIONS}
        onChange={(angle) => editor.apply((edit, { measures }) => rotate(edit, measures, angle))}
      />
      <div className="designer-switches">
        <Toggle label="locked" value={locked} onChange={(lock) => editor.apply((edit) => setLocked(edit, lock))} />
      </div>
    </Section>
  );
}

export function MoreSection({
  element,
  isCell,
  alone,
}: {
  element: LabelElement;
  isCell: boolean;
  alone: boolean;
}): ReactElement {
  const set = useSet();
  const isMirrored = useEditorState((state) => designOf(state).mirrorMode !== "none");
  const padded = "padding" in element ? element : undefined;
  const [down = 0, across = down] = padded?.padding.length === 0 && isCell ? CELL_PADDING : (padded?.padding ?? []);
  const isFigure = padded && padded.kind !== "text" && padded.kind !== "date";
  const named = alone && hasContent(element) && !isPicture(element) ? element : undefined;
  return (
    <Section title="more">
      <Toggle label="printing" value={element.printing} onChange={(printing) => set({ printing })} />
      <Toggle label="inverted" value={element.antiColor} onChange={(antiColor) => set({ antiColor })} />
      <Choice
        label="colour"
        value={element.drawColorHex.toLowerCase()}
        options={COLOURS}
        onChange={(drawColorHex) => set({ drawColorHex })}
      />
      {isCell ? (
        <Choice
          label="rotation"
          value={element.orientation}
          options={ROTATIONS}
          onChange={(orientation) => set({ orientation })}
        />
      ) : (
        <Choice
          label="mirror"
          value={isMirrored ? element.mirrorMode : "none"}
          options={MIRRORS}
          onChange={(mirrorMode) => set({ mirrorMode })}
        />
      )}
      {padded && (
        <>
          <Length
            label="paddingAcross"
            step={0.25}
            max={100}
            value={across}
            onChange={(side) => set({ padding: [down, side] })}
          />
          <Length
            label="paddingDown"
            step={0.25}
            max={100}
            value={down}
            onChange={(side) => set({ padding: [side, across] })}
          />
        </>
      )}
      {isFigure && (
        <>
          <IconChoice
            label="across"
            value={padded.horAlignment}
            options={ACROSS.slice(0, 3)}
            onChange={(horAlignment) => set({ horAlignment })}
          />
          <IconChoice
            label="down"
            value={padded.verAlignment}
            options={DOWN.slice(0, 3)}
            onChange={(verAlignment) => set({ verAlignment })}
          />
        </>
      )}
      {named?.contentType === "column" && (
        <Words label="sample" value={named.content} onChange={(content) => set({ content }, true)} />
      )}
      {named && <Words label="contentId" value={named.contentId} onChange={(contentId) => set({ contentId }, true)} />}
    </Section>
  );
}

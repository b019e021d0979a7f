// The small panels: pictures, shapes, lines and dates.
import type { ReactElement } from "react";
import type { ElementOf } from "../../../common/labels/types.ts";
import { setBox } from "../model/arrange.ts";
import { useEditor } from "../state/editor.ts";
import { Amount, Choice, Control, Length, Section, Toggle, useSet } from "./controls.tsx";
import { COLOR_MODES, DATE_FORMATS, LINE_TYPES, SHAPES, TIME_FORMATS } from "./options.ts";

export function PictureSection({ picture }: { picture: ElementOf<"image" | "logo"> }): ReactElement {
  const set = useSet();
  return (
    <Section title="picture">
      <Choice
        label="colorMode"
        value={picture.colorMode}
        options={COLOR_MODES}
        onChange={(colorMode) => set({ colorMode })}
      />
      <Control label="threshold">
        {(id) => (
          <input
            id={id}
            type="range"
            min={0}
            max={255}
            title={String(picture.threshold)}
            value={picture.threshold}
            onChange={(event) => set({ threshold: event.target.valueAsNumber }, true)}
          />
        )}
      </Control>
      <Toggle label="stretch" wide value={picture.tile} onChange={(tile) => set({ tile })} />
      {/^\.?svg/i.test(picture.content) && (
        <Toggle label="svgMode" wide value={picture.svgMode} onChange={(svgMode) => set({ svgMode })} />
      )}
    </Section>
  );
}

export function ShapeSection({ shape }: { shape: ElementOf<"rectangle"> }): ReactElement {
  const set = useSet();
  return (
    <Section title="shape">
      <Choice label="symbology" value={shape.shape} options={SHAPES} onChange={(chosen) => set({ shape: chosen })} />
      <Length label="lineWidth" step={0.125} value={shape.lineWidth} onChange={(lineWidth) => set({ lineWidth })} />
      {shape.shape === "rounded" && (
        <Length
          label="corner"
          min={0}
          max={600}
          value={shape.cornerWidth}
          onChange={(cornerWidth) => set({ cornerWidth })}
        />
      )}
      <Toggle label="filled" wide value={shape.filled} onChange={(filled) => set({ filled })} />
    </Section>
  );
}

export function LineSection({ line }: { line: ElementOf<"line"> }): ReactElement {
  const editor = useEditor();
  const set = useSet();
  // A line fills its box, so its thickness is the shorter side.
  const side = line.width >= line.height ? "height" : "width";
  return (
    <Section title="line">
      <Choice label="lineType" value={line.lineType} options={LINE_TYPES} onChange={(lineType) => set({ lineType })} />
      <Length
        label="lineWidth"
        step={0.125}
        value={line[side] || line.lineWidth}
        onChange={(size) => editor.apply((edit, { measures }) => setBox(edit, measures, { [side]: size }))}
      />
      {line.lineType === "dashed" && (
        <Length
          label="dash"
          min={0.1}
          max={100}
          step={0.25}
          value={line.dashGap}
          onChange={(dashGap) => set({ dashGap })}
        />
      )}
    </Section>
  );
}

const OFFSETS = [
  ["days", "dateOffset"],
  ["hours", "hourOffset"],
  ["minutes", "minuteOffset"],
  ["seconds", "secondOffset"],
] as const;

export function DateSection({ date }: { date: ElementOf<"date"> }): ReactElement {
  const set = useSet();
  return (
    <Section title="dateAndTime">
      <Choice
        label="dateFormat"
        wide
        value={date.dateFormat}
        options={DATE_FORMATS}
        onChange={(dateFormat) => set({ dateFormat })}
      />
      <Choice
        label="timeFormat"
        wide
        value={date.timeFormat}
        options={TIME_FORMATS}
        onChange={(timeFormat) => set({ timeFormat })}
      />
      {OFFSETS.map(([label, property]) => (
        <Amount
          key={label}
          label={label}
          step={1}
          min={-99_999}
          max={99_999}
          value={date[property]}
          onChange={(offset) => set({ [property]: offset })}
        />
      ))}
    </Section>
  );
}

import { Button, ButtonGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { showWarning } from "../../ui/feedback.tsx";
import { withPicture } from "../files/pictures.ts";
import type { Design } from "../model/document.ts";
import { marginsOf } from "../model/geometry.ts";
import type { LabelPatch } from "../model/properties.ts";
import { conformLabel, LIMITS } from "../model/rules.ts";
import { useEditor } from "../state/editor.ts";
import { Amount, Choice, Control, Help, Length, Section, Toggle, useSetLabel, Words } from "./controls.tsx";
import {
  COLOURS,
  COMMON_SIZES,
  DARKNESSES,
  GAP_TYPES,
  MIRRORS,
  RESOLUTIONS,
  ROTATIONS,
  SPEEDS,
  TAILS,
} from "./options.ts";
import { type PropertyName, usePropertyText } from "./text.ts";

interface Props {
  design: Design;
}
type Switchable = { [Name in keyof Design]-?: Design[Name] extends boolean ? Name : never }[keyof Design];
type Size = Pick<Design, "labelWidth" | "labelHeight">;

const MARGINS = ["marginTop", "marginRight", "marginBottom", "marginLeft"] as const;
const FIRST_TAIL = 30;

function Setting({ design, name, label }: Props & { name: Switchable; label: PropertyName }): ReactElement {
  const set = useSetLabel();
  return <Toggle label={label} wide value={design[name]} onChange={(on) => set({ [name]: on })} />;
}

export function SizeControls({
  size,
  onChange,
}: {
  size: Design;
  onChange: (size: Partial<Size>) => void;
}): ReactElement {
  const t = usePropertyText();
  const preset = COMMON_SIZES.findIndex(
    ({ width, height }) => width === size.labelWidth && height === size.labelHeight,
  );
  const presets = COMMON_SIZES.map(({ width, height }, index) => ({ value: index, name: `${width} × ${height} mm` }));
  function choose(index: number): void {
    const chosen = COMMON_SIZES[index];
    if (chosen) onChange({ labelWidth: chosen.width, labelHeight: chosen.height });
  }
  function setSide(side: keyof Size, length: number): void {
    const allowed = conformLabel({ ...size, [side]: length })[side];
    const limits = { across: LIMITS.labelWidth, along: LIMITS.labelLength };
    if (allowed < length) showWarning(t("sizeLimited", { length, allowed, ...limits }));
    onChange({ [side]: length });
  }
  return (
    <>
      <Choice
        label="preset"
        wide
        value={preset}
        options={preset < 0 ? [{ value: -1, name: t("customSize") }, ...presets] : presets}
        onChange={choose}
      />
      <Length
        label="width"
        step={1}
        min={1}
        value={size.labelWidth}
        onChange={(width) => setSide("labelWidth", width)}
      />
      <Length
        label="height"
        step={1}
        min={1}
        value={size.labelHeight}
        onChange={(height) => setSide("labelHeight", height)}
      />
    </>
  );
}

function Stock({ design }: Props): ReactElement {
  const set = useSetLabel();
  return (
    <Section title="stock">
      <SizeControls size={design} onChange={set} />
      <Choice label="gapType" value={design.gapType} options={GAP_TYPES} onChange={(gapType) => set({ gapType })} />
      <Length
        label="gapLength"
        max={100}
        disabled={design.gapType === "continuous"}
        value={design.gapLength}
        onChange={(gapLength) => set({ gapLength })}
      />
      {(design.gapType === "continuous" || design.autoHeight) && (
        <Setting design={design} name="autoHeight" label="growWithContent" />
      )}
    </Section>
  );
}

function Printer({ design }: Props): ReactElement {
  const t = usePropertyText();
  const editor = useEditor();
  const set = useSetLabel();
  function turn(patch: LabelPatch): void {
    set(patch);
    if (editor.edit.design === design) showWarning(t("turnRefused", { limit: LIMITS.labelWidth }));
  }
  return (
    <Section title="printer">
      <Choice
        label="darkness"
        value={design.printDarkness ?? null}
        options={DARKNESSES}
        onChange={(printDarkness) => set({ printDarkness })}
      />
      <Choice
        label="speed"
        value={design.printSpeed ?? null}
        options={SPEEDS}
        onChange={(printSpeed) => set({ printSpeed })}
      />
      <Length
        label="offsetAcross"
        min={-100}
        max={100}
        value={design.printHorOffset}
        onChange={(printHorOffset) => set({ printHorOffset })}
      />
      <Length
        label="offsetDown"
        min={-100}
        max={100}
        value={design.printVerOffset}
        onChange={(printVerOffset) => set({ printVerOffset })}
      />
      <Choice
        label="orientation"
        value={design.printOrientation}
        options={ROTATIONS}
        onChange={(printOrientation) => turn({ printOrientation })}
      />
      <Amount
        label="scale"
        unit="%"
        step={5}
        min={10}
        max={1000}
        value={design.printScale * 100}
        onChange={(percent) => set({ printScale: percent / 100 })}
      />
      <Setting design={design} name="horFlip" label="flip" />
      <Toggle
        label="autoRotation"
        wide
        value={design.autoRotation}
        onChange={(autoRotation) => turn({ autoRotation })}
      />
      <Help about="printerHelp" />
    </Section>
  );
}

function Flag({ design }: Props): ReactElement {
  const set = useSetLabel();
  return (
    <Section title="flagAndMirror" closed>
      <Toggle
        label="flag"
        wide
        value={design.isFlagLabel}
        onChange={(isFlagLabel) => set({ isFlagLabel, tailLength: design.tailLength || FIRST_TAIL })}
      />
      {design.isFlagLabel && (
        <>
          <Choice
            label="tailDirection"
            value={design.tailDirection}
            options={TAILS}
            onChange={(tailDirection) => set({ tailDirection })}
          />
          <Length
            label="tailLength"
            step={1}
            value={design.tailLength}
            onChange={(tailLength) => set({ tailLength })}
          />
        </>
      )}
      <Choice
        label="mirror"
        wide
        value={design.mirrorMode}
        options={MIRRORS}
        onChange={(mirrorMode) => set({ mirrorMode })}
      />
      <Help about="mirrorHelp" />
      {design.mirrorMode !== "none" && <Setting design={design} name="mirrorPrint" label="mirrorPrint" />}
    </Section>
  );
}

function PictureSetting({ design, name }: Props & { name: "background" | "border" }): ReactElement {
  const t = usePropertyText();
  const set = useSetLabel();
  return (
    <Control label={name} wide>
      {(id) => (
        <ButtonGroup fill>
          <Button
            id={id}
            text={t("choosePicture")}
            onClick={() => void withPicture(({ content }) => set({ [name]: content }))}
          />
          {design[name] && <Button text={t("remove")} onClick={() => set({ [name]: "" })} />}
        </ButtonGroup>
      )}
    </Control>
  );
}

function Look({ design }: Props): ReactElement {
  const set = useSetLabel();
  // The browser's picker takes six digits only.
  const colour = design.backgroundColor.replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
  return (
    <Section title="look" closed>
      <Control label="stockColour">
        {(id) => (
          <input
            id={id}
            type="color"
            value={/^#[\da-f]{6}$/i.test(colour) ? colour : "#ffffff"}
            onChange={(event) => set({ backgroundColor: event.target.value }, true)}
          />
        )}
      </Control>
      <Choice
        label="inkColour"
        value={design.drawColorHex.toLowerCase()}
        options={COLOURS}
        onChange={(drawColorHex) => set({ drawColorHex })}
      />
      <Setting design={design} name="antiColor" label="inverted" />
      <PictureSetting design={design} name="background" />
      {design.background && <Setting design={design} name="shareImageWithBg" label="exportBackground" />}
      <PictureSetting design={design} name="border" />
      {design.border && (
        <Amount
          label="borderScale"
          unit="%"
          step={10}
          min={10}
          max={150}
          value={design.borderScale * 100}
          onChange={(percent) => set({ borderScale: percent / 100 })}
        />
      )}
    </Section>
  );
}

export function LabelSections({ design }: Props): ReactElement {
  const editor = useEditor();
  const set = useSetLabel();
  const margins = marginsOf(design);
  function setResolution(sourceDpi: number): void {
    set({ sourceDpi });
    editor.set({ dpi: sourceDpi });
  }
  return (
    <>
      <Stock design={design} />
      <Printer design={design} />
      <Flag design={design} />
      <Look design={design} />
      <Section title="margins" closed>
        {MARGINS.map((label, side) => (
          <Length
            key={label}
            label={label}
            max={600}
            value={margins[side] ?? 0}
            onChange={(margin) => set({ margin: margins.with(side, margin) })}
          />
        ))}
        <Setting design={design} name="autoCenter" label="autoCenter" />
      </Section>
      <Section title="more" closed>
        <Setting design={design} name="highLightExternalData" label="highlight" />
        <Setting design={design} name="lockMovement" label="lockAll" />
        <Choice
          label="designedFor"
          value={design.sourceDpi}
          options={RESOLUTIONS.map((dpi) => ({ value: dpi, name: `${dpi} dpi` }))}
          onChange={setResolution}
        />
        <Words
          label="otherName"
          value={design.internationalName}
          onChange={(internationalName) => set({ internationalName }, true)}
        />
      </Section>
    </>
  );
}

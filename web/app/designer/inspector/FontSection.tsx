import { ButtonGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { FONT_FAMILIES, FontStyle, type LineSpace } from "../../../common/labels/index.ts";
import { MM_PER_POINT } from "../model/geometry.ts";
import type { FontElement } from "../model/properties.ts";
import { ActionButton } from "../panels/menus.tsx";
import { useEditor, useEditorState } from "../state/editor.ts";
import { Amount, Choice, IconChoice, Length, type Options, Section, Toggle, useSet } from "./controls.tsx";
import { ACROSS, DOWN, WRAPS } from "./options.ts";
import { usePropertyText } from "./text.ts";

const STYLES = ["bold", "italic", "underline", "strikeThrough"] as const;
/** The value of the choice that opens the fonts dialog. No font can have this name. */
const UPLOAD = "\n";
const OWN_GAP = 0;

const LINE_SPACES: Options<number> = [
  ...[1, 1.2, 1.5, 2].map((lines) => ({ value: lines, name: { zh: `${lines} 倍`, en: `${lines} ×` } })),
  { value: OWN_GAP, name: { zh: "自定义", en: "Custom" } },
];

function Spacing({ value, onChange }: { value: LineSpace; onChange: (value: LineSpace) => void }): ReactElement {
  return (
    <>
      <Choice
        label="lineSpace"
        value={value.unit === "mm" ? OWN_GAP : value.value}
        options={LINE_SPACES}
        onChange={(lines) => onChange(lines === OWN_GAP ? { unit: "mm", value: 0.5 } : { unit: "lines", value: lines })}
      />
      {value.unit === "mm" && (
        <Length
          label="lineGap"
          min={0}
          max={100}
          step={0.25}
          value={value.value}
          onChange={(gap) => onChange({ unit: "mm", value: gap })}
        />
      )}
    </>
  );
}

export function FontSection({ element, isCell }: { element: FontElement; isCell: boolean }): ReactElement {
  const t = usePropertyText();
  const editor = useEditor();
  const set = useSet();
  const own = useEditorState((state) => state.host?.fonts) ?? [];
  const families: Options<string> = [
    ...FONT_FAMILIES.map((font) => ({ value: font.fontName, name: font })),
    ...[...new Set(own.map(({ family }) => family))].map((family) => ({ value: family, name: family })),
    { value: UPLOAD, name: t("manageFonts") },
  ];
  const flows = element.kind === "text" || element.kind === "date" ? element : undefined;
  return (
    <Section title="font">
      <Choice
        label="typeface"
        value={element.fontName || FONT_FAMILIES[0].fontName}
        options={families}
        onChange={(fontName) => (fontName === UPLOAD ? editor.set({ dialog: { kind: "fonts" } }) : set({ fontName }))}
      />
      <Amount
        label="fontSize"
        unit="pt"
        value={element.fontHeight / MM_PER_POINT}
        onChange={(points) => set({ fontHeight: points * MM_PER_POINT })}
      />
      <ButtonGroup fill size="small" className="designer-wide">
        {STYLES.map((style) => {
          const on = (element.fontStyle & FontStyle[style]) > 0;
          return <ActionButton key={style} action={style} variant="solid" active={on} aria-pressed={on} />;
        })}
      </ButtonGroup>
      {flows && (
        <>
          <IconChoice
            label="across"
            value={flows.horAlignment}
            options={ACROSS}
            onChange={(horAlignment) => set({ horAlignment })}
          />
          <IconChoice
            label="down"
            value={flows.verAlignment}
            options={DOWN}
            onChange={(verAlignment) => set({ verAlignment })}
          />
          <Choice
            label="wrap"
            value={flows.autoReturn}
            options={WRAPS}
            onChange={(autoReturn) => set({ autoReturn })}
          />
          <Spacing value={flows.lineSpace} onChange={(lineSpace) => set({ lineSpace })} />
        </>
      )}
      <Length
        label="charSpace"
        min={0}
        max={100}
        step={0.1}
        value={element.charSpace}
        onChange={(charSpace) => set({ charSpace })}
      />
      {element.kind === "arcText" && (
        <Length
          label="circleWidth"
          min={0}
          step={0.25}
          value={element.lineWidth}
          onChange={(lineWidth) => set({ lineWidth })}
        />
      )}
      {flows && (
        <div className="designer-switches">
          {!isCell && (
            <Toggle label="autoHeight" value={flows.autoHeight} onChange={(autoHeight) => set({ autoHeight })} />
          )}
          <Toggle label="vertical" value={flows.verDisplay} onChange={(verDisplay) => set({ verDisplay })} />
        </div>
      )}
    </Section>
  );
}

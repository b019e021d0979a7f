import type { ReactElement } from "react";
import { BarcodeFlags, type ElementOf } from "../../../common/labels/types.ts";
import { showMm } from "../gestures/gesture.ts";
import { onlyItem } from "../model/document.ts";
import { measuresOf, presentEditOf, useEditorState } from "../state/editor.ts";
import { Choice, Section, Toggle, useSet } from "./controls.tsx";
import {
  ACROSS,
  AUTOMATIC,
  CODE_TEXTS,
  CORRECTIONS,
  MATRIX_SHAPES,
  MATRIX_TYPES,
  numbers,
  PACKINGS,
  QUIET_ZONES,
  SYMBOLOGIES,
} from "./options.ts";
import { usePropertyText } from "./text.ts";

/** A code grows in whole dots, which explains why it does not always fill its box. */
function ModuleSize(): ReactElement | null {
  const t = usePropertyText();
  const count = useEditorState(
    (state) => measuresOf(state).get(onlyItem(presentEditOf(state))?.id ?? -1)?.layout.moduleDots,
  );
  const dotsPerMm = useEditorState((state) => state.scene?.drawing.summary.dotsPerMm);
  if (!count || !dotsPerMm) return null;
  return (
    <p className="designer-wide muted designer-help">{t("moduleDots", { count, mm: showMm(count / dotsPerMm) })}</p>
  );
}

export function BarcodeSection({ code }: { code: ElementOf<"barcode"> }): ReactElement {
  const set = useSet();
  const { flags, symbology } = code;
  const { textMask, hideStartStop } = BarcodeFlags;
  return (
    <Section title="code">
      <Choice
        label="symbology"
        wide
        value={symbology}
        options={SYMBOLOGIES}
        onChange={(chosen) => set({ symbology: chosen })}
      />
      <Choice
        label="codeText"
        value={flags & textMask}
        options={CODE_TEXTS}
        onChange={(place) => set({ flags: (flags & ~textMask) | place })}
      />
      <Choice
        label="codeTextAlignment"
        value={code.textAlignment}
        options={ACROSS}
        onChange={(textAlignment) => set({ textAlignment })}
      />
      {["code39", "code39Extended", "codabar"].includes(symbology) && (
        <Toggle
          label="startStop"
          wide
          value={!(flags & hideStartStop)}
          onChange={() => set({ flags: flags ^ hideStartStop })}
        />
      )}
      <ModuleSize />
    </Section>
  );
}

export function MatrixSection({ code }: { code: ElementOf<"qrcode"> }): ReactElement {
  const set = useSet();
  const { symbology } = code;
  return (
    <Section title="code">
      <Choice
        label="symbology"
        value={symbology}
        options={MATRIX_TYPES}
        onChange={(chosen) => set({ symbology: chosen })}
      />
      <Choice
        label="quietZone"
        value={code.zoneSize}
        options={QUIET_ZONES}
        onChange={(zoneSize) => set({ zoneSize })}
      />
      {symbology === "qr" && (
        <>
          <Choice
            label="correction"
            value={code.eccLevel}
            options={CORRECTIONS}
            onChange={(eccLevel) => set({ eccLevel })}
          />
          <Choice
            label="leastVersion"
            value={code.version}
            options={[{ value: 0, name: AUTOMATIC }, ...numbers(1, 40)]}
            onChange={(version) => set({ version })}
          />
          <Choice label="packing" value={code.mode} options={PACKINGS} onChange={(mode) => set({ mode })} />
          <Choice
            label="mask"
            value={code.mask}
            options={[{ value: -1, name: AUTOMATIC }, ...numbers(0, 7)]}
            onChange={(mask) => set({ mask })}
          />
        </>
      )}
      {symbology === "pdf417" && (
        <>
          <Choice
            label="correction"
            value={code.pdf417EccLevel}
            options={[{ value: -1, name: AUTOMATIC }, ...numbers(0, 8)]}
            onChange={(pdf417EccLevel) => set({ pdf417EccLevel })}
          />
          <Choice
            label="dataColumns"
            value={code.pdf417AutoCols ? 0 : code.pdf417Cols}
            options={[{ value: 0, name: AUTOMATIC }, ...numbers(1, 30)]}
            onChange={(count) => set({ pdf417AutoCols: count === 0, pdf417Cols: count || 1 })}
          />
        </>
      )}
      {symbology === "dataMatrix" && (
        <Choice
          label="shape"
          value={code.dmCodeShape}
          options={MATRIX_SHAPES}
          onChange={(dmCodeShape) => set({ dmCodeShape })}
        />
      )}
      {symbology === "gridMatrix" && (
        <>
          <Choice
            label="correction"
            value={code.gmEccLevel}
            options={[{ value: 0, name: AUTOMATIC }, ...numbers(1, 5)]}
            onChange={(gmEccLevel) => set({ gmEccLevel })}
          />
          <Choice
            label="leastVersion"
            value={code.gmVersion}
            options={[{ value: 0, name: AUTOMATIC }, ...numbers(1, 13)]}
            onChange={(gmVersion) => set({ gmVersion })}
          />
        </>
      )}
      <ModuleSize />
    </Section>
  );
}

import { Button, SegmentedControl } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import type { ContentType } from "../../../common/labels/types.ts";
import { choosePicture } from "../files/pictures.ts";
import { fieldForCode } from "../model/create.ts";
import { type ContentElement, columnsOf, isPicture } from "../model/properties.ts";
import { LIMITS } from "../model/rules.ts";
import { setText, textOf } from "../model/typing.ts";
import { dataOf } from "../state/data.ts";
import { useEditor, useEditorState } from "../state/editor.ts";
import { Amount, Choice, Help, Section, useSet, Words } from "./controls.tsx";
import { numbers } from "./options.ts";
import { usePropertyText } from "./text.ts";

function Binding({ element }: { element: ContentElement }): ReactElement {
  const t = usePropertyText();
  const editor = useEditor();
  const set = useSet();
  const columns = useEditorState((state) => dataOf(state).columns);
  /** An unfinished pattern is shown exactly as it was typed. */
  const [typed, setTyped] = useState<{ text: string; for: unknown }>();
  const { dataColumnName: name } = element;
  const [first = ""] = columnsOf(element, columns);
  const options = columns.map((column) => ({ value: column, name: column }));
  const choose = (column: string): void =>
    set({ dataColumnName: name.includes(`[${first}]`) ? name.replace(`[${first}]`, () => `[${column}]`) : column });

  function type(text: string): void {
    editor.apply((edit, around) => setText(edit, text, around), "typing");
    setTyped({ text, for: editor.edit });
  }
  const pattern = typed?.for === editor.edit ? typed.text : textOf(element, columns).replaceAll("\n", "\\n");
  return (
    <>
      <Choice
        label="field"
        wide
        value={first}
        options={name ? options : [{ value: "", name: t("byPosition", { number: element.dataColumn }) }, ...options]}
        onChange={choose}
      />
      {!isPicture(element) && <Words label="pattern" value={pattern} onChange={type} />}
    </>
  );
}

/** Nobody can read from the look of a code that it does not tell one asset from another. */
function FieldOffer({ element }: { element: ContentElement }): ReactNode {
  const t = usePropertyText();
  const editor = useEditor();
  const set = useSet();
  const field = useEditorState(() => fieldForCode(element.kind, editor.around));
  if (!field) return null;
  return (
    <>
      <Help about="sameCode" />
      <Button
        className="designer-wide"
        text={t("useField", { field })}
        onClick={() => set({ contentType: "column", dataColumnName: field })}
      />
    </>
  );
}

export function ContentSection({ element }: { element: ContentElement }): ReactElement {
  const t = usePropertyText();
  const editor = useEditor();
  const set = useSet();
  const { contentType, content, degreeOffset, degreeLength } = element;
  const picture = isPicture(element);
  const type = (text: string): void => editor.apply((edit, around) => setText(edit, text, around), "typing");
  const sources = [
    { value: "typed", label: t(picture ? "chosenFile" : "typed") },
    ...(picture ? [] : [{ value: "serial", label: t("serial") }]),
    { value: "column", label: t("bound") },
  ];
  return (
    <Section title="content">
      <SegmentedControl
        fill
        size="small"
        className="designer-wide"
        aria-label={t("source")}
        options={sources}
        value={contentType}
        onValueChange={(chosen) => set({ contentType: chosen as ContentType })}
      />
      {contentType === "column" && <Binding element={element} />}
      {contentType !== "column" && picture && (
        <Button className="designer-wide" text={t("choosePicture")} onClick={() => void choosePicture(editor)} />
      )}
      {contentType === "typed" && !picture && (
        <Words label="text" rows={element.kind === "barcode" ? 1 : 2} value={content} onChange={type} />
      )}
      {contentType === "typed" && <FieldOffer element={element} />}
      {contentType === "serial" && !picture && (
        <>
          <Words label="firstSerial" value={content} onChange={type} />
          <Amount
            label="step"
            step={1}
            value={degreeOffset}
            // There is no step of 0, so the arrow keys pass over it.
            onChange={(step) => set({ degreeOffset: step || (degreeOffset === 1 ? -1 : 1) })}
          />
          <Choice
            label="digits"
            value={degreeLength}
            options={[{ value: 0, name: t("asTyped") }, ...numbers(1, LIMITS.serialDigits)]}
            onChange={(digits) => set({ degreeLength: digits })}
          />
          <Help about="serialHelp" />
        </>
      )}
    </Section>
  );
}

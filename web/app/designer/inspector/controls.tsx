// The labelled controls that the panels are made of. A section lays them out two to a line.
import { Button, ButtonGroup, HTMLSelect, Switch, TextArea } from "@blueprintjs/core";
import { type ComponentType, type ReactElement, type ReactNode, useId } from "react";
import type { Message } from "../../../common/language.ts";
import { useLanguage } from "../../core/text.ts";
import { type LabelPatch, type Patch, setLabel, setProperties } from "../model/properties.ts";
import { useEditor } from "../state/editor.ts";
import { NumberInput, type NumberProps } from "./NumberInput.tsx";
import { type PropertyName, usePropertyText } from "./text.ts";

/** Typing into one field, or sliding one slider, is one step of undo. */
const undoGroupOf = (patch: object, continuous?: boolean): string | undefined =>
  continuous ? Object.keys(patch).join() : undefined;

export function useSet(): (patch: Patch, continuous?: boolean) => void {
  const editor = useEditor();
  return (patch, continuous) =>
    editor.apply((edit, around) => setProperties(edit, patch, around), undoGroupOf(patch, continuous));
}

export function useSetLabel(): (patch: LabelPatch, continuous?: boolean) => void {
  const editor = useEditor();
  return (patch, continuous) => editor.apply((edit) => setLabel(edit, patch), undoGroupOf(patch, continuous));
}

export function Section({
  title,
  closed,
  children,
}: {
  title: PropertyName;
  closed?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <details className="designer-section" open={!closed}>
      <summary>{usePropertyText()(title)}</summary>
      <div className="designer-controls">{children}</div>
    </details>
  );
}

export function Help({ about }: { about: PropertyName }): ReactElement {
  return <p className="designer-wide muted designer-help">{usePropertyText()(about)}</p>;
}

interface Labelled {
  label: PropertyName;
  /** Takes a whole line. */
  wide?: boolean;
}
interface Valued<T> extends Labelled {
  value: T;
  onChange: (value: T) => void;
}

export function Control({ label, wide, children }: Labelled & { children: (id: string) => ReactNode }): ReactElement {
  const id = useId();
  return (
    <div className={`designer-control ${wide ? "designer-wide" : ""}`}>
      <label htmlFor={id}>{usePropertyText()(label)}</label>
      {children(id)}
    </div>
  );
}

export function Amount({ label, wide, ...props }: Labelled & NumberProps): ReactElement {
  return (
    <Control label={label} wide={wide}>
      {(id) => <NumberInput id={id} {...props} />}
    </Control>
  );
}

export const Length = (props: Labelled & NumberProps): ReactElement => <Amount unit="mm" {...props} />;

export type Options<T> = readonly { readonly value: T; readonly name: Message | string }[];
type ChoiceProps<T> = Valued<T> & { options: Options<T>; disabled?: boolean };

/** A file may hold a value that is not among the options. It is offered too, so that it is kept. */
export function Choice<T extends string | number | null>({
  label,
  wide,
  value,
  options,
  onChange,
  disabled,
}: ChoiceProps<T>): ReactElement {
  const language = useLanguage();
  const isListed = options.some((option) => option.value === value);
  const all = isListed ? options : [...options, { value, name: String(value) }];
  return (
    <Control label={label} wide={wide}>
      {(id) => (
        <HTMLSelect
          id={id}
          fill
          disabled={disabled}
          options={all.map(({ value: each, name }) => ({
            value: String(each),
            label: typeof name === "string" ? name : name[language],
          }))}
          value={String(value)}
          onChange={(event) => onChange(all[event.target.selectedIndex]?.value as T)}
        />
      )}
    </Control>
  );
}

type IconChoiceProps<T> = Valued<T> & { options: readonly { value: T; name: Message; Icon: ComponentType }[] };

export function IconChoice<T extends string>({ label, value, options, onChange }: IconChoiceProps<T>): ReactElement {
  const language = useLanguage();
  return (
    <ButtonGroup fill size="small" role="group" aria-label={usePropertyText()(label)}>
      {options.map(({ value: each, name, Icon }) => (
        <Button
          key={each}
          icon={<Icon />}
          active={each === value}
          aria-pressed={each === value}
          aria-label={name[language]}
          title={name[language]}
          onClick={() => onChange(each)}
        />
      ))}
    </ButtonGroup>
  );
}

export function Toggle({ label, wide, value, onChange }: Valued<boolean>): ReactElement {
  return (
    <Switch
      className={wide ? "designer-wide" : ""}
      label={usePropertyText()(label)}
      checked={value}
      onChange={() => onChange(!value)}
    />
  );
}

/** A value with line breaks gets a text area, since a one-line field would drop them. */
export function Words({ label, rows = 1, value, onChange }: Valued<string> & { rows?: number }): ReactElement {
  const field = { value, onChange: (event: { target: { value: string } }) => onChange(event.target.value) };
  return (
    <Control label={label} wide>
      {(id) =>
        rows > 1 || value.includes("\n") ? (
          <TextArea id={id} fill rows={Math.max(2, rows)} {...field} />
        ) : (
          <input id={id} className="bp6-input bp6-fill" autoComplete="off" {...field} />
        )
      }
    </Control>
  );
}

import { GunReader } from "./gun.ts";

export type TextField = HTMLInputElement | HTMLTextAreaElement;

/** Gives the field this text in a way that React hears. */
export function setText(field: TextField, text: string, isComposing: boolean): void {
  // Leaving the field ends what an input method was composing.
  if (isComposing) field.blur();
  // React notes what is set on the element itself, and would then see no change.
  Reflect.set(Object.getPrototypeOf(field), "value", text, field);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
}

const UNTYPED = ["checkbox", "radio", "button", "submit", "file", "range", "color"];

function textFieldOf({ target }: Event): TextField | undefined {
  if (target instanceof HTMLTextAreaElement) return target;
  return target instanceof HTMLInputElement && !UNTYPED.includes(target.type) ? target : undefined;
}

/** A field for scans does, and a password manager types as fast as a gun. */
const expectsFastEnter = ({ dataset, type }: TextField): boolean =>
  dataset.takesScans !== undefined || type === "password";

interface GunListener {
  /** Whether a text is known to be a code, which may then come more slowly. */
  isKnown?: (text: string) => boolean;
  /** Whether to take this scan, which went into `field` if there is one. All are taken unless this is given. */
  wants?: (code: string, field: TextField | undefined) => boolean;
  onCode: (code: string) => void;
}

/** Takes a gun's scans wherever the focus is, and removes what it typed into a field. Gives the way to stop. */
export function listenForGun({ isKnown, wants = () => true, onCode }: GunListener): () => void {
  const gun = new GunReader(isKnown);
  let textBeforeScan = "";
  let endedScan = false;

  function onKeyDown(event: KeyboardEvent): void {
    // A browser that fills in a form sends an event of this name with no key.
    if (!(event instanceof KeyboardEvent)) return;
    const field = textFieldOf(event);
    if (gun.startsCode(event)) textBeforeScan = field?.value ?? "";
    const code = gun.press(event);
    endedScan = code !== undefined && wants(code, field);
    if (code === undefined) return;
    if (!endedScan) {
      // The code stays in the field, but the gun's Enter must not save a form that is half filled in.
      if (event.key === "Enter" && field?.form && !expectsFastEnter(field)) event.preventDefault();
      return;
    }
    // The gun's Enter must neither send the form nor press the button that has the focus.
    event.preventDefault();
    event.stopPropagation();
    if (field) setText(field, textBeforeScan, event.isComposing);
    onCode(code);
  }

  /** Blueprint's buttons and lists act when Enter is released. */
  function onKeyUp(event: KeyboardEvent): void {
    if (endedScan) event.stopPropagation();
  }

  addEventListener("keydown", onKeyDown, true);
  addEventListener("keyup", onKeyUp, true);
  return () => {
    removeEventListener("keydown", onKeyDown, true);
    removeEventListener("keyup", onKeyUp, true);
  };
}

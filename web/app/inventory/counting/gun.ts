// A scanner gun is a very fast keyboard. A Chinese input method swallows its letters and even its Enter, but each
// key press still names the physical key, and the code is put together from those.

export type KeyPress = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "altKey" | "metaKey" | "timeStamp"
>;

/** Unshifted and shifted, on the US layout that guns come set to. */
const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries([...")!@#$%^&*("].map((shifted, digit) => [`Digit${digit}`, `${digit}${shifted}`])),
  Minus: "-_",
  Equal: "=+",
  BracketLeft: "[{",
  BracketRight: "]}",
  Backslash: "\\|",
  Semicolon: ";:",
  Quote: "'\"",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Backquote: "`~",
  Space: "  ",
};
const ENDINGS = ["Enter", "NumpadEnter", "Tab"];
/** Guns take 1 to 30 ms a key; nobody types a whole code at this pace. */
const SLOWEST_KEY_MS = 50;
/** A wireless gun or a busy phone can be slower. That is believed only of a text that is known to be a code. */
const SLOWEST_KEY_OF_KNOWN_CODE_MS = 100;
/** After such a pause a new code begins. */
const PAUSE_MS = 500;
const SHORTEST_CODE = 3;

function characterOf({ key, code, shiftKey }: KeyPress): string | undefined {
  if (key !== "Process") return key.length === 1 ? key : undefined;
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter) return shiftKey ? letter : letter.toLowerCase();
  return /^Numpad(\d)$/.exec(code)?.[1] ?? SYMBOLS[code]?.[Number(shiftKey)];
}

export class GunReader {
  #text = "";
  #firstKeyAt = 0;
  #lastKeyAt = 0;

  constructor(private readonly isKnown: (text: string) => boolean = () => false) {}

  /** Whether this key, which is about to be pressed, would be the first of a code. */
  startsCode(key: KeyPress): boolean {
    return this.#text === "" || key.timeStamp - this.#lastKeyAt > PAUSE_MS;
  }

  /** Answers with the code when this key ends one that came at a gun's pace. */
  press(key: KeyPress): string | undefined {
    if (this.startsCode(key) || key.code === "Backspace") this.#text = "";
    this.#lastKeyAt = key.timeStamp;
    if (ENDINGS.includes(key.code) || ENDINGS.includes(key.key)) {
      const text = this.#text;
      this.#text = "";
      const slowestKeyMs = this.isKnown(text) ? SLOWEST_KEY_OF_KNOWN_CODE_MS : SLOWEST_KEY_MS;
      const isFast = key.timeStamp - this.#firstKeyAt <= text.length * slowestKeyMs;
      return isFast && text.length >= SHORTEST_CODE ? text : undefined;
    }
    if (key.ctrlKey || key.altKey || key.metaKey) return undefined;
    if (this.#text === "") this.#firstKeyAt = key.timeStamp;
    this.#text += characterOf(key) ?? "";
    return undefined;
  }
}

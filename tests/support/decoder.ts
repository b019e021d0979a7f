export function demand(condition, message) {
  if (!condition) throw new Error(message);
}

/** A subclass's `step` gives an event, null when it has read something that is none, or undefined to wait. */
export class Decoder {
  /** Unread bytes, one character each. */
  text = "";
  settings = {};

  constructor({ dotsPerMm = 8, invert = false } = {}) {
    this.dotsPerMm = dotsPerMm;
    this.invert = invert;
  }

  push(bytes) {
    this.text += Buffer.from(bytes).toString("latin1");
  }

  take(length) {
    const taken = this.text.slice(0, length);
    this.text = this.text.slice(length);
    return taken;
  }

  skip(prefix) {
    return this.text.startsWith(prefix) && this.take(prefix.length);
  }

  line() {
    const end = this.text.indexOf("\r\n");
    return end < 0 ? undefined : this.take(end + 2).slice(0, -2);
  }

  print(label, copies) {
    demand(copies >= 1, `${copies} copies`);
    return { kind: "label", copies, label: { ...label, bits: label.bits.slice(), settings: { ...this.settings } } };
  }

  /** The next thing that the printer must act on; undefined until more bytes come. */
  next() {
    for (;;) {
      const event = this.text === "" ? undefined : this.step();
      if (event !== null) return event;
    }
  }
}

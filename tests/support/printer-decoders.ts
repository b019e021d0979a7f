/**
 * Strict readers of the printer languages, written from the manuals and sharing no code with the encoders.
 * They take bytes in any pieces, as a printer does, and throw on anything that they do not know.
 */
import { Decoder, demand } from "./decoder.ts";
import { Brother, Dymo450, Dymo550, Niimbot } from "./model-decoders.ts";

const strideOf = (width) => Math.ceil(width / 8);

function blank(width, height) {
  demand(width > 0 && height > 0, `A label of ${width} × ${height} dots`);
  return { width, height, bits: new Uint8Array(strideOf(width) * height) };
}

/** Draws full-width rows from `top` on. Ink in the padding is an error: it would print beside the label. */
function draw(label, top, stride, data) {
  demand(stride === strideOf(label.width), `${stride} bytes a row on a label of ${label.width} dots`);
  demand(top * stride + data.length <= label.bits.length, "The picture runs off the label");
  const padding = 0xff >> (label.width % 8 || 8);
  for (let at = stride - 1; at < data.length; at += stride) demand(!(data[at] & padding), "Ink in a row's padding");
  label.bits.set(data, top * stride);
}

class Zpl extends Decoder {
  format = null;

  step() {
    if (this.skip("\n")) return null;
    const match = /^(?:\^(?:XA|XZ|FS)|~(?:HS|HQES|JA|JX|JC|SD\d\d)|[\^~][^^~]*(?=\^|~[^^~]{2}|~[\^~]))/.exec(this.text);
    if (!match) {
      if (/^[\^~]/.test(this.text)) return undefined;
      throw new Error(`Stray text ${JSON.stringify(this.take(/^[^^~]+/.exec(this.text)[0].length).slice(0, 20))}`);
    }
    const command = this.take(match[0].length);
    if (command === "~HS") return { kind: "query" };
    if (command === "~HQES") return { kind: "fault query" };
    if (command === "~JC") return { kind: "calibrate" };
    if (command === "~JX" || command === "~JA") {
      this.format = null;
      return command === "~JA" ? { kind: "purge" } : null;
    }
    if (/^~SD([0-2]\d|30)$/.test(command)) {
      this.settings.darkness = Number(command.slice(3));
      return null;
    }
    if (command === "^XA") {
      demand(!this.format, "^XA inside a format");
      this.format = { source: command, copies: 1 };
      return null;
    }
    demand(this.format, `${command.slice(0, 20)} outside a format`);
    this.format.source += command;
    return this.inFormat(command, this.format);
  }

  inFormat(command, format) {
    const name = command.slice(1, 3);
    const value = command.slice(3);
    if (/^\^(PW|LL|PQ)[1-9]\d*$/.test(command))
      format[{ PW: "width", LL: "height", PQ: "copies" }[name]] = Number(value);
    else if (/^\^PQ([1-9]\d*),\1,0,Y$/.test(command)) format.copies = Number.parseInt(value, 10);
    else if (/^\^MM[TPC]$/.test(command)) this.settings.finishing = { T: "tear", P: "peel", C: "cut" }[value];
    else if (command === "^XB") format.skipsCut = true;
    else if (/^(RS|RF|FN|FD|FH|HV)$/.test(name)) format.tagging = (format.tagging ?? "") + command;
    else if (/^\^MN[YMN]$/.test(command)) this.settings.gapType = { Y: "gap", M: "mark", N: "continuous" }[value];
    else if (/^\^PR([2-9]|1[0-4])$/.test(command)) this.settings.speed = Number(value);
    else if (/^\^FO0,\d+$/.test(command)) format.top = Number(value.slice(2));
    else if (command === "^FS") format.top = undefined;
    else if (name === "GF") {
      const [head, sent, total, stride] = /^A,(\d{1,5}),(\d{1,5}),(\d{1,5}),/.exec(value) ?? [];
      demand(head && sent === total && format.top !== undefined, `A bad field ${command.slice(0, 30)}`);
      const data = expandZpl(value.slice(head.length), Number(stride));
      demand(data.length === Number(total), `^GF declares ${total} bytes and holds ${data.length}`);
      format.label ??= blank(format.width, format.height);
      draw(format.label, format.top, Number(stride), data);
    } else if (command === "^XZ") {
      this.format = null;
      demand(format.top === undefined, "A field without ^FS");
      if (!format.label) return null;
      const isCut = this.settings.finishing === "cut" && !format.skipsCut;
      return this.print({ ...format.label, source: format.source, isCut, ...tagOf(format) }, format.copies);
    } else
      demand(
        /^\^(LH0,0|LS0|PON|PMN|LRN|MD0|MUD,300,300|MCY|JMA)$/.test(command),
        `Unknown ZPL ${command.slice(0, 20)}`,
      );
    return null;
  }
}

const TAGGING =
  /^\^RS8,,,3,P\^RFR,H,0,(8|12),2\^FN1\^RFW,H\^FD([\dA-F]{24})\^RFR,H\^FN2\^FH_\^HV1,(\d+),TID\[,\]_0D_0A,L\^FH_\^HV2,24,EPC\[,\]_0D_0A,L$/;

/** The EPC that a format writes, and how many hex digits of the TID it reports. */
function tagOf({ tagging, copies }) {
  if (!tagging) return {};
  const [, tidBytes, epc, tidDigits] = TAGGING.exec(tagging) ?? [];
  demand(epc && Number(tidDigits) === 2 * tidBytes && copies === 1, `Bad RFID commands ${tagging}`);
  return { epc, tidDigits: Number(tidDigits) };
}

function expandZpl(text, stride) {
  const digits = stride * 2;
  const rows = [];
  let row = "";
  let count = 0;
  for (const char of text) {
    if (char >= "G" && char <= "Y") count += char.charCodeAt(0) - 70;
    else if (char >= "g" && char <= "z") count += (char.charCodeAt(0) - 102) * 20;
    else if ((char >= "0" && char <= "9") || (char >= "A" && char <= "F")) {
      row += char.repeat(count || 1);
      count = 0;
    } else if (char === "," && count === 0) row = row.padEnd(digits, "0");
    else if (char === ":" && count === 0 && row === "" && rows.length > 0) row = rows.at(-1);
    else throw new Error(`${char} in ^GF data`);
    if (row.length >= digits) {
      demand(row.length === digits, "A run crosses the end of a row");
      rows.push(row);
      row = "";
    }
  }
  demand(row === "" && count === 0, "^GF data ends in the middle of a row");
  return Buffer.from(rows.join(""), "hex");
}

class Tspl extends Decoder {
  step() {
    if (this.skip("\x1b!?")) return { kind: "query" };
    if (this.skip("\x1b!.")) return { kind: "purge" };
    // What is left of a line break whose first half has filled up a cut picture.
    if (this.skip("\n")) return null;
    const bitmap = /^BITMAP 0,(\d+),(\d+),(\d+),0,/.exec(this.text);
    if (bitmap) {
      const [top, stride, rows] = bitmap.slice(1).map(Number);
      if (this.text.length < bitmap[0].length + stride * rows + 2) return undefined;
      this.take(bitmap[0].length);
      const data = Buffer.from(this.take(stride * rows), "latin1").map((byte) => (this.invert ? byte : ~byte));
      demand(this.take(2) === "\r\n" && this.label, "BITMAP without CLS, or with the wrong length");
      draw(this.label, top, stride, data);
      return null;
    }
    const line = this.line();
    if (line === undefined) return undefined;
    const [first, second] = line.match(/[\d.]+/g)?.map(Number) ?? [];
    const { settings } = this;
    if (/^SIZE [\d.]+ mm,[\d.]+ mm$/.test(line)) Object.assign(settings, { widthMm: first, heightMm: second });
    else if (/^(GAP|BLINE) [\d.]+ mm,0 mm$/.test(line)) {
      demand(first <= 25.4, `A gap of ${first} mm`);
      Object.assign(settings, { gapType: line[0] === "B" ? "mark" : first ? "gap" : "continuous", gapMm: first });
    } else if (/^DENSITY (\d|1[0-5])$/.test(line)) settings.darkness = first;
    else if (/^SPEED [1-6]$/.test(line)) settings.speed = first;
    else if (/^SET (CUTTER (OFF|1|BATCH)|PEEL (ON|OFF)|TEAR ON)$/.test(line)) {
      const [, part, mode] = line.toLowerCase().split(" ");
      settings[part] = mode;
    } else if (/^(GAP|BLINE|AUTO)DETECT$/.test(line)) return { kind: "calibrate" };
    else if (line === "CLS") {
      this.label = blank(...[settings.widthMm, settings.heightMm].map((mm) => Math.round(mm * this.dotsPerMm)));
    } else if (/^PRINT 1,\d+$/.test(line) && this.label && second <= 65535) {
      return this.print({ ...this.label, isCut: ["1", "batch"].includes(settings.cutter) }, second);
    } else
      demand(/^(DIRECTION 0,0|REFERENCE 0,0|REM|)$/.test(line), `Unknown TSPL ${JSON.stringify(line.slice(0, 30))}`);
    return null;
  }
}

/** ESC/POS states a width only in bytes, so a label comes back with its padding as white dots. */
class Escpos extends Decoder {
  bands = [];

  step() {
    const byte = (at) => this.text.charCodeAt(at);
    const lengths = {
      "\x1b@": 2,
      "\x1bJ": 3,
      "\x1d\x0c": 2,
      "\x1dr": 3,
      "\x1dV": 4,
      "\x1d(": 7,
      "\x1dv": 8,
      "\x10\x04": 3,
      "\x10\x14": 10,
    };
    if (this.skip("\0")) return null;
    if (this.text.length < (lengths[this.text.slice(0, 2)] ?? 2)) return undefined;
    if (this.skip("\x10\x04\x02")) return { kind: "query" };
    if (this.skip("\x1dVB\0")) return { kind: "cut" };
    if (this.skip("\x1dr\x01")) return { kind: "receipt" };
    if (this.skip("\x10\x14\x08\x01\x03\x14\x01\x06\x02\x08")) return { kind: "purge" };
    if (this.text.startsWith("\x1dv0\0")) {
      const stride = byte(4) + byte(5) * 256;
      const rows = byte(6) + byte(7) * 256;
      if (this.text.length < 8 + stride * rows) return undefined;
      this.bands.push({ stride, data: Buffer.from(this.take(8 + stride * rows).slice(8), "latin1") });
      demand(rows >= 1 && rows <= 255 && stride === this.bands[0].stride, `A band of ${stride} bytes × ${rows} rows`);
    } else if (this.skip("\x1b@")) this.bands = [];
    else if (this.skip("\x1d(K\x02\x001")) this.settings.darkness = (this.take(1).charCodeAt(0) << 24) >> 24;
    else if (this.skip("\x1d(K\x02\x002")) this.settings.speed = this.take(1).charCodeAt(0);
    else if (this.skip("\x1d\x0c")) return this.feed("gap");
    else if (this.skip("\x1bJ")) return this.take(1) === "\0" ? null : this.feed("continuous");
    else throw new Error(`Unknown ESC/POS ${Buffer.from(this.take(2), "latin1").toString("hex")}`);
    return null;
  }

  feed(gapType) {
    const bands = this.bands.splice(0);
    if (bands.length === 0) return null;
    const bits = new Uint8Array(Buffer.concat(bands.map(({ data }) => data)));
    this.settings.gapType = gapType;
    return this.print({ width: bands[0].stride * 8, height: bits.length / bands[0].stride, bits }, 1);
  }
}

class Cpcl extends Decoder {
  format = null;

  step() {
    if (this.skip("\x1bh")) return { kind: "query" };
    const line = this.line();
    if (line === undefined) return undefined;
    const { format, settings } = this;
    const [word, ...rest] = line.split(" ");
    const numbers = rest.slice(0, 5).map(Number);
    if (line === "") return null;
    if (line === "ABORT") this.format = null;
    else if (/^! 0 (\d+) \1 \d+ \d+$/.test(line) && !format && numbers[4] <= 1024) {
      this.format = { height: numbers[3], copies: numbers[4] };
    } else if (!format) throw new Error(`${JSON.stringify(line.slice(0, 30))} outside a label`);
    else if (/^PAGE-WIDTH \d+$/.test(line)) format.label = blank(numbers[0], format.height);
    else if (/^(JOURNAL|GAP-SENSE|BAR-SENSE)$/.test(line))
      settings.gapType = { J: "continuous", G: "gap", B: "mark" }[word[0]];
    else if (/^TONE -?\d+$/.test(line) && numbers[0] >= -99 && numbers[0] <= 200) settings.darkness = numbers[0];
    else if (line === "ON-OUT-OF-PAPER WAIT") format.waitsForPaper = true;
    else if (/^SPEED [0-5]$/.test(line)) settings.speed = numbers[0];
    else if (
      /^EG \d+ \d+ 0 \d+ [0-9A-F]+$/.test(line) &&
      format.label &&
      rest[4].length === numbers[0] * numbers[1] * 2
    ) {
      draw(format.label, numbers[3], numbers[0], Buffer.from(rest[4], "hex"));
    } else if (line === "PRINT" && format.label) {
      this.format = null;
      demand(format.waitsForPaper, "This label would be discarded if the paper ran out");
      return this.print(format.label, format.copies);
    } else demand(line === "FORM", `Unknown CPCL ${JSON.stringify(line.slice(0, 30))}`);
    return null;
  }
}

export function createDecoder(language, options) {
  const dymo = /5(50|XL)/.test(options?.model) ? Dymo550 : Dymo450;
  const decoders = { zpl: Zpl, tspl: Tspl, escpos: Escpos, cpcl: Cpcl, "brother-ql": Brother, dymo, niimbot: Niimbot };
  return new decoders[language](options);
}

/** Every label of a whole stream, copies repeated: `{ width, height, bits, settings }`, and for ZPL its `source`. */
export function decodeLabels(language, bytes, options) {
  const decoder = createDecoder(language, options);
  decoder.push(bytes);
  const labels = [];
  for (let event = decoder.next(); event; event = decoder.next()) {
    for (let copy = 0; copy < (event.copies ?? 0); copy++) labels.push(event.label);
  }
  const isInLabel = decoder.format || decoder.bands?.length || decoder.isInLabel;
  demand(decoder.text === "" && !isInLabel, "The stream ends in the middle of a label");
  return labels;
}

export const decodeZpl = (bytes) => decodeLabels("zpl", bytes);

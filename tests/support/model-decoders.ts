/** Strict readers of Brother's, DYMO's and NIIMBOT's commands. A label comes back as the head prints it. */
import { Decoder, demand } from "./decoder.ts";

const bytesOf = (text) => Buffer.from(text, "latin1");
const hexOf = (text) => bytesOf(text).toString("hex");
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2),
);

function pictureOf(rows) {
  return { width: rows[0].length * 8, height: rows.length, bits: new Uint8Array(Buffer.concat(rows)) };
}

function unpackBits(packed) {
  const runs = [];
  for (let at = 0; at < packed.length; ) {
    const count = packed[at];
    const end = at + (count < 128 ? count + 2 : 2);
    demand(count !== 128 && end <= packed.length, "A bad PackBits run");
    runs.push(count < 128 ? packed.subarray(at + 1, end) : Buffer.alloc(257 - count, packed[at + 1]));
    at = end;
  }
  return Buffer.concat(runs);
}

/** A decoder of commands that are known by how they start, and whose length then follows. */
class CommandDecoder extends Decoder {
  set(settings) {
    Object.assign(this.settings, settings);
  }

  step() {
    const starts = Object.keys(this.commands);
    const start = starts.find((each) => this.text.startsWith(each));
    if (start === undefined) {
      if (starts.some((each) => each.startsWith(this.text))) return undefined;
      const next = hexOf(this.text.slice(0, 4));
      this.take(this.text.startsWith("\x1bi") ? 2 : 1);
      throw new Error(`Unknown command ${next}`);
    }
    const [size, act] = this.commands[start];
    const head = bytesOf(this.text.slice(start.length, start.length + 12));
    const length = start.length + (typeof size === "function" ? size(head) : size);
    // While a length has not arrived, it is NaN.
    if (!(this.text.length >= length)) return undefined;
    return act(bytesOf(this.take(length).slice(start.length))) ?? null;
  }
}

export class Brother extends CommandDecoder {
  rows = [];
  isFirst = true;

  constructor(options) {
    super(options);
    const { model } = options;
    this.isTape = model.startsWith("PT");
    this.rowBytes = this.isTape ? (model.startsWith("PT-P9") ? 70 : 16) : /^QL-1\d{3}/.test(model) ? 162 : 90;
    this.canUnpack = !/^QL-(5[0567]0|700|800)$/.test(model);
    this.commands = {
      "\0": [0, () => {}],
      "\x1b@": [0, () => this.reset()],
      "\x1biS": [0, () => ({ kind: "query" })],
      "\x1bia": [1, ([mode]) => demand(mode === 1, "Not raster mode")],
      "\x1biz": [10, (data) => this.media(data)],
      "\x1biM": [1, ([mode]) => this.set({ cutsEach: mode === 0x40 })],
      "\x1biA": [1, ([every]) => demand(every === 1, `A cut every ${every}`)],
      "\x1biK": [1, ([mode]) => this.set({ cutsLast: !!(mode & 8), hasRed: !!(mode & 1) })],
      "\x1bid": [2, (data) => this.set({ margin: data.readUInt16LE() })],
      M: [1, ([mode]) => this.set({ isPacked: mode === 2 })],
      "\x0c": [0, () => this.page(false)],
      "\x1a": [0, () => this.page(true)],
      ...(this.isTape ? this.tapeRows : this.qlRows),
    };
  }

  tapeRows = {
    G: [(head) => 2 + head[0] + head[1] * 256, (data) => this.row(data.subarray(2))],
    Z: [0, () => this.row(Buffer.of(257 - this.rowBytes, 0))],
  };

  qlRows = {
    g: [(head) => 2 + head[1], (data) => this.row(data.subarray(2), data[0] === 0 && !this.settings.hasRed)],
    w: [
      (head) => 2 + head[1],
      (data) => {
        if (data[0] === 1) return this.row(data.subarray(2), this.settings.hasRed);
        demand(data[0] === 2 && data.subarray(2).equals(Buffer.alloc(this.rowBytes)), "Red ink");
      },
    ],
  };

  get isInLabel() {
    return this.rows.length > 0 || !this.isFirst;
  }

  reset() {
    this.rows = [];
    this.settings = {};
    this.isFirst = true;
  }

  media(data) {
    const [, kind, widthMm, lengthMm] = data;
    demand(data[8] === (this.isFirst ? 0 : 1) && this.rows.length === 0, "A page is out of order");
    demand(kind === (this.isTape ? 0 : lengthMm ? 0x0b : 0x0a), `Media of type ${kind}`);
    Object.assign(this.settings, { widthMm, lengthMm, rows: data.readUInt32LE(4) });
  }

  row(data, isAllowed = true) {
    demand(isAllowed && (this.canUnpack || !this.settings.isPacked), "A row of the wrong kind");
    const row = this.settings.isPacked ? unpackBits(data) : data;
    demand(row.length === this.rowBytes, `A row of ${row.length} bytes`);
    this.rows.push(Buffer.from(row.map((byte) => MIRRORED[byte]).reverse()));
  }

  page(isLast) {
    const rows = this.rows.splice(0);
    this.isFirst = isLast;
    demand(rows.length === this.settings.rows, `${rows.length} rows of ${this.settings.rows}`);
    demand(rows.length >= (this.isTape ? 31 : 150), `A page of only ${rows.length} rows`);
    return this.print(pictureOf(rows), 1);
  }
}

export class Dymo450 extends CommandDecoder {
  rows = [];

  commands = {
    "\x1b@": [0, () => void this.rows.splice(0)],
    "\x1bA": [0, () => ({ kind: "query" })],
    "\x1bD": [1, ([bytes]) => this.set({ rowBytes: bytes })],
    "\x1bL": [2, (data) => this.set({ searchDots: data.readUInt16BE() })],
    "\x1bh": [0, () => {}],
    ...Object.fromEntries([..."cdeg"].map((letter, at) => [`\x1b${letter}`, [0, () => this.set({ darkness: at })]])),
    "\x1bG": [0, () => this.feed(true)],
    "\x1bE": [0, () => this.feed(false)],
    "\x16": [() => this.settings.rowBytes, (row) => void this.rows.push(row)],
  };

  get isInLabel() {
    return this.rows.length > 0 || this.isInside;
  }

  step() {
    if (!this.text.startsWith("\x1b\x1b")) return super.step();
    this.take(1);
    return null;
  }

  /** After a short feed, the label has not reached the tear bar. */
  feed(isShort) {
    const rows = this.rows.splice(0);
    this.isInside = isShort;
    if (rows.length === 0) return null;
    demand(rows.length < this.settings.searchDots, "The label is longer than the search for its end");
    return this.print(pictureOf(rows), 1);
  }
}

export class Dymo550 extends CommandDecoder {
  commands = {
    "\x1bA": [1, ([lock]) => this.query(lock)],
    "\x1bs": [4, () => this.begin()],
    "\x1bh": [0, () => {}],
    "\x1bC": [1, ([percent]) => this.set({ darkness: percent })],
    "\x1bn": [2, (data) => demand(data.readUInt16LE() === this.index++, "A label is out of order")],
    "\x1bD\x01\x02": [
      (head) => (head.length < 8 ? Number.NaN : 8 + (head.readUInt32LE(0) * head.readUInt32LE(4)) / 8),
      (data) => {
        demand(this.isInLabel && !this.label, "A picture outside a job, or without a feed");
        this.label = {
          width: data.readUInt32LE(4),
          height: data.readUInt32LE(0),
          bits: new Uint8Array(data.subarray(8)),
        };
      },
    ],
    "\x1bG": [0, () => this.feed()],
    "\x1bE": [0, () => demand(this.isInLabel && !this.label, "A full feed out of place")],
    "\x1bQ": [0, () => void Object.assign(this, { isInLabel: false, hasLock: false, label: null })],
  };

  query(lock) {
    this.hasLock ||= lock === 1;
    return { kind: "query", hasLock: this.hasLock };
  }

  begin() {
    demand(this.hasLock && !this.isInLabel, "A job without the lock, or within another");
    this.isInLabel = true;
    this.index = 0;
  }

  feed() {
    const { label } = this;
    this.label = null;
    demand(label, "A feed without a picture");
    return this.print(label, 1);
  }
}

/** `order` is that of a page's commands before its rows. */
export const NIIMBOTS = {
  B1: { id: 4096, head: 384, startBytes: 7, sizeBytes: 6, order: "0313" },
  B21: { id: 768, head: 384, startBytes: 1, sizeBytes: 4, order: "0313", countsTotal: true },
  B21S: { id: 777, head: 384, startBytes: 1, sizeBytes: 4, order: "20031315" },
  D110: { id: 2304, head: 96, startBytes: 1, sizeBytes: 4, order: "20031315" },
};

const blackDots = (bytes) => bytes.reduce((sum, byte) => sum + byte.toString(2).replaceAll("0", "").length, 0);

/** Each event has the `command` that is to be answered. */
export class Niimbot extends Decoder {
  rows = [];
  order = "";

  constructor(options) {
    super(options);
    this.model = NIIMBOTS[options.model];
  }

  step() {
    if (this.skip("\x03")) return null;
    const length = 7 + this.text.charCodeAt(3);
    if (!(this.text.length >= length)) return undefined;
    const packet = bytesOf(this.take(length));
    const sum = packet.subarray(2, -2).reduce((xor, byte) => xor ^ byte);
    demand(packet.readUInt16BE() === 0x5555 && packet.readUInt16BE(length - 2) === 0xaaaa && sum === 0, "A bad frame");
    const command = packet[2];
    const data = packet.subarray(4, -3);
    if ([0x83, 0x84, 0x85].includes(command)) return this.row(command, data);
    return { kind: "packet", ...this.command(command, data), command };
  }

  command(command, data) {
    const { model, settings } = this;
    if (command === 0x21) settings.darkness = data[0];
    else if (command === 0x23) settings.gapType = [null, "gap", "mark", "continuous"][data[0]];
    else if (command === 0x01) {
      demand(data.length === model.startBytes && !this.isInLabel, "A wrong or second start of a job");
      this.isInLabel = true;
    } else if (command === 0xf3) Object.assign(this, { isInLabel: false, rows: [], order: "" });
    else if ([0x20, 0x03, 0x13, 0x15].includes(command)) {
      this.order += command.toString(16).padStart(2, "0");
      if (command !== 0x13) return;
      this.size = { height: data.readUInt16BE(0), width: data.readUInt16BE(2) };
      demand(data.length === model.sizeBytes && this.size.width <= model.head, "A wrong page size");
    } else if (command === 0xe3) {
      demand(this.isInLabel && this.rows.length === this.size.height, "A page ends early, or outside a job");
      this.order = "";
      return this.print(pictureOf(this.rows.splice(0)), 1);
    } else if (command === 0x86) demand(data.readUInt16BE() === this.rows.length - 1, "A check of another row");
    else demand([0xc1, 0x40, 0xa3].includes(command), `Unknown command ${command.toString(16)}`);
  }

  row(command, data) {
    demand(this.order === this.model.order && data.readUInt16BE() === this.rows.length, "A row is out of order");
    const stride = this.size.width / 8;
    const row = command === 0x85 ? data.subarray(6) : Buffer.alloc(stride);
    demand(row.length === stride && (command !== 0x83 || data.length <= 18), "A row of the wrong length");
    for (let at = 6; command === 0x83 && at < data.length; at += 2) {
      const x = data.readUInt16BE(at);
      row[x >> 3] |= 0x80 >> (x & 7);
    }
    if (command !== 0x84) {
      const third = this.model.head / 24;
      const thirds = [0, 1, 2].map((at) => blackDots(row.subarray(at * third, (at + 1) * third)));
      const total = blackDots(row);
      const counts = this.model.countsTotal ? [0, total & 255, total >> 8] : thirds;
      demand(data.subarray(2, 5).equals(Buffer.from(counts)), "A row's dots are miscounted");
    }
    this.rows.push(...Array(data[command === 0x84 ? 2 : 5]).fill(row));
    return null;
  }
}

/**
 * A label printer on a loopback port: one client at a time, status replies, and faults on demand. Its bounded buffer
 * outlasts an empty roll and a broken connection, and is lost at a power cut.
 */
import { EventEmitter, once } from "node:events";
import { createServer } from "node:net";
import { answersOf } from "./model-answers.ts";
import { createDecoder } from "./printer-decoders.ts";

const STATUS = {
  zpl: ({ paperOut, coverOpen, paused, held }) => {
    const formats = String(held).padStart(3, "0");
    const lines = [
      `030,${+paperOut},${+paused},0240,${formats},0,0,0,000,0,0,0`,
      `000,0,${+coverOpen},0,0,2,4,0,00000000,1,000`,
      "1234,0",
    ];
    return lines.map((line) => `\x02${line}\x03\r\n`).join("");
  },
  tspl: ({ paperOut, coverOpen, paused, busy }) =>
    Buffer.of(+coverOpen | (paperOut << 2) | (paused << 4) | (busy << 5)),
  cpcl: ({ paperOut, coverOpen, busy }) => Buffer.of(+busy | (paperOut << 1) | (coverOpen << 2)),
  escpos: ({ paperOut, coverOpen }) => Buffer.of(0x12 | (coverOpen << 2) | (paperOut << 5)),
};

class SimulatedPrinter extends EventEmitter {
  /** What came out, in order: `{ width, height, bits, settings }`, and for ZPL its `source`. */
  labels = [];
  printed = 0;
  /** What the strict decoder refused. `stop` throws the first. */
  errors = [];
  connections = 0;
  calibrations = 0;
  cuts = 0;
  /** It has no power, and resets every connection. It keeps its port, so that no other test gets it. */
  off = false;
  paperOut = false;
  coverOpen = false;
  paused = false;
  /** It prints nothing and names no fault, as when a label waits to be peeled. */
  holding = false;
  /** RFID tags that it has overprinted with VOID. They are not among `labels`. */
  voided = 0;
  #voidsDue = 0;
  #answers;
  #chunks = [];
  #buffer = [];
  #sockets = [];
  #unclosed = [];
  #decoder;
  #timer;
  #printedSinceQuery = false;
  #fed = 0;
  /** Where in the stream connections broke. The command that is cut there may be unreadable. */
  #breaks = [];
  #server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => this.#accept(socket));

  constructor(options) {
    super();
    const defaults = {
      language: "zpl",
      status: true,
      receipts: true,
      bufferLabels: 64,
      labelMs: 0,
      paper: Infinity,
      keep: true,
      port: 0,
    };
    Object.assign(this, defaults, options);
    this.#decoder = createDecoder(this.language, this);
    this.#answers = answersOf(this);
  }

  async switchOn() {
    await once(this.#server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.#server.address().port;
    return this;
  }

  /** Every byte that it was sent, status queries included. */
  received() {
    return Buffer.concat(this.#chunks);
  }

  /** Labels in its buffer. */
  get held() {
    return this.#buffer.filter((entry) => entry.label).length;
  }

  runOutOfPaper() {
    this.set({ paperOut: true });
  }

  loadPaper(paper = Infinity) {
    this.set({ paperOut: false, paper });
  }

  /** Its next RFID tags cannot be written. */
  voidNext(count) {
    this.#voidsDue += count;
  }

  purge() {
    this.#buffer = [];
  }

  set(conditions) {
    Object.assign(this, conditions);
    this.#work();
  }

  /** Bytes on their way are lost. With `powerCut`, so are the labels in its buffer. */
  dropConnection({ powerCut = false } = {}) {
    for (const socket of this.#sockets.splice(0)) socket.resetAndDestroy();
    for (const socket of this.#unclosed.splice(0)) socket.destroy();
    this.#breaks.push(this.#fed);
    if (powerCut) this.purge();
    if (powerCut || this.#answers?.forgetsAtClose) this.#decoder = createDecoder(this.language, this);
    this.#work();
  }

  /** Until `set({ off: false })`. */
  cutPower() {
    this.off = true;
    this.dropConnection({ powerCut: true });
  }

  /** Its light is red, or out. */
  get showsFault() {
    return this.off || this.#stopped;
  }

  /** No paper moves. */
  get isStill() {
    return this.#stopped || (this.held === 0 && this.#sockets.every((socket) => socket.readableLength === 0));
  }

  async until(condition) {
    while (!condition()) await once(this, "change");
  }

  waitForLabels(count) {
    return this.until(() => this.printed >= count);
  }

  /** Nobody is connected, and nothing more will come out. */
  get isAtRest() {
    return this.#sockets.length === 0 && this.held === 0;
  }

  atRest() {
    return this.until(() => this.isAtRest);
  }

  async stop() {
    this.dropConnection({ powerCut: true });
    await new Promise((resolve) => this.#server.close(resolve));
    if (this.errors.length > 0) throw this.errors[0];
  }

  #accept(socket) {
    socket.on("error", () => {});
    if (this.off) return socket.resetAndDestroy();
    this.connections++;
    this.#sockets.push(socket);
    socket.on("readable", () => this.#work());
    socket.on("end", () => this.#work());
    socket.on("close", () => this.#work());
  }

  #work() {
    while (this.held < this.bufferLabels && this.#read());
    if (this.#stopped && this.#answers) this.#answerAtFault();
    if (!this.#timer && this.#buffer.length > 0 && !this.#stopped && !this.holding) {
      this.#timer = this.labelMs ? setTimeout(() => this.#print(), this.labelMs) : setImmediate(() => this.#print());
    }
    this.emit("change");
  }

  get #stopped() {
    return this.paperOut || this.coverOpen || this.paused;
  }

  /** False when there is nothing to read. */
  #read() {
    const [socket] = this.#sockets;
    const from = this.#fed - this.#decoder.text.length;
    try {
      const event = this.#decoder.next();
      if (event && this.#answers) this.#converse(event, socket);
      else if (event) this.#act(event, socket);
      if (event) return true;
    } catch (error) {
      const to = this.#fed - this.#decoder.text.length;
      if (!this.#breaks.some((at) => from <= at && at <= to)) this.errors.push(error);
      return true;
    }
    const chunk = socket?.destroyed ? null : socket?.read(Math.min(socket.readableLength, 4096) || undefined);
    if (chunk && this.#fed + chunk.length > this.breakAfterBytes) {
      this.#feed(chunk.subarray(0, this.breakAfterBytes - this.#fed));
      this.breakAfterBytes = undefined;
      this.dropConnection();
    } else if (chunk) {
      this.#feed(chunk);
    } else if (socket?.readableEnded || socket?.destroyed) {
      if (this.#decoder.text) this.#breaks.push(this.#fed);
      if (this.#answers?.forgetsAtClose) this.#decoder = createDecoder(this.language, this);
      if (this.neverCloses) this.#unclosed.push(this.#sockets.shift());
      else this.#sockets.shift().end();
    } else return false;
    return true;
  }

  #feed(chunk) {
    if (this.keep) this.#chunks.push(chunk);
    this.#decoder.push(chunk);
    this.#fed += chunk.length;
  }

  #say(socket, bytes) {
    if (bytes && this.status && socket?.writable) socket.write(bytes);
  }

  #converse(event, socket) {
    if (event.label) this.#buffer.push({ label: event.label, socket });
    const waitsItsTurn = !event.label && this.#answers.answersInTurn && this.#buffer.length > 0;
    if (waitsItsTurn) this.#buffer.push({ query: event, socket });
    else this.#say(socket, this.#answers.answer(this, event));
  }

  #answerAtFault() {
    const { answer, dropped } = this.#answers;
    const entries = this.#buffer;
    this.#buffer = entries.filter(({ label }) => label && !dropped);
    for (const { query, socket } of entries) this.#say(socket, query ? answer(this, query) : dropped?.(this));
  }

  /** Tries one tag for the first label in the buffer, and says whether the label may print. */
  #writeTag(entry) {
    const { label, socket } = entry;
    const tid = `E280${(this.printed + this.voided + 1).toString(16).toUpperCase().padStart(12, "0")}`;
    const tag = { epc: label.epc, tid: tid.padEnd(label.tidDigits, "0") };
    const report = ({ tid, epc }) => this.silentOnTags || this.#say(socket, `TID[${tid}]\r\nEPC[${epc}]\r\n`);
    if (this.#voidsDue === 0) {
      label.tag = tag;
      report(tag);
      return true;
    }
    this.#voidsDue--;
    this.paper--;
    // What a printer reports for a void tag is not documented, so each of these takes its turn.
    const failures = [{ epc: "", tid: "" }, { epc: "0".repeat(24) }, { epc: "3".repeat(24) }, { tid: "" }];
    report({ ...tag, ...failures[this.voided++ % failures.length] });
    entry.tries = (entry.tries ?? 0) + 1;
    if (entry.tries % 3 === 0 && this.dropsVoidLabels) this.#buffer.shift();
    else if (entry.tries % 3 === 0) this.paused = true;
    return false;
  }

  #act({ kind, label, copies }, socket) {
    if (kind === "label") {
      for (let copy = 0; copy < copies; copy++) this.#buffer.push({ label, socket });
    } else if (kind === "receipt") this.#buffer.push({ receiptTo: socket });
    else if (kind === "purge") this.purge();
    else if (kind === "calibrate") this.calibrations++;
    else if (kind === "cut") this.cuts++;
    else if (kind === "fault query") {
      const errors = `${+(this.paperOut || this.coverOpen)} 00000000 0000000${this.paperOut + this.coverOpen * 4}`;
      const answer = `\x02\r\n PRINTER STATUS\r\n ERRORS: ${errors}\r\n WARNINGS: 0 00000000 00000000\r\n\x03`;
      if (this.status && this.namesFaults) socket?.write(answer);
    } else if (this.status && !(this.silentWhenStopped && this.#stopped)) {
      const { paperOut, coverOpen, paused, held } = this;
      // A real printer is busy for long enough to be seen.
      const busy = !this.#stopped && (held > 0 || this.#printedSinceQuery);
      this.#printedSinceQuery = false;
      // Without a delay, the roll's last label is under the head at once. Else what is confirmed when the paper ends
      // would depend on whether a label and the query after it arrive together.
      const isLastUnderHead = !this.labelMs && this.paper === 1 && held === 1 && !this.#stopped && !this.holding;
      socket?.write(STATUS[this.language]({ paperOut, coverOpen, paused, held: isLastUnderHead ? 0 : held, busy }));
    }
  }

  #print() {
    this.#timer = undefined;
    if (this.paper === 0 && this.#buffer[0]?.label) this.paperOut = true;
    const [next] = this.#stopped ? [] : this.#buffer;
    const isVoid = this.rfid && next?.label?.epc && !this.#writeTag(next);
    const { label, receiptTo, query, socket } = (next && !isVoid && this.#buffer.shift()) || {};
    if (query) this.#say(socket, this.#answers.answer(this, query));
    if (this.status && this.receipts && receiptTo?.writable) receiptTo.write(Buffer.of(0));
    if (label) {
      this.paper--;
      this.printed++;
      this.#printedSinceQuery = true;
      if (this.keep) this.labels.push(label);
      this.#say(socket, this.#answers?.printed?.(this));
      this.emit("label", label);
    }
    this.#work();
  }
}

/**
 * Options: `language` (zpl), `status` (true), `bufferLabels` (64), `labelMs` (0), `paper` (labels on the roll),
 * `receipts` (true: it answers ESC/POS's `GS r`), `silentWhenStopped`, `namesFaults` (it answers ZPL's `~HQES`),
 * `neverCloses` (its side of a connection), `breakAfterBytes`, `dotsPerMm` (8), and
 * `keep: false` to hold no labels or bytes. Brother, DYMO and NIIMBOT need `model`, and a Brother its `roll`. With `rfid`
 * it writes tags: `dropsVoidLabels` gives a label up after three void ones, and `silentOnTags` reports none.
 * It emits "label".
 */
export function startPrinter(options = {}) {
  return new SimulatedPrinter(options).switchOn();
}

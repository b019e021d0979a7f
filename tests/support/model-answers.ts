/**
 * How simulated Brother, DYMO and NIIMBOT printers answer. `answer` gives the reply to a decoder's event, `printed` what
 * is said unasked after a label, and `dropped` what is said when a fault makes the printer discard one. A printer
 * without `dropped` keeps its label until the fault is gone.
 */
import { ROLLS } from "../../web/common/plugin/catalogue.ts";
import { NIIMBOTS } from "./model-decoders.ts";

function brotherStatus({ paperOut, coverOpen, roll, held }, kind) {
  const { widthMm, lengthMm } = ROLLS.find(({ id }) => id === roll);
  const status = Buffer.alloc(32);
  status.set([0x80, 0x20, 0x42]);
  status.set([paperOut ? 2 : 0, coverOpen ? 0x10 : 0, widthMm, lengthMm ? 0x0b : 0x0a], 8);
  status.set([lengthMm ?? 0, kind, held > 0 ? 1 : 0], 17);
  return status;
}

const brother = {
  answer: (printer, { kind }) => brotherStatus(printer, kind === "query" ? 0 : 6),
  printed: (printer) => Buffer.concat([brotherStatus(printer, 1), brotherStatus(printer, 6)]),
  dropped: (printer) => brotherStatus(printer, 2),
};

const dymo450 = {
  /** It comes to a query only when the rows before it are printed, or when it has stopped. */
  answersInTurn: true,
  answer: ({ paperOut, coverOpen }, { kind }) =>
    kind === "query" ? Buffer.of(paperOut ? 0xa1 : coverOpen ? 0xc1 : 0x03) : undefined,
};

const dymo550 = {
  forgetsAtClose: true,
  answer({ paperOut, coverOpen, held }, { kind, hasLock }) {
    if (kind !== "query") return undefined;
    const status = Buffer.alloc(32);
    status[0] = held > 0 ? 1 : hasLock ? 0 : 5;
    status[10] = paperOut ? 5 : coverOpen ? 9 : 8;
    return status;
  },
};

function packet(command, ...data) {
  const sum = data.reduce((xor, byte) => xor ^ byte, command ^ data.length);
  return Buffer.of(0x55, 0x55, command, data.length, ...data, sum, 0xaa, 0xaa);
}

const niimbotError = ({ coverOpen }) => packet(0xdb, coverOpen ? 1 : 2);
const ACCEPTED = new Map([
  [0xc1, 0xc2],
  [0x21, 0x31],
  [0x23, 0x33],
  [0x20, 0x30],
  [0x86, 0xd3],
]);

const niimbot = {
  forgetsAtClose: true,
  dropped: niimbotError,
  answer(printer, { command }) {
    const { id, countsTotal } = NIIMBOTS[printer.model];
    if (command === 0x40) return packet(0x48, id >> 8, id & 255);
    if (command === 0xa3) return packet(0xb3, 0, printer.printed - printer.printedBeforeJob, 100, 100);
    if (command === 0xf3 && printer.held > 0 && countsTotal) return packet(0xf4, 0);
    // The other models give up a label whose job is ended too soon.
    if (command === 0xf3) printer.purge();
    if (command === 0x01) printer.printedBeforeJob = printer.printed;
    if ([0x01, 0x03].includes(command) && (printer.paperOut || printer.coverOpen)) return niimbotError(printer);
    return packet(ACCEPTED.get(command) ?? command + 1, 1);
  },
};

/** Nothing for the languages that are asked for their status by polling. */
export function answersOf({ language, model }) {
  if (language === "dymo") return /5(50|XL)/.test(model) ? dymo550 : dymo450;
  return { "brother-ql": brother, niimbot }[language];
}

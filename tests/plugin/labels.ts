import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { onTestFinished } from "vitest";
import { exportPages } from "../../web/common/labels/export.ts";
import { feedJob } from "../../web/common/plugin/index.ts";
import { startPlugin, startPrinter } from "../support/plugin.ts";

export const SETTINGS = { widthMm: 20, heightMm: 10, dpi: 203 };

/** A label that carries its number in its first four bytes, above rows that compress badly. */
export function numbered(index, width = 160, height = 80) {
  const bits = new Uint8Array((width / 8) * height);
  for (let at = 4; at < Math.min(bits.length, 1200); at++) bits[at] = Math.imul(at + index, 2654435761) >>> 24;
  new DataView(bits.buffer).setUint32(0, index);
  return { width, height, bits };
}

/** Noise, long runs of both colours, repeated rows and blank rows. */
export function patterned(width, height, seed) {
  const stride = Math.ceil(width / 8);
  const bits = new Uint8Array(stride * height);
  const random = (at) => Math.imul((at + seed) ^ ((at + seed) >>> 3), 2654435761) >>> 24;
  for (let y = 0; y < height; y++) {
    const row = bits.subarray(y * stride, (y + 1) * stride);
    const kind = random(y) % 5;
    if (kind === 0) row.set(row.map((_, x) => random(y * stride + x)));
    if (kind === 1) row.fill(255);
    if (kind === 2) row.fill(random(y + 1), random(y + 2) % stride, stride - (random(y + 3) % 3));
    if (kind === 3 && y > 0) row.set(bits.subarray((y - 1) * stride, y * stride));
    row[stride - 1] &= 0xff << (stride * 8 - width);
  }
  return { width, height, bits };
}

export const numberOf = ({ bits }) => new DataView(bits.buffer, bits.byteOffset).getUint32(0);
export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
export const labels = (from, to) => range(from, to).map((index) => numbered(index));
export const dots = ({ width, height, bits }) => ({ width, height, bits: Buffer.from(bits).toString("base64") });

export function* numberedFrom(index) {
  for (let next = index; ; next++) yield numbered(next);
}

export function jobFor(printerId, total, more = {}) {
  return { id: randomUUID(), name: "资产标签", printerId, total, settings: SETTINGS, ...more };
}

/** A plugin with one simulated printer, all stopped when the test ends. */
export async function setUp({ printer: printerOptions, profile, plugin: pluginOptions } = {}) {
  const [plugin, printer] = await Promise.all([startPlugin(pluginOptions), startPrinter(printerOptions)]);
  const page = new AbortController();
  onTestFinished(async () => {
    page.abort();
    await plugin.stop();
    await printer.stop();
  });
  const { id: printerId } = await plugin.addPrinter(printer, profile);
  return {
    plugin,
    printer,
    printerId,
    client: plugin.client,
    out: () => printer.labels.map(numberOf),
    /** Opens a job of numbered labels and feeds it, as a page does. */
    async print(total, more) {
      const request = jobFor(printerId, total, more);
      await plugin.client.openJob(request);
      const ended = feedJob(plugin.client, request, numberedFrom, { signal: page.signal });
      ended.catch(() => {});
      return { id: request.id, ended, until: (condition) => plugin.until(request.id, condition) };
    },
  };
}

export const asking = (job) => job.status === "question";
export const done = (job) => job.status === "done";
export const stoppedBy = (code) => (job) => job.fault?.code === code;

/** A folder that goes when the test ends. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "tagstock-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

const dotAt = ({ width, height, bits }, x, y) =>
  x >= 0 && x < width && y >= 0 && y < height && (bits[y * Math.ceil(width / 8) + (x >> 3)] & (0x80 >> (x & 7))) !== 0;

export function drawn(width, height, isBlack) {
  const stride = Math.ceil(width / 8);
  const bits = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (isBlack(x, y)) bits[y * stride + (x >> 3)] |= 0x80 >> (x & 7);
  }
  return { width, height, bits };
}

/** What a window on the label shows. It may reach beyond the label, where all is white. */
export const partOf = (label, left, top, width, height) =>
  drawn(width, height, (x, y) => dotAt(label, left + x, top + y));
/** A quarter clockwise. */
export const turned = (label) => drawn(label.height, label.width, (x, y) => dotAt(label, y, label.height - 1 - x));

/** A PNG's dots. It must have no grey. */
export function fromPng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  const stride = Math.ceil(width / 8);
  const bits = new Uint8Array(stride * height);
  for (let at = 0; at < width * height; at++) {
    const x = at % width;
    const value = data[at * 4];
    if (value === 0) bits[Math.floor(at / width) * stride + (x >> 3)] |= 0x80 >> (x & 7);
    else if (value !== 255) throw new Error(`Grey ${value} at dot ${at}`);
  }
  return { width, height, bits };
}

export async function exported(pages, options) {
  const pieces = [];
  for await (const piece of exportPages(pages, options)) pieces.push(piece);
  return Buffer.concat(pieces);
}

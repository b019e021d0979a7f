import { readFileSync } from "node:fs";
import type { Page, Raster } from "../../web/common/labels/node.ts";

export const reference = readFileSync(new URL("../fixtures/reference.wdfx", import.meta.url), "utf8");

/** A template of these elements, written as XML. */
export const template = (elements: string, properties = "") => `<LPAPI ${properties}><Page>${elements}</Page></LPAPI>`;

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const dotAt = ({ width, bits }: Raster, x: number, y: number) =>
  ((bits[y * Math.ceil(width / 8) + (x >> 3)] ?? 0) >> (7 - (x & 7))) & 1;

export const sameDots = (a: Raster, b: Raster) =>
  a.width === b.width && a.height === b.height && Buffer.compare(a.bits, b.bits) === 0;

export const isBlank = ({ bits }: Raster) => bits.every((byte) => byte === 0);

/** Each warning as `code@element.cell`, with `!` for an error. */
export const faults = ({ warnings }: Pick<Page, "warnings">) =>
  warnings.map(
    ({ code, severity, element, cell }) =>
      `${code}${severity === "error" ? "!" : ""}@${element ?? "label"}${cell === null ? "" : `.${cell}`}`,
  );

// The caller's options, split into plain data for the engine and the functions that answer its needs.
import type { Options } from "../generated/engine/engine.js";
import { LabelError } from "./errors.ts";
import type { FontInfo, HostFont, HostOptions, LabelOptions } from "./types.ts";

export interface Host {
  font(id: string): Promise<Uint8Array>;
  /** A file, or the text that embeds one. */
  picture(name: string): Promise<Uint8Array | string | undefined>;
}

const fontIds = new WeakMap<object, string>();
let fontCount = 0;

function fontId({ id, data }: HostFont): string {
  if (id !== undefined) return `host:${id}`;
  if (!fontIds.has(data)) fontIds.set(data, `host#${++fontCount}`);
  return fontIds.get(data) ?? "";
}

export function hostOf({ fonts = [], loadImage }: HostOptions): Host {
  return {
    async font(id) {
      const font = fonts.find((candidate) => fontId(candidate) === id);
      if (!font) throw LabelError.of("loadFailed", id);
      try {
        return typeof font.data === "function" ? await font.data() : font.data;
      } catch (cause) {
        throw LabelError.of("loadFailed", font.family, cause);
      }
    },
    picture: async (name) => loadImage?.(name),
  };
}

const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** The wall clock's reading, as seconds since 1970 on that same clock. */
function wallSeconds(now: Date | string): number {
  if (typeof now !== "string") {
    if (Number.isNaN(now.getTime())) throw LabelError.of("badOption", "now is an invalid date");
    return Math.floor(now.getTime() / 1000 - now.getTimezoneOffset() * 60);
  }
  const [, year, month, day, hour = "00", minute = "00", second = "00"] = ISO.exec(now.trim()) ?? [];
  const written = `${year}-${month}-${day}T${hour}:${minute}:${second}.000Z`;
  const time = new Date(written);
  // A day that does not exist, such as 30 February, comes back as another.
  if (time.toJSON() !== written) throw LabelError.of("badOption", `now is "${now}", not like 2026-03-01T09:30:00`);
  return time.getTime() / 1000;
}

function styleOf({ bold, italic = false, weight = bold ? 700 : 400 }: HostFont): Omit<FontInfo, "family"> {
  return { bold: bold ?? weight >= 600, italic, weight: Math.round(weight) };
}

export function engineOptions(options: LabelOptions): Options {
  const { dpi = 203, now = new Date(), fonts = [], codeColumns, printWidth, printOffset } = options;
  if (!Number.isInteger(dpi) || dpi < 1 || dpi > 1e6) throw LabelError.of("badOption", `dpi is ${dpi}`);
  return {
    dpi,
    now: wallSeconds(now),
    fonts: fonts.map((font) => ({ id: fontId(font), family: font.family, ...styleOf(font) })),
    codeColumns: codeColumns ? [...codeColumns] : null,
    printWidth: printWidth ?? null,
    printOffset: printOffset ? [printOffset.x, printOffset.y] : null,
  };
}

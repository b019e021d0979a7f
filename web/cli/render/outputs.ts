// What `render` may replace: its own kinds of file, and the pictures of an earlier run.
import { mkdirSync, writeFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ExportFormat } from "../../common/labels/export.ts";
import { type FileKind, kindStarting, outputTarget, realTarget } from "../output.ts";

export const FILE_KINDS: Record<ExportFormat, FileKind> = {
  // Ours begin with their first label's dots. A contract or an invoice is no such file.
  pdf: kindStarting("label PDF", /^%PDF-1\.6\n%.{4}\n2 0 obj\n<<\/Type\/XObject\/Subtype\/Image\/ColorSpace/s),
  pbm: kindStarting("PBM", /^P4\s\d/),
  zpl: kindStarting("ZPL", /^(\^XA|~SD)/),
  tspl: kindStarting("TSPL", /^SIZE \d/),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the file starts with ESC
  escpos: kindStarting("ESC/POS", /^\x1b@\x1d/),
  cpcl: kindStarting("CPCL", /^! \d/),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: zeros come before the first ESC
  "brother-ql": kindStarting("Brother raster", /^\0{200,400}\x1b@\x1bi/),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the file starts with ESC
  dymo: kindStarting("DYMO", /^\x1b(@\x1b[cdeg]\x1bh|A\x01\x1bs)/),
  niimbot: kindStarting("NIIMBOT", /^UU!.{3}\xaa\xaa/s),
};

/** One bit a dot, with its resolution next. A photo that is named after a number is no such picture. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes of a PNG header
const LABEL_PICTURE = kindStarting("label PNG", /^\x89PNG.{8}IHDR.{8}\x01\x00.{11}pHYs/s);
const PAGE_NAME = /^(\d{6,})\.png$/i;

const nameOf = (page: number): string => `${String(page).padStart(6, "0")}.png`;

/** A folder that holds the pages of one run, and no label from an earlier one. */
export class PictureFolder {
  private constructor(private readonly path: string) {}

  /** Removes the earlier pictures, unless a page from `first` to `last` would replace some other file. */
  static async clear(out: string, first: number, last: number, inputs: readonly string[]): Promise<PictureFolder> {
    const folder = await realTarget(out);
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return [];
      throw error;
    });
    const earlier: string[] = [];
    for (const entry of entries) {
      const page = Number(PAGE_NAME.exec(entry.name)?.[1]);
      if (Number.isNaN(page)) continue;
      const path = join(folder, entry.name);
      const isWritten = first <= page && page <= last && entry.name.toLowerCase() === nameOf(page);
      if (isWritten) await outputTarget(path, { ...LABEL_PICTURE, streams: false }, inputs);
      const isOurs = isWritten || (entry.isFile() && (await LABEL_PICTURE.matches(path)));
      if (isOurs && entry.name === nameOf(page)) earlier.push(path);
    }
    for (const path of earlier) await rm(path);
    return new PictureFolder(folder);
  }

  write(page: number, png: Uint8Array): void {
    mkdirSync(this.path, { recursive: true });
    writeFileSync(join(this.path, nameOf(page)), png);
  }
}

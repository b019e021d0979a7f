import { assetPicture } from "../../common/assets/api.ts";
import { fontFile } from "../../common/fonts/api.ts";
import { readBatchColumns } from "../../common/printing/api.ts";
import { type ColumnLoaders, withRows } from "../../common/printing/column-loaders.ts";
import { type LabelColumns, PICTURE_PREFIX } from "../../common/printing/fields.ts";
import type { Loaders } from "../../common/printing/labels.ts";
import { CallError, call } from "../core/api.ts";
import { bytesOf } from "../core/files.ts";

/** A job outlives its assets and their pictures. A label without its picture is a warning, and must not stop it. */
const PICTURE_GONE = ["notFound", "noLongerValid", "outOfScope"];

export async function readParts(id: number, part: number, parts: number): Promise<LabelColumns[]> {
  return (await call(readBatchColumns, { id, part, parts })).parts;
}

/** Rows, fonts and pictures, from the server. */
export const columnLoaders: ColumnLoaders = {
  columns: async (id, part) => (await readParts(id, part, 1))[0] ?? {},
  font: async (hash) => bytesOf(await call(fontFile, { hash })),
  async picture(name) {
    if (!name.startsWith(PICTURE_PREFIX)) return undefined;
    const [assetId = "", picture] = name.slice(PICTURE_PREFIX.length).split(":");
    try {
      return await bytesOf(await call(assetPicture, { assetId, picture }));
    } catch (error) {
      if (error instanceof CallError && PICTURE_GONE.includes(error.code)) return undefined;
      throw error;
    }
  },
};

export const serverLoaders: Loaders = withRows(columnLoaders);

import { assetPicture } from "../../common/assets/api.ts";
import { fontFile } from "../../common/fonts/api.ts";
import { readBatchPart } from "../../common/printing/api.ts";
import { PICTURE_PREFIX } from "../../common/printing/fields.ts";
import type { Supplies } from "../../common/printing/labels.ts";
import { CallError, call } from "../core/api.ts";
import { bytesOf } from "../core/files.ts";

/** Rows, fonts and pictures, from the server. */
export const supplies: Supplies = {
  part: async (id, part) => (await call(readBatchPart, { id, part })).assets,
  font: async (hash) => bytesOf(await call(fontFile, { hash })),
  async picture(name) {
    if (!name.startsWith(PICTURE_PREFIX)) return undefined;
    const [assetId = "", picture] = name.slice(PICTURE_PREFIX.length).split(":");
    try {
      return await bytesOf(await call(assetPicture, { assetId, picture }));
    } catch (error) {
      if (error instanceof CallError && error.code === "notFound") return undefined;
      throw error;
    }
  },
};

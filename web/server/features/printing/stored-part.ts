// How a part of a batch is stored. Parts are kept for reprints, so every version must stay readable.
//
// Version 1 is the deflated JSON of `byRows`. A new field of `labelAsset` needs a default for it.
// Version 2 is `VERSION_2` and then the JSON of `labelColumns`, in Brotli. A field that it lacks is that of `BLANK_ROW`.
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants, inflateRaw } from "node:zlib";
import { z } from "zod";
import { idsOf } from "../../../common/collections.ts";
import { fromColumns, toColumns } from "../../../common/printing/columns.ts";
import { type LabelAsset, labelAsset, labelColumns } from "../../../common/printing/fields.ts";
import type { PrintPartRow } from "./tables.ts";

const byRows = z.object({ version: z.literal(1), assets: z.array(labelAsset) });
/** No deflated data begins with 255. */
const VERSION_2 = Buffer.of(255, 2);

/** A usual part fits, and so takes one trip to zlib's thread. */
const chunkSize = 128 * 1024;
/** This is over twice as quick as the quickest deflate, for about the same size. */
const QUICKEST = { [constants.BROTLI_PARAM_QUALITY]: 0 };

const compress = promisify(brotliCompress);
const decompress = promisify(brotliDecompress);
const inflate = promisify(inflateRaw);

export async function pack(assets: readonly LabelAsset[]): Promise<Pick<PrintPartRow, "content" | "assetIds">> {
  const compressed = await compress(JSON.stringify(toColumns(assets)), { chunkSize, params: QUICKEST });
  return { content: Buffer.concat([VERSION_2, compressed]), assetIds: JSON.stringify(idsOf(assets)) };
}

export function isByColumns(content: Uint8Array): boolean {
  return VERSION_2.equals(content.subarray(0, VERSION_2.length));
}

/** Of a part that `isByColumns`. */
export function columnsJsonOf(content: Uint8Array): Promise<Buffer> {
  return decompress(content.subarray(VERSION_2.length), { chunkSize });
}

export async function unpack(content: Uint8Array): Promise<LabelAsset[]> {
  if (!isByColumns(content)) return byRows.parse(JSON.parse((await inflate(content)).toString())).assets;
  const json = await columnsJsonOf(content);
  return fromColumns(labelColumns.parse(JSON.parse(json.toString())));
}

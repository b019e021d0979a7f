// How a part of a batch is stored. Parts are kept for reprints, so every version must stay readable.
import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { z } from "zod";
import { fromColumns, toColumns } from "../../../common/printing/columns.ts";
import { type LabelAsset, labelAsset, labelColumns } from "../../../common/printing/fields.ts";
import type { PrintPartRow } from "./tables.ts";

/** The usual level would take longer than all the rest of freezing. */
const ZLIB_OPTIONS = { level: 1, chunkSize: 64 * 1024 };

/** A new field of `labelAsset` needs a default for version 1. In version 2 it has its value in `BLANK_ROW`. */
const storedPart = z.discriminatedUnion("version", [
  z.object({ version: z.literal(1), assets: z.array(labelAsset) }),
  z.object({ version: z.literal(2), columns: labelColumns }),
]);
const COLUMNS_HEAD = '{"version":2,"columns":';

export async function pack(assets: readonly LabelAsset[]): Promise<Pick<PrintPartRow, "content" | "assetIds">> {
  const json = `${COLUMNS_HEAD}${JSON.stringify(toColumns(assets))}}`;
  const content = await promisify(deflateRaw)(json, ZLIB_OPTIONS);
  return { content, assetIds: JSON.stringify(assets.map(({ id }) => id)) };
}

const inflate = (content: Uint8Array): Promise<Buffer> => promisify(inflateRaw)(content, ZLIB_OPTIONS);

export async function unpack(content: Uint8Array): Promise<LabelAsset[]> {
  const part = storedPart.parse(JSON.parse((await inflate(content)).toString()));
  return part.version === 1 ? part.assets : fromColumns(part.columns);
}

/** The JSON of a part's `labelColumns`, without parsing it. Undefined for a part of another version. */
export async function columnsJsonOf(content: Uint8Array): Promise<Buffer | undefined> {
  const json = await inflate(content);
  const isByColumns = json.toString("utf8", 0, COLUMNS_HEAD.length) === COLUMNS_HEAD;
  return isByColumns ? json.subarray(COLUMNS_HEAD.length, -1) : undefined;
}

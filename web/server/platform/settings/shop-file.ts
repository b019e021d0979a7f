// The operator's file of banners and suppliers. It is read once, at start-up, with its pictures.

import { readFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { asTyped } from "../../../common/language.ts";

const MAX_IMAGE_BYTES = 2 ** 20;
const IMAGE_TYPES = new Map([
  [".png", "png"],
  [".jpg", "jpeg"],
  [".jpeg", "jpeg"],
  [".webp", "webp"],
  [".svg", "svg+xml"],
]);

const wording = z.union([z.string().transform(asTyped), z.object({ zh: z.string(), en: z.string() })]);
const item = z.strictObject({
  title: wording,
  description: wording.prefault(""),
  link: z.url({ protocol: /^(https?|mailto|tel)$/ }).optional(),
  image: z.string().optional(),
});
const catalog = z.strictObject({
  version: z.literal(1).default(1),
  banners: z.array(item).default([]),
  consult: z.array(item).default([]),
});
type Catalog = z.output<typeof catalog>;

/** Sent inside the answer, so that the page calls no other host. */
function dataUrl(path: string): string {
  const type = IMAGE_TYPES.get(extname(path).toLowerCase());
  if (!type) throw new Error(`${path} is not a PNG, JPEG, WebP or SVG file`);
  const bytes = readFileSync(path);
  if (bytes.length > MAX_IMAGE_BYTES) throw new Error(`${path} is larger than 1 MB`);
  return `data:image/${type};base64,${bytes.toString("base64")}`;
}

function readCatalog(path: string): Catalog {
  const parsed = catalog.parse(JSON.parse(legacyHookDecode(readFileSync(path))));
  for (const each of [...parsed.banners, ...parsed.consult]) each.image &&= dataUrl(resolve(dirname(path), each.image));
  return parsed;
}

/** The setting: a path in, the catalogue out. */
export const shopFile = z.string().transform((path, context) => {
  try {
    return readCatalog(path);
  } catch (error) {
    context.addIssue(error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message);
    return z.NEVER;
  }
});

import { type FontRef, fontFile, listFonts } from "../../common/fonts/api.ts";
import type { HostFont } from "../../common/labels/types.ts";
import { call } from "../core/api.ts";

/** For the engine, which fetches a file only when a label uses it. */
export function hostFonts(fonts: readonly FontRef[]): HostFont[] {
  return fonts.map(({ hash, family, bold }) => ({
    id: hash,
    family,
    bold,
    data: async () => new Uint8Array(await (await call(fontFile, { hash })).arrayBuffer()),
  }));
}

export async function companyFonts(): Promise<HostFont[]> {
  return hostFonts(await call(listFonts, {}));
}

import { codeAfter } from "../../../common/assets/rules.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { nextCodeOfCompany } from "../assets/codes.ts";
import { codeKeyOf, holdersOfCodes, type NewAsset } from "../assets/store/index.ts";

const BATCH = 2000;

/** Gives the assets with no code the next free ones of the company's pattern. */
export async function generateCodes(scope: Scope, assets: readonly NewAsset[]): Promise<void> {
  const uncoded = assets.filter(({ code }) => code === "");
  if (uncoded.length === 0) return;
  let next = await nextCodeOfCompany(scope);
  const inFile = new Set(assets.map(({ code }) => codeKeyOf(code)));

  for (let given = 0; given < uncoded.length; ) {
    const codes = Array.from({ length: BATCH }, (_, index) => codeAfter(next, index));
    next = codeAfter(next, BATCH);
    const taken = await holdersOfCodes(scope, codes.map(codeKeyOf));
    for (const code of codes.filter((code) => !taken.has(codeKeyOf(code)) && !inFile.has(codeKeyOf(code)))) {
      const asset = uncoded[given++];
      if (asset) asset.code = code;
    }
  }
}

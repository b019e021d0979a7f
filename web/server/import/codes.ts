import { sql } from "kysely";
import { codeKeyOf, holdersOfCodes, type NewAsset } from "../assets/store/index.ts";
import type { Scope } from "../scope/scope.ts";

const BATCH = 2000;

/** Gives the assets with no code the next free ones of the company's pattern. */
export async function generateCodes(scope: Scope, assets: readonly NewAsset[]): Promise<void> {
  const uncoded = assets.filter(({ code }) => code === "");
  if (uncoded.length === 0) return;
  const { codePrefix, codeDigits } = scope.actor.settings;
  const prefixKey = codeKeyOf(`${codePrefix}0`).slice(0, -1);
  const latest = await scope
    .companyAssets("both")
    .select("codeKey")
    .where("codeKey", ">=", `${prefixKey}0`)
    .where("codeKey", "<", `${prefixKey}:`)
    .where(sql<number>`length("codeKey")`, "=", [...prefixKey].length + codeDigits)
    .orderBy("codeKey", "desc")
    .limit(BATCH)
    .execute();
  const numbers = latest.map(({ codeKey }) => codeKey.slice(prefixKey.length));
  let last = Number(numbers.find((digits) => /^\d+$/.test(digits)) ?? 0);
  const inFile = new Set(assets.map(({ code }) => codeKeyOf(code)));

  for (let given = 0; given < uncoded.length; ) {
    const codes = Array.from({ length: BATCH }, () => codePrefix + String(++last).padStart(codeDigits, "0"));
    const taken = await holdersOfCodes(scope, codes.map(codeKeyOf));
    for (const code of codes.filter((code) => !taken.has(codeKeyOf(code)) && !inFile.has(codeKeyOf(code)))) {
      const asset = uncoded[given++];
      if (asset) asset.code = code;
    }
  }
}

import { codeAfter, splitCode } from "../../../common/assets/rules.ts";
import type { RefusedCode } from "../../../common/import/read-register.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { eachInSlices, giveWay, mapInSlices } from "../../platform/work/slices.ts";
import { type ImportedSeries, nextCodeOfCompany } from "../assets/codes.ts";
import { codeKeyOf, holdersOfCodes, type NewAsset } from "../assets/store/index.ts";

const BATCH = 1000;

function seriesKeyOf(code: string): string {
  const { prefix, digits, suffix } = splitCode(code);
  return `${prefix} ${digits.length} ${suffix}`;
}

/** The numbered series that at least half of the new assets' own codes belong to. It goes on after the refused ones. */
export async function commonestSeries(
  assets: readonly NewAsset[],
  refused: readonly RefusedCode[],
): Promise<ImportedSeries | undefined> {
  const found = new Map<string, ImportedSeries>();
  let commonest: ImportedSeries | undefined;
  let coded = 0;
  await eachInSlices(assets, ({ code }) => {
    if (code !== "") coded++;
    if (!/\d/.test(code)) return;
    const key = seriesKeyOf(code);
    const series = found.get(key) ?? { seriesCode: code, seriesSize: 0 };
    found.set(key, series);
    series.seriesSize++;
    if (code > series.seriesCode) series.seriesCode = code;
    if (series.seriesSize > (commonest?.seriesSize ?? 0)) commonest = series;
  });
  await eachInSlices(refused, ({ code }) => {
    const series = /\d/.test(code) ? found.get(seriesKeyOf(code)) : undefined;
    if (series && code > series.seriesCode) series.seriesCode = code;
  });
  return commonest && commonest.seriesSize * 2 >= coded ? commonest : undefined;
}

/** Gives the assets with no code the next free ones of the company's pattern, which may be the file's own. */
export async function generateCodes(
  scope: Scope,
  assets: readonly NewAsset[],
  refused: readonly RefusedCode[],
  series?: ImportedSeries,
): Promise<void> {
  const uncoded: NewAsset[] = [];
  const coded: NewAsset[] = [];
  await eachInSlices(assets, (asset) => (asset.code === "" ? uncoded : coded).push(asset));
  if (uncoded.length === 0) return;
  let next = await nextCodeOfCompany(scope, series);
  const inFile = new Set(await mapInSlices([...coded, ...refused], ({ code }) => codeKeyOf(code)));

  for (let given = 0; given < uncoded.length; ) {
    await giveWay();
    const codes = Array.from({ length: BATCH }, (_, index) => codeAfter(next, index));
    next = codeAfter(next, BATCH);
    const taken = await holdersOfCodes(scope, codes.map(codeKeyOf));
    for (const code of codes.filter((code) => !taken.has(codeKeyOf(code)) && !inFile.has(codeKeyOf(code)))) {
      const asset = uncoded[given++];
      if (asset) asset.code = code;
    }
  }
}

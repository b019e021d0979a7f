// Which assets a code, a link, a serial number or an EPC stands for.

import { aliasKey } from "../../../../common/assets/aliases.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { addTo, idsOf } from "../../../../common/collections.ts";
import { codeOfScan } from "../../../../common/inventory/model.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { eachInSlices, mapInSlices } from "../../../platform/work/slices.ts";
import { codeKeyOf } from "../store/rows.ts";

const TEXTS_AT_ONCE = 1000;

/** A text may be a code as it is, or the link on a label. */
export const codeKeysOf = (text: string): string[] => [codeKeyOf(text), codeKeyOf(codeOfScan(text))];

/** For each key, the asset in the register that has this code, or else the one that last had it. */
async function ownersOfCodes(scope: Scope, keys: readonly string[]): Promise<Map<string, number>> {
  const present = await scope.companyAssets().select(["codeKey", "id"]).where(scope.among("codeKey", keys)).execute();
  const owners = new Map(present.map(({ codeKey, id }) => [codeKey, id]));
  const unowned = keys.filter((key) => !owners.has(key));
  if (unowned.length === 0) return owners;
  const former = await scope.select("formerCodes").selectAll().where(scope.among("codeKey", unowned)).execute();
  for (const { codeKey, assetId } of former) owners.set(codeKey, assetId);
  return owners;
}

async function ownersOfAliases(scope: Scope, keys: readonly string[]): Promise<Map<string, number[]>> {
  const owners = new Map<string, number[]>();
  const rows = await scope.select("assetAliases").selectAll().where(scope.among("alias", keys)).execute();
  for (const { alias, assetId } of rows) addTo(owners, alias, assetId);
  return owners;
}

/** Adds the texts that name any of the user's assets to `named`. */
async function findNamed(scope: Scope, texts: readonly string[], named: Map<string, number[]>): Promise<void> {
  const keyed = texts.map((text) => ({ text, codeKeys: codeKeysOf(text), alias: aliasKey(text) }));
  const byCode = await ownersOfCodes(scope, [...new Set(keyed.flatMap(({ codeKeys }) => codeKeys))]);
  const byAlias = await ownersOfAliases(scope, [...new Set(keyed.map(({ alias }) => alias))]);
  const candidates = [...byCode.values(), ...[...byAlias.values()].flat()];
  if (candidates.length === 0) return;
  const rows = await scope.assets().select("id").where(scope.among("id", candidates)).execute();
  const visible = new Set(idsOf(rows));
  for (const { text, codeKeys, alias } of keyed) {
    const coded = codeKeys.flatMap((key) => byCode.get(key) ?? []);
    const owner = coded.find((id) => visible.has(id));
    const ids = owner === undefined ? (byAlias.get(alias) ?? []).filter((id) => visible.has(id)) : [owner];
    if (ids.length > 0) named.set(text, ids);
  }
}

/** The user's assets for each text that names any. A code settles it; several assets may share a serial number. */
export async function assetsNamed(scope: Scope, texts: readonly string[]): Promise<Map<string, number[]>> {
  const named = new Map<string, number[]>();
  for (const batch of batchesOf(texts, TEXTS_AT_ONCE)) await findNamed(scope, batch, named);
  return named;
}

function piecesOf(text: string, separator: RegExp): string[] {
  const pieces = text.split(separator).map((piece) => piece.trim());
  return [...new Set(pieces)].filter(Boolean);
}

/**
 * The assets of a pasted list, and its entries that name none. A code may hold commas and spaces, so a line is parted
 * at them only if it names nothing as it is.
 */
export async function assetsOfList(scope: Scope, list: string): Promise<{ ids: number[]; notFound: string[] }> {
  const entriesOf = (line: string): string[] => piecesOf(line, /[,;，；、]/);
  const wordsOf = (entry: string): string[] => piecesOf(entry, /\s/);
  const lines = piecesOf(list, /[\r\n\t]/);
  const readings = new Set(lines);
  await eachInSlices(lines, (line) => {
    for (const entry of entriesOf(line)) {
      readings.add(entry);
      for (const word of wordsOf(entry)) readings.add(word);
    }
  });
  const named = await assetsNamed(scope, [...readings]);
  const isKnown = (text: string): boolean => named.has(text);
  const readEntry = (entry: string): string[] =>
    !isKnown(entry) && wordsOf(entry).some(isKnown) ? wordsOf(entry) : [entry];
  const texts = await mapInSlices(lines, (line) => (isKnown(line) ? [line] : entriesOf(line).flatMap(readEntry)));
  const distinct = [...new Set(texts.flat())];
  return {
    ids: distinct.flatMap((text) => named.get(text) ?? []),
    notFound: distinct.filter((text) => !isKnown(text)),
  };
}

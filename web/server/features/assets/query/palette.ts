// What a typed or scanned text may lead to.

import { sql } from "kysely";
import { type Findings, findAnything } from "../../../../common/assets/find.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { codesInBarcode } from "../../../../common/inventory/barcode-forms.ts";
import { placeIdIn } from "../../../../common/places/label.ts";
import { sortedByText } from "../../../../common/text/order.ts";
import { nameMatcher, searchForm, wordsOf } from "../../../../common/text/words.ts";
import { inOrderOf } from "../../../platform/db/by-text.ts";
import { route } from "../../../platform/http/route.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { visibleStaff } from "../../organization/lists.ts";
import { isPersonMatching, peopleInOrder } from "../../organization/people-names.ts";
import { placesInOrder } from "../place-names.ts";
import { placeWithId, visiblePlaces } from "../place-tree.ts";
import { AssetSet } from "../search/asset-set.ts";
import { withParts } from "../search/find.ts";
import { wordIn } from "../search/keyword.ts";
import { matchAssets } from "./filter.ts";
import { assetsNamed } from "./named.ts";

/** A longer text can only be a link. */
const LONGEST_KEYWORD = 100;
const IDS_AT_ONCE = 100;

async function placeOfLabel(scope: Scope, text: string): Promise<number | undefined> {
  const id = placeIdIn(text);
  const place = id === undefined ? undefined : await placeWithId(scope, id);
  if (!place) return undefined;
  return (await visiblePlaces(scope).select("id").where("places.id", "=", place.id).executeTakeFirst())?.id;
}

/** What the text names as it is, or else as a code that its barcode has padded. */
async function assetsOfScan(scope: Scope, text: string): Promise<number[]> {
  const named = await assetsNamed(scope, [text, ...codesInBarcode(text)]);
  const own = named.get(text) ?? [];
  return own.length > 0 ? own : [...new Set([...named.values()].flat())];
}

async function describeAssets(scope: Scope, ids: readonly number[]): Promise<Findings["assets"]> {
  const user = sql<string | null>`(select name from staff where staff.id = assets."staffId")`.as("user");
  const assets = scope.assets().select(["id", "code", "name", "status", "serial", "departmentId", "location", user]);
  const rows = await assets.where(scope.among("assets.id", ids)).execute();
  const tree = await scope.departmentTree();
  return inOrderOf(ids, rows).map((row) => ({
    id: row.id,
    assetCoding: row.code,
    assetName: row.name,
    status: row.status,
    serial: row.serial,
    StaffName: row.user ?? "",
    deptLabel: tree.label(row.departmentId),
    depositSite: row.location,
  }));
}

/** The named ones first, then those that match by their code, name or serial number, then the rest. Each newest first. */
async function bestAssets(
  scope: Scope,
  keyword: string,
  named: readonly number[],
  length: number,
): Promise<Pick<Findings, "assetCount" | "assets">> {
  const exact = AssetSet.of(named);
  const matching = keyword === "" ? exact : (await matchAssets(scope, { keyword })).assets.or(exact);
  const ownWords = wordsOf(keyword).map((word) => wordIn(word, ["code", "name", "serial"]));
  const close = matching.size > 1 ? await withParts(scope, matching, ownWords) : matching;
  const newest = (assets: AssetSet): number[] => assets.ids(Math.max(assets.size - length, 0)).reverse();
  const ids = [...new Set([exact, close, matching].flatMap(newest))].slice(0, length);
  return { assetCount: matching.size, assets: await describeAssets(scope, ids) };
}

/** Their ids: whole names first, then those that begin with the words. Equals keep their order. */
function closestFirst(items: readonly { id: number; name: string }[], words: readonly string[]): number[] {
  const text = words.join(" ");
  const matches = nameMatcher(text);
  const whole: number[] = [];
  const beginning: number[] = [];
  const others: number[] = [];
  for (const { id, name } of items) {
    if (!matches(name.slice(0, text.length))) others.push(id);
    else if (name.length > text.length) beginning.push(id);
    else whole.push(id);
  }
  return [...whole, ...beginning, ...others];
}

/** The first few of these ids that `readVisible` gives a row for. */
async function firstVisible<Row extends { id: number }>(
  ids: readonly number[],
  length: number,
  readVisible: (ids: number[]) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const batch of batchesOf(ids, IDS_AT_ONCE)) {
    rows.push(...inOrderOf(batch, await readVisible(batch)));
    if (rows.length >= length) break;
  }
  return rows.slice(0, length);
}

async function bestPeople(scope: Scope, words: readonly string[], length: number): Promise<Findings["people"]> {
  const tests = words.map(isPersonMatching);
  const matching = (await peopleInOrder(scope)).filter((person) => tests.every((test) => test(person)));
  const people = visibleStaff(scope, true).select(["id", "name", "jobNumber", "departmentId", "hasLeft"]);
  const rows = await firstVisible(closestFirst(matching, words), length, (ids) =>
    people.where(scope.among("id", ids)).execute(),
  );
  const tree = await scope.departmentTree();
  return rows.map(({ id, name, jobNumber, departmentId, hasLeft }) => ({
    id,
    name,
    jobNumber,
    deptLabel: tree.label(departmentId),
    hasLeft: hasLeft === 1,
  }));
}

type InTree = Findings["places"][number];

/** Those with every word somewhere in their path, and one at least in their own name. Texts are in search form. */
function bestInTree(all: readonly InTree[], words: readonly string[]): number[] {
  const tests = words.map(nameMatcher);
  const matching = all.filter(
    ({ name, path }) => tests.some((test) => test(name)) && tests.every((test) => test(path)),
  );
  return closestFirst(matching, words);
}

async function bestDepartments(scope: Scope, words: readonly string[], length: number): Promise<InTree[]> {
  const tree = await scope.departmentTree();
  const own = [...tree.byId.values()].filter(({ id }) => scope.coversDepartment(id));
  const withPaths = own.map(({ id, name }) => ({ id, name, path: tree.pathText(id) }));
  const sorted = sortedByText(withPaths, ({ path }) => path);
  const searched = sorted.map(({ id, name, path }) => ({ id, name: searchForm(name), path: searchForm(path) }));
  return inOrderOf(bestInTree(searched, words).slice(0, length), withPaths);
}

async function bestPlaces(scope: Scope, words: readonly string[], length: number): Promise<InTree[]> {
  const places = visiblePlaces(scope).select(["id", "name", "path"]);
  const best = bestInTree(await placesInOrder(scope), words);
  return firstVisible(best, length, (ids) => places.where(scope.among("places.id", ids)).execute());
}

async function find(scope: Scope, text: string, length: number): Promise<Findings> {
  const placeId = await placeOfLabel(scope, text);
  const named = text === "" ? [] : await assetsOfScan(scope, text);
  const [assetId] = named.length === 1 ? named : [];
  const exactAsset = assetId === undefined ? null : ({ kind: "asset", id: assetId } as const);
  const keyword = text.length <= LONGEST_KEYWORD && length > 0 ? text : "";
  const words = wordsOf(keyword);
  const hasWords = words.length > 0;
  return {
    exact: placeId === undefined ? exactAsset : { kind: "place", id: placeId },
    ...(await bestAssets(scope, hasWords ? keyword : "", named, length)),
    people: hasWords ? await bestPeople(scope, words, length) : [],
    departments: hasWords ? await bestDepartments(scope, words, length) : [],
    places: hasWords ? await bestPlaces(scope, words, length) : [],
  };
}

export const findRoute = route(findAnything, ({ input: { text, length = 5 }, scope }) =>
  scope.snapshot((view) => find(view, text, length)),
);

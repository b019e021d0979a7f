// What the asset list must give, worked out from every asset's wire form with no index.
import { DATE_FILTERS, NUMBER_FILTERS, TEXT_FILTERS } from "../../web/common/assets/filter.ts";
import { isInRange } from "../../web/common/assets/search/keys.ts";
import { keysBetween, valueKey } from "../../web/common/assets/search/value-key.ts";
import { fold } from "../../web/common/fold.ts";
import { personKey, textKey } from "../../web/common/text/order.ts";
import { initialsAt } from "../../web/common/text/pinyin.ts";

const has = (text, part = "") => fold(text).includes(fold(part.trim()));
const isBlank = (value) => value === null || value === "";
const parametersOf = (asset) => JSON.parse(asset.attributeValues);

/** Every way to spell the name by its initials. */
function spellings(name) {
  let all = [""];
  const folded = fold(name);
  for (let at = 0; at < folded.length; at++)
    all = all.flatMap((start) => Array.from(initialsAt(folded, at), (letter) => start + letter));
  return all;
}

function hasWord(asset, word, hiddenParameter) {
  const names = [asset.assetName, asset.depositSite, asset.StaffName, ...asset.deptPath.split("/")];
  const parameters = Object.entries(parametersOf(asset)).filter(([name]) => name !== hiddenParameter);
  const texts = [...TEXT_FILTERS.map((column) => asset[column]), ...parameters.map(([, value]) => value)];
  if ([...texts, ...names, asset.jobNumber].some((text) => has(text, word))) return true;
  const mayBeInitials = /^[!-~]{2,}$/.test(word) && /[a-z]/.test(word);
  return mayBeInitials && names.flatMap(spellings).some((initials) => initials.includes(word));
}

function passesParameter(asset, { name, contains, is, from, to, blank }) {
  const value = parametersOf(asset)[name] ?? "";
  const [wanted, least, greatest] = [is, from, to].map((given) => given?.trim() || undefined);
  if ((wanted || least || greatest) && value === "") return false;
  return (
    has(value, contains) &&
    (!wanted || valueKey(value) === valueKey(wanted)) &&
    isInRange(valueKey(value), keysBetween(least, greatest)) &&
    (blank === undefined || blank === (value === ""))
  );
}

function inRange(value, from, to) {
  if (from === undefined && to === undefined) return true;
  return value !== null && !(value < from) && !(value > to);
}

export function scan(assets, filter, { today, tree, hiddenParameter }) {
  const words = fold(filter.keyword ?? "").split(/\s+/);
  const departments = filter.affiliatedDept && tree.withDescendants([filter.affiliatedDept]);
  const ranges = Object.entries({ ...DATE_FILTERS, ...NUMBER_FILTERS });
  const texts = TEXT_FILTERS.filter((column) => filter[column]);
  return assets.filter(
    (asset) =>
      words.every((word) => word === "" || hasWord(asset, word, hiddenParameter)) &&
      texts.every((column) => has(asset[column], filter[column])) &&
      ranges.every(([column, [from, to]]) => inRange(asset[column], filter[from], filter[to])) &&
      JSON.parse(filter.parameters ?? "[]").every((each) => passesParameter(asset, each)) &&
      (filter.blank?.split(",") ?? []).every((column) => isBlank(asset[column])) &&
      (filter.filled?.split(",") ?? []).every((column) => !isBlank(asset[column])) &&
      (!filter.status || asset.status === filter.status) &&
      (!(filter.notScrapped || filter.expired) || asset.status !== 32) &&
      (!filter.expired || (asset.expireDate !== null && asset.expireDate < today)) &&
      (!departments || departments.includes(asset.affiliatedDept)) &&
      (!filter.affiliatedStaff || asset.affiliatedStaff === filter.affiliatedStaff) &&
      (!filter.neverPrinted || !asset.printTime),
  );
}

const byName =
  (name, id, toKey = textKey) =>
  (asset) => [toKey(asset[name]), asset[id]];
const NAMED = {
  DeptName: byName("DeptName", "affiliatedDept"),
  affiliatedDept: byName("DeptName", "affiliatedDept"),
  FirstDeptName: byName("FirstDeptName", "affiliatedDept"),
  StaffName: byName("StaffName", "affiliatedStaff", personKey),
  affiliatedStaff: byName("StaffName", "affiliatedStaff", personKey),
  ClassifyName: byName("ClassifyName", "assetClassify"),
  assetClassify: byName("ClassifyName", "assetClassify"),
  createTime: () => [],
};

function keysOf(asset, sortKey) {
  if (sortKey in NAMED) return NAMED[sortKey](asset);
  if (sortKey.startsWith("parameter:")) {
    const value = parametersOf(asset)[sortKey.slice("parameter:".length)];
    return [value ? valueKey(value) : null];
  }
  // These two go by code point.
  if (sortKey === "EPC" || sortKey === "TID") return [Buffer.from(asset[sortKey]).toString("hex")];
  return [TEXT_FILTERS.includes(sortKey) ? textKey(asset[sortKey]) : asset[sortKey]];
}

const compare = (a, b) => (a === b ? 0 : a === null || (b !== null && a < b) ? -1 : 1);

export function sorted(assets, { sortKey, isASC }) {
  const keyed = assets.map((asset) => ({ asset, keys: [...keysOf(asset, sortKey), asset.id] }));
  keyed.sort((a, b) => a.keys.reduce((order, key, at) => order || compare(key, b.keys[at]), 0));
  return (isASC ? keyed : keyed.reverse()).map(({ asset }) => asset);
}

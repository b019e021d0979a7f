// A register's further columns of amounts, such as 月折旧额 or 税额, become parameters. They tell a price as surely as the
// price does, so a parameter whose name says that it is an amount is only for those who may see prices.
import { fold } from "../fold.ts";
import { type FieldChange, PRICE_FIELDS, parametersJson, readAttributes } from "./model.ts";

const NOTE = /[([【][^()[\]【】]*[)\]】]/g;
const MONEY_NOTE = /[([【/]\s*([万千美欧日港]?元|人民币|rmb|cny|usd|eur|gbp|hkd|jpy|[$¥€£])\s*([)\]】]|$)/;

const AMOUNT_WORDS = [
  /(?<!评)[价價]|[金净淨余餘总總税稅][额額]|[原净淨残殘现估总市减]值|折[旧舊]|摊销|成本|[费費]用?$|[租押]金|[货尾付]款$/,
  /\b(price|cost|amount|fee|tax|vat|nbv|depreciation|depr|amorti[sz]ation|impairment|salvage)s?\b/,
  /(^|\b(book|net|market|resale|insured|replacement|residual|current|asset|total|original|purchase|fair) )value\b/,
];

/** These endings name something about an amount: 成本中心, 折旧方法, 报价单号, Cost center. */
const OTHER_ENDINGS = [
  /(号|码|方式|方法|政策|类型|类别|科目|中心|日期|时间|单位|部门|来源|依据|率|年限|期限|周期|[月期]数|月份|人|状态|币种)$/,
  /\b(center|centre|method|date|code|no|number|id|type|rate|period|life|account|currency|months|years)$/,
];

export function isAmountName(name: string): boolean {
  const text = fold(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
  if (MONEY_NOTE.test(text)) return true;
  const words = text
    .replace(NOTE, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return AMOUNT_WORDS.some((word) => word.test(words)) && !OTHER_ENDINGS.some((ending) => ending.test(words));
}

/** Takes and gives an asset's parameters as JSON. */
export function withoutAmountParameters(json: string): string {
  const parameters = Object.entries(readAttributes(json));
  return parametersJson(parameters.filter(([name]) => !isAmountName(name)));
}

export function withoutPriceChanges(changes: readonly FieldChange[]): FieldChange[] {
  return changes.flatMap((change) => {
    if (PRICE_FIELDS.includes(change.field)) return [];
    if (change.field !== "attributes") return [change];
    const from = withoutAmountParameters(String(change.from ?? "{}"));
    const to = withoutAmountParameters(String(change.to ?? "{}"));
    return from === to ? [] : [{ ...change, from, to }];
  });
}

import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import type { AssetInput } from "../../../common/assets/api.ts";
import { parameterMap, parametersJson } from "../../../common/assets/model.ts";
import { assetErrors, PARAMETER_LIMITS, parameterBytes } from "../../../common/assets/rules.ts";
import { type Parameter, suits } from "../../../common/classifications/api.ts";
import { LIMITS, sizeText } from "../../../common/limits.ts";

const JSON_STRING = /("(?:[^"\\]|\\.)*")(\s*:)?/g;

function parse(json: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json.trim() || "{}");
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  } catch {
    // Refused below, like any other shape.
  }
  throw assetErrors.parametersUnreadable();
}

/** A number too long for a double has lost its last digits: it must come as text. */
const isUnreadable = (value: unknown): boolean =>
  typeof value === "number" ? Math.abs(value) > Number.MAX_SAFE_INTEGER : typeof value === "object" && value !== null;

function readValues(given: AssetInput["attributeValues"]): Map<string, string> {
  const json = typeof given === "string" ? given : JSON.stringify(given ?? {});
  const object = parse(json);
  if (Object.values(object).some(isUnreadable)) throw assetErrors.parametersUnreadable();
  // The names come from the text: JSON.parse would let the second of two equal ones win in silence.
  const keys = [...json.matchAll(JSON_STRING)].flatMap(([, key = "", colon]) => (colon ? String(JSON.parse(key)) : []));
  const values = new Map<string, string>();
  for (const key of keys) {
    const name = key.trim();
    const value = String(object[key] ?? "").trim();
    if (name === "") throw assetErrors.parameterUnnamed();
    if (values.has(name)) throw assetErrors.parameterTwice({ name });
    values.set(name, value);
  }
  return values;
}

/** Parameters that were stored before there was a limit may stay, but not grow. */
export function areOversized(json: string, stored = ""): boolean {
  const bytes = parameterBytes(json);
  return bytes > LIMITS.parameterBytes && bytes > parameterBytes(stored);
}

export function refuseOversized(json: string, stored = ""): void {
  if (areOversized(json, stored)) throw assetErrors.parametersTooLong({ limit: sizeText(LIMITS.parameterBytes) });
}

/** Someone who may not see prices was not told the amounts among the parameters. She gives none, and they stay. */
function withStoredAmounts(given: Map<string, string>, stored: Map<string, string>): Map<string, string> {
  const name = [...given.keys()].find(isAmountName);
  if (name !== undefined) throw assetErrors.parameterIsAmount({ name });
  const staying = [...stored].filter(([each]) => isAmountName(each) || given.has(each));
  return new Map([...staying, ...given]);
}

/** The stored form of an asset's parameters. A value that it has already is never refused. */
export function checkedAttributes(
  given: AssetInput["attributeValues"],
  stored: string,
  parameters: readonly Parameter[],
  seesPrices: boolean,
): string {
  const before = parameterMap(stored);
  const values = seesPrices ? readValues(given) : withStoredAmounts(readValues(given), before);
  const changed = [...values].filter(([name, value]) => before.get(name) !== value);
  if (changed.length === 0 && values.size === before.size) return stored;
  const limits = PARAMETER_LIMITS;
  const isLong = changed.some(([name, value]) => name.length > limits.name || value.length > limits.value);
  if (isLong || values.size > Math.max(limits.count, before.size)) throw assetErrors.parametersTooLarge(limits);
  for (const [name, value] of changed) {
    const parameter = parameters.find((each) => each.name === name);
    if (parameter && value !== "" && !suits(parameter, value)) throw assetErrors.parameterValue({ name, value });
  }
  const json = parametersJson(values);
  refuseOversized(json, stored);
  return json;
}

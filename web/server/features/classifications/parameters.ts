// The definitions of a classification's parameters, as its form sends them.
import { assetErrors } from "../../../common/assets/rules.ts";
import {
  classificationErrors as errors,
  PARAMETER_TYPE_NAMES,
  type Parameter,
  type ParameterInput,
  ParameterType,
  readStoredParameters,
} from "../../../common/classifications/api.ts";
import { fold } from "../../../common/fold.ts";
import type { Language, Message } from "../../../common/language.ts";

function firstRepeat(words: readonly string[], keyOf = (word: string): string => word): string | undefined {
  const seen = new Set<string>();
  for (const word of words) {
    if (seen.has(keyOf(word))) return word;
    seen.add(keyOf(word));
  }
  return undefined;
}

export function checkedParameters(given: readonly ParameterInput[]): Parameter[] {
  if (given.some(({ name }) => name === "")) throw assetErrors.parameterUnnamed();
  const twice = firstRepeat(
    given.map(({ name }) => name),
    fold,
  );
  if (twice) throw assetErrors.parameterTwice({ name: twice });
  return given.map(({ name, type, items: typed }) => {
    const items = type === ParameterType.select ? typed.filter((item) => item !== "") : [];
    if (type === ParameterType.select && items.length === 0) throw errors.noItems({ name });
    const item = firstRepeat(items);
    if (item) throw errors.itemTwice({ name, item });
    return { name, type, items };
  });
}

/** From former name to new. No name may be both: values move in many transactions, and would be mixed up meanwhile. */
export function renamesIn(given: readonly ParameterInput[], stored: string): Map<string, string> {
  const known = new Set(readStoredParameters(stored).map(({ name }) => name));
  const renamed = given.filter(({ name, formerName = "" }) => formerName !== name && known.has(formerName));
  const renames = new Map(renamed.map(({ name, formerName = "" }) => [formerName, name]));
  const reused = given.find(({ name }) => renames.has(name));
  if (reused) throw errors.nameJustFreed({ name: reused.name });
  return renames;
}

/** Such as "Memory (Select 8G/16G), Bought (Date)". */
export function parametersText(stored: string): Message {
  const described = (language: Language): string[] =>
    readStoredParameters(stored).map(({ name, type, items }) => {
      const kind = `${PARAMETER_TYPE_NAMES[type][language]} ${items.join("/")}`.trim();
      return `${name} (${kind})`;
    });
  return { zh: described("zh").join("，"), en: described("en").join(", ") };
}

import type { AppError } from "../../../common/api/errors.ts";
import { assetErrors, isValidCode } from "../../../common/assets/rules.ts";
import type { Parameter } from "../../../common/classifications/api.ts";
import { messageOf } from "../../core/api.ts";
import { formatCount } from "../../core/format.ts";
import { readAmount } from "../../ui/amount.ts";
import { type Draft, filledRows } from "./draft.ts";
import type { useFormText } from "./text.ts";

type Problems = Partial<Record<keyof Draft, string | false>>;

/** The field that each of the server's refusals is about. */
export const REFUSALS: Record<string, keyof Draft> = {
  codeRequired: "assetCoding",
  duplicateCode: "assetCoding",
  residualTooHigh: "surplusValue",
  expiresTooEarly: "expireDate",
  unknownDepartment: "affiliatedDept",
  departmentOutOfScope: "affiliatedDept",
  unknownStaff: "affiliatedStaff",
  staffHasLeft: "affiliatedStaff",
};

function parameterProblem(draft: Draft, defined: readonly Parameter[]): AppError | undefined {
  const rows = filledRows(draft.parameters);
  const names = rows.map(({ name }) => name.trim());
  if (names.includes("")) return assetErrors.parameterUnnamed();
  const isDefined = (name: string): boolean => defined.some((parameter) => parameter.name === name);
  const name = names.find((each, index) => names.indexOf(each) < index || (rows[index]?.isCustom && isDefined(each)));
  return name === undefined ? undefined : assetErrors.parameterTwice({ name });
}

/** What can be told without the server. A field that the user has left alone has no problem, unless it is required. */
export function problemsOf(
  draft: Draft,
  initial: Draft,
  defined: readonly Parameter[],
  t: ReturnType<typeof useFormText>,
): Problems {
  const changed = (field: keyof Draft): boolean => draft[field] !== initial[field];
  const amount = (field: "buyPrice" | "surplusValue"): string | false =>
    changed(field) && Number.isNaN(readAmount(draft[field])) && t("badAmount");
  const whole = (field: "lossCycle" | "quantity", min: number, max: number): string | false => {
    const value = readAmount(draft[field]) ?? 0;
    const fits = Number.isInteger(value) && value >= min && value <= max;
    return changed(field) && !fits && t("badWhole", { min, max: formatCount(max) });
  };
  const code = draft.assetCoding?.trim();
  const badCode = code !== undefined && changed("assetCoding") && !isValidCode(code);
  const parameters = parameterProblem(draft, defined);
  return {
    assetCoding: badCode && messageOf(code === "" ? assetErrors.codeRequired() : assetErrors.codeInvalid()),
    assetName: draft.assetName.trim() === "" && messageOf(assetErrors.nameRequired()),
    buyPrice: amount("buyPrice"),
    surplusValue: amount("surplusValue"),
    lossCycle: whole("lossCycle", 0, 1200),
    quantity: whole("quantity", 1, 1_000_000_000),
    parameters: parameters !== undefined && messageOf(parameters),
  };
}

import { type RawBuilder, type SqlBool, sql } from "kysely";
import { findAsset, nextCode } from "../../common/assets/api.ts";
import { TEXT_LIMITS } from "../../common/assets/model.ts";
import { assetErrors, codeAfter, isValidCode, splitCode } from "../../common/assets/rules.ts";
import { fold } from "../../common/fold.ts";
import { route } from "../http/route.ts";
import type { Scope } from "../scope/scope.ts";
import { codeKeyOf } from "./store/index.ts";

export function checkCode(code: string): void {
  if (code === "") throw assetErrors.codeRequired();
  if (!isValidCode(code)) throw assetErrors.codeInvalid();
  if (code.length > TEXT_LIMITS.code) throw assetErrors.codeTooLong({ limit: TEXT_LIMITS.code });
}

/** The codes that differ from this one only in the value of its number. */
function inSeries(code: string): RawBuilder<SqlBool> {
  const { prefix, digits, suffix } = splitCode(code);
  const [head, tail] = [fold(prefix), fold(suffix)];
  const end = (digit: string): string => head + digit.repeat(digits.length) + tail;
  const rest = sql`substr("codeKey", ${sql.lit([...head].length + 1)})`;
  return sql`"codeKey" between ${end("0")} and ${end("9")}
    and length("codeKey") = ${sql.lit([...end("0")].length)} and ltrim(${rest}, '0123456789') = ${tail}`;
}

/** Former codes and those in the bin count as used: their labels may still be stuck on something. */
async function highestInSeries(scope: Scope, code: string): Promise<string | undefined> {
  const all = scope.db.selectFrom("assets").where("companyId", "=", scope.companyId).select("codeKey");
  const sources = [
    all.where("deletedAt", "is", null),
    all.where("deletedAt", "is not", null),
    scope.select("formerCodes").select("codeKey") as unknown as typeof all,
  ];
  const keys: string[] = [];
  for (const source of sources) {
    const row = await source.where(inSeries(code)).orderBy("codeKey", "desc").limit(1).executeTakeFirst();
    if (row) keys.push(row.codeKey);
  }
  return keys.sort().at(-1);
}

/** The code after the highest one of this code's series. A series that is full goes on with one more digit. */
export async function nextCodeLike(scope: Scope, code: string): Promise<string> {
  const { prefix, digits, suffix } = splitCode(code);
  const highest = await highestInSeries(scope, prefix + digits + suffix);
  const number = highest ? splitCode(highest).digits : digits;
  const next = codeAfter(prefix + number + suffix, 1);
  const isLonger = splitCode(next).digits.length > number.length;
  return isLonger && (await highestInSeries(scope, next)) ? nextCodeLike(scope, next) : next;
}

/** The asset that has the code now, or else the one that last had it. Undefined too when the user may not see it. */
export async function assetWithCode(
  scope: Scope,
  code: string,
): Promise<{ id: number; isFormerCode: boolean } | undefined> {
  const key = codeKeyOf(code);
  const holder = await scope
    .companyAssets()
    .select(["id", "departmentId"])
    .where("codeKey", "=", key)
    .executeTakeFirst();
  if (holder) return scope.coversDepartment(holder.departmentId) ? { id: holder.id, isFormerCode: false } : undefined;
  const formerHolder = scope.select("formerCodes").select("assetId").where("codeKey", "=", key);
  const former = await scope.assets().select("id").where("id", "=", formerHolder).executeTakeFirst();
  return former && { id: former.id, isFormerCode: true };
}

export const codeRoutes = [
  route(nextCode, ({ input, scope }) => {
    const { codePrefix, codeDigits } = scope.actor.settings;
    return nextCodeLike(scope, input.like ?? codePrefix + "0".repeat(codeDigits));
  }),
  route(findAsset, async ({ input, scope }) => {
    const found = await assetWithCode(scope, input.code);
    if (!found) throw assetErrors.unknownCode(input);
    return found;
  }),
];

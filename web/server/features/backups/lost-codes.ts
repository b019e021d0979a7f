// Labels that were printed after a backup are still stuck on things, so a restore keeps their codes from being offered.

import { splitCode } from "../../../common/assets/rules.ts";
import { MINUTE } from "../../../common/calendar.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { nextCodeOfCompany } from "../assets/codes.ts";
import { codeKeyOf } from "../assets/store/index.ts";

type Code = ReturnType<typeof splitCode>;

/** No vowels, so that a suffix spells no word. Five of them count the minutes of six years. */
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const SUFFIX_LETTERS = 5;

/**
 * No gap is sure to be wide enough, and a series that began after the backup has none. A suffix that comes from the
 * time is on no lost label, even if the same backup has been restored before.
 */
export function newCodeSuffix(): string {
  const minute = Math.floor(Date.now() / MINUTE);
  const letterAt = (place: number): string =>
    LETTERS.charAt(Math.floor(minute / LETTERS.length ** place) % LETTERS.length);
  return `-${Array.from({ length: SUFFIX_LETTERS }, (_, place) => letterAt(place)).join("")}`;
}

export async function setCodeSuffix(tx: WriteScope, codeSuffix: string): Promise<void> {
  await tx.updateCompany({ settings: JSON.stringify({ ...tx.actor.settings, codeSuffix }) });
}

// The gaps keep the numbers apart too, for people and for an admin who takes the suffix off.
/** An import may take a great many codes of the company's pattern. Other series grow by hand, or by copying. */
const GAP_IN_PATTERN = 100_000n;
const GAP_ELSEWHERE = 1000n;

export interface CodeKeys {
  /** Present and former codes, those in the bin included. */
  readonly ofAssets: ReadonlySet<string>;
  readonly printed: ReadonlySet<string>;
}

export async function readCodeKeys(scope: Scope): Promise<CodeKeys> {
  const keysOf = (rows: { codeKey: string }[]): Set<string> => new Set(rows.map(({ codeKey }) => codeKey));
  const present = scope.db.selectFrom("assets").select("codeKey").where("companyId", "=", scope.companyId);
  return {
    ofAssets: keysOf(await present.unionAll(scope.select("formerCodes").select("codeKey")).execute()),
    printed: keysOf(await scope.select("printedCodes").select("codeKey").execute()),
  };
}

/** So many numbers on, but at most a tenth of the series, and never past its end. */
function skip(digits: string, most: bigint): string {
  const size = 10n ** BigInt(digits.length);
  const number = BigInt(digits) + (size / 10n < most ? size / 10n : most);
  return String(number < size ? number : size - 1n).padStart(digits.length, "0");
}

/** The company's own prefix may end in digits, such as a year, which are no part of the number. */
async function nextOfCompany(scope: Scope): Promise<Code> {
  const { codePrefix: prefix, codeSuffix } = scope.actor.settings;
  const offered = await nextCodeOfCompany(scope);
  const next = offered.slice(0, offered.length - codeSuffix.length);
  const digits = next.slice(prefix.length);
  return next.startsWith(prefix) && /^\d+$/.test(digits) ? { prefix, digits, suffix: "" } : splitCode(next);
}

/** For each series, the code at the end of a gap after its highest one. */
async function gapEnds(scope: Scope, used: readonly string[]): Promise<string[]> {
  const highest = new Map<string, Code>();
  for (const key of used) {
    if (!/\d/.test(key)) continue;
    const code = splitCode(key);
    const series = [code.prefix, code.digits.length, code.suffix].join("\n");
    if (code.digits > (highest.get(series)?.digits ?? "")) highest.set(series, code);
  }
  const ends = [...highest.values()].map(({ prefix, digits, suffix }) => prefix + skip(digits, GAP_ELSEWHERE) + suffix);

  const { prefix, digits, suffix } = await nextOfCompany(scope);
  const last = String(BigInt(digits) - 1n).padStart(digits.length, "0");
  return [...ends, codeKeyOf(prefix + skip(last, GAP_IN_PATTERN) + suffix)];
}

/** `replaced` has the codes of the data that was replaced. With `leaveGaps`, there may have been others. */
export async function retireLostCodes(
  tx: WriteScope,
  replaced: CodeKeys | undefined,
  leaveGaps: boolean,
): Promise<void> {
  const { ofAssets, printed } = await readCodeKeys(tx);
  const lost = [...(replaced?.ofAssets ?? [])].filter((key) => !ofAssets.has(key));
  const gaps = leaveGaps ? await gapEnds(tx, [...ofAssets, ...printed]) : [];
  const retired = new Set([...lost, ...(replaced?.printed ?? []), ...gaps]);
  const rows = [...retired].filter((key) => !printed.has(key)).map((codeKey) => ({ codeKey }));
  await tx.insert("printedCodes", rows);
}

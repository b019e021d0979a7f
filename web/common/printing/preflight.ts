// Every label of a batch is drawn and looked at before the first is printed.
import { LabelError } from "../labels/errors.ts";
import { withTextOverruled } from "../labels/overrule.ts";
import type { Label, Page, Warning } from "../labels/types.ts";
import { hasInkOutside } from "../plugin/head.ts";
import type { EpcProblem } from "./epc.ts";
import type { LabelAsset } from "./fields.ts";
import type { Labels } from "./labels.ts";
import { type Run, toRuns } from "./plan.ts";

const ROWS_SIDE_BY_SIDE = 10;

/** A code that a reader did not get back from the final dots. */
export interface Unreadable {
  readonly code: "unreadable";
  readonly severity: "error";
  readonly element: number;
  readonly cell?: number;
  readonly detail: string;
}

/** Ink that the chosen printer cannot reach. It holds the whole print, but fails no row, since a PDF can still have it. */
const TOO_WIDE = { code: "tooWide", severity: "error" } as const;

/** Why a row's RFID tag cannot be written. `tagCopies`: the template makes several labels of the row. */
export interface TagFinding {
  readonly code: "tag";
  readonly severity: "error";
  readonly reason: EpcProblem | "tagCopies";
  readonly epc: string;
}

type Finding = Warning | Unreadable | TagFinding | typeof TOO_WIDE;

/** All problems of one kind on one element. */
export interface Problem {
  /** The first of them. */
  readonly example: Finding;
  readonly rows: number[];
}

export interface CheckedRow {
  /** 0 for a divider, and when the rows are the template's own. */
  readonly assetId: number;
  readonly isDivider?: true;
  readonly quantity: number;
  /** What the template makes of one copy: its copies column, twice that for a mirror print. */
  readonly labels: number;
  readonly failed: boolean;
  /** It has errors, and only of text, so the user may print it anyway. */
  readonly overrulable: boolean;
}

export interface Check {
  /** The first row that was checked. */
  readonly first: number;
  readonly rows: CheckedRow[];
  /** By a key that is the same in every part of a batch. */
  readonly problems: Map<string, Problem>;
}

export type CodeReader = (page: Page) => Promise<Unreadable[]>;

function keyOf(found: Finding): string {
  if (found.code === "tooWide") return found.code;
  if (found.code === "tag") return found.reason;
  const { code, severity, element, cell, detail } = found;
  const subject = code === "unmatchedColumn" || code === "badProperty" ? detail : "";
  return [code, severity, element, cell, subject, "reason" in found ? found.reason : ""].join();
}

function tagFindings(asset: LabelAsset | undefined, labelCount: number): TagFinding[] {
  const reason = asset?.tagProblem ?? (asset?.tagEpc && labelCount > 1 ? "tagCopies" : undefined);
  return asset && reason ? [{ code: "tag", severity: "error", reason, epc: asset.EPC }] : [];
}

/** Whether a page can be larger than the part of it that takes ink. One that grows has no fixed size. */
function mayOverhang({ width, height, document }: Label, head: number, length: number): boolean {
  if (document.autoHeight) return Number.isFinite(head) || Number.isFinite(length);
  return width > head || height > length;
}

/** A label asks for one slice of a font at a time. Drawn side by side, the first few fetch theirs together. */
export async function fetchFirstSlices(labels: Labels): Promise<void> {
  const count = Math.min(labels.set.batch?.count ?? 0, ROWS_SIDE_BY_SIDE);
  // The check itself reports what fails.
  await Promise.allSettled(Array.from({ length: count }, (_, row) => labels.page(row)));
}

/** Rows `from` to `to - 1`. */
export async function checkRows(labels: Labels, from: number, to: number, readCodes?: CodeReader): Promise<Check> {
  // The engine cannot know how many rows a batch will bring.
  const limit = labels.label.serialLimit ?? Number.POSITIVE_INFINITY;
  if (labels.serialIndex(to) > limit) throw LabelError.of("serialRange", String(limit));
  const check: Check = { first: from, rows: [], problems: new Map() };
  const { printWidth, printArea } = labels.set.rendering;
  const inDots = (mm?: number | null): number => Math.round((mm ?? Number.POSITIVE_INFINITY) * labels.label.dotsPerMm);
  const head = inDots(printArea?.widthMm ?? printWidth);
  const length = inDots(printArea?.heightMm);
  // Fetching a page's dots from the engine takes about as long as drawing them.
  const dots = readCodes !== undefined || mayOverhang(labels.label, head, length);
  for await (const page of labels.pages(from, to, { dots })) {
    const overrulable = page.failed && !withTextOverruled(page).failed;
    const unreadable = readCodes && (!page.failed || overrulable) ? await readCodes(page) : [];
    const tooWide = (!page.failed || overrulable) && hasInkOutside(head, page, length) ? [TOO_WIDE] : [];
    const asset = await labels.asset(page.index);
    const labelCount = page.copies * labels.label.printsPerCopy;
    const ownErrors = [...unreadable, ...tagFindings(asset, labelCount)];
    for (const found of [...page.warnings, ...ownErrors, ...tooWide]) {
      const key = keyOf(found);
      const problem = check.problems.get(key) ?? { example: found, rows: [] };
      if (problem.rows.at(-1) !== page.index) problem.rows.push(page.index);
      check.problems.set(key, problem);
    }
    check.rows.push({
      assetId: asset?.id ?? 0,
      isDivider: asset?.divider,
      quantity: asset?.quantity ?? 1,
      labels: labelCount,
      failed: page.failed || ownErrors.length > 0,
      overrulable: overrulable && ownErrors.length === 0,
    });
  }
  return check;
}

/** The check, with those of `overruled` that have only errors of text as rows to print. */
export function withOverruledRows(check: Check, overruled: ReadonlySet<number>): Check {
  if (overruled.size === 0) return check;
  const accept = (row: CheckedRow, at: number): CheckedRow =>
    row.overrulable && overruled.has(check.first + at) ? { ...row, failed: false } : row;
  return { ...check, rows: check.rows.map(accept) };
}

export function isTooWide({ problems }: Check): boolean {
  return problems.has(TOO_WIDE.code);
}

/** One check of consecutive ones, given in any order. */
export function joinChecks(checks: readonly Check[]): Check {
  const ordered = [...checks].sort((a, b) => a.first - b.first);
  const problems = new Map<string, Problem>();
  for (const [key, { example, rows }] of ordered.flatMap((check) => [...check.problems])) {
    const known = problems.get(key);
    if (known) known.rows.push(...rows);
    else problems.set(key, { example, rows: [...rows] });
  }
  return { first: ordered[0]?.first ?? 0, rows: ordered.flatMap(({ rows }) => rows), problems };
}

export interface Copies {
  readonly each: number;
  /** Times the asset's quantity. */
  readonly byQuantity: boolean;
  /** Assets to leave out. */
  readonly without?: ReadonlySet<number>;
}

/** A row with an error gets no label. A divider gets one, whatever the copies. */
export function labelsFor(row: CheckedRow, { each, byQuantity, without }: Copies): number {
  if (row.isDivider) return 1;
  return row.failed || without?.has(row.assetId) ? 0 : row.labels * each * (byQuantity ? row.quantity : 1);
}

export function runsOf({ first, rows }: Check, copies: Copies): Run[] {
  const before: Run[] = first > 0 ? [[first, 0]] : [];
  const counts = rows.map((row) => labelsFor(row, copies));
  // A room that gets no label gets no divider.
  let hasLabels = false;
  for (let at = rows.length - 1; at >= 0; at--) {
    const isDivider = rows[at]?.isDivider;
    if (isDivider && !hasLabels) counts[at] = 0;
    hasLabels = !isDivider && (hasLabels || counts[at] !== 0);
  }
  return [...before, ...toRuns(counts)];
}

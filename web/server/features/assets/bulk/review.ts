// What an edit would do to each of many assets. Nothing here writes.
import { AppError } from "../../../../common/api/errors.ts";
import type { Paging } from "../../../../common/api/fields.ts";
import type { Treatment } from "../../../../common/assets/book-fields.ts";
import { type BulkLine, type BulkPreview, bulkErrors } from "../../../../common/assets/bulk.ts";
import { Refusal } from "../../../../common/assets/life-cycle.ts";
import type { FieldChange } from "../../../../common/assets/model.ts";
import { seenOf } from "../../../../common/assets/query.ts";
import { TREATMENT_NEEDS, type TreatmentNeed, treatmentNeedOf } from "../../../../common/assets/treatment-need.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { isSameSource, termsOf, withMethod } from "../../../../common/books/book.ts";
import type { Language } from "../../../../common/language.ts";
import { LIMITS } from "../../../../common/limits.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { checkBookFields } from "../book-fields.ts";
import { type BookState, readBookState, readMethods } from "../book-state.ts";
import { requireAssets } from "../checks.ts";
import { joining } from "../parts.ts";
import { checkExpiry } from "../save.ts";
import { changedFields, isShown } from "../store/changes.ts";
import { dateChanges, refuseEarlyScrap } from "../store/dating.ts";
import { followersOf } from "../store/following.ts";
import { addNames } from "../store/history.ts";
import { PartTree } from "../store/part-tree.ts";
import { type AssetEdit, type AssetUpdate, circumstancesOf, editOf, nextRow } from "../store/rows.ts";
import type { AssetRow, RowChange } from "../tables.ts";
import { codeRefusals } from "./recoding.ts";

/** Other requests are served between batches. */
export const BATCH = 250;
const REASONS_TOLD = 10;

/** With `joins`, the asset becomes a part of that one, and nothing else is edited. */
type Edit = AssetEdit & { readonly joins?: AssetRow };

/** What is to change in one asset. An `AppError` that it throws refuses that asset. The ids in it are the caller's to check. */
export type Editor = (before: AssetRow) => Edit;

export interface Changing extends RowChange {
  readonly edit: AssetEdit;
  readonly update: AssetUpdate;
  readonly changes: FieldChange[];
}

export interface Refused {
  readonly before: AssetRow;
  readonly error: AppError;
}

export interface Review {
  readonly treatment: Treatment | undefined;
  readonly changing: Changing[];
  readonly refused: Refused[];
  unchangedCount: number;
}

function orRefusal<T>(work: () => T): T | AppError {
  try {
    return work();
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

/** The rules that need the asset's dated entries as they will be. */
function checkDated(scope: Scope, books: BookState, { before, after, edit }: Changing): void {
  checkExpiry(edit, after);
  if (isSameSource(before, after)) return;
  checkBookFields(scope, after, before);
  if (after.scrappedOn !== null && after.scrappedOn !== before.scrappedOn) refuseEarlyScrap(scope, books, after);
}

const textLength = ({ attributes, remark }: AssetRow): number => attributes.length + remark.length;

export function refuseTooMany(ids: readonly number[]): void {
  if (ids.length > LIMITS.bulkAssets) throw bulkErrors.tooManyToEdit({ limit: LIMITS.bulkAssets });
}

/** Each id may be given once. One that is gone or outside the user's scope refuses the whole. */
export async function reviewEdits(
  scope: Scope,
  ids: readonly number[],
  editor: Editor,
  treatment?: Treatment,
): Promise<Review> {
  refuseTooMany(ids);
  const review: Review = { treatment, changing: [], refused: [], unchangedCount: 0 };
  const now = circumstancesOf(scope);
  const books = await readBookState(scope);
  const selectedIds = new Set(ids);
  const partTree = new PartTree();
  let characters = 0;

  function tryOn(before: AssetRow): Changing {
    const { joins, ...edit } = editor(before);
    const update = joins ? joining(scope, before, joins) : { before, ...editOf(edit) };
    const after = nextRow(update, now);
    if (after instanceof Refusal) throw after.error;
    return { before, after, edit, update, changes: changedFields(before, after).filter(isShown) };
  }

  for (const batch of batchesOf(ids, BATCH)) {
    const changing: Changing[] = [];
    for (const before of await requireAssets(scope, batch)) {
      const outcome = orRefusal(() => tryOn(before));
      characters += textLength(before) + (outcome instanceof AppError ? 0 : textLength(outcome.after));
      if (characters > LIMITS.bulkCharacters) throw bulkErrors.tooMuchToEdit({ limit: LIMITS.bulkCharacters });
      if (outcome instanceof AppError) review.refused.push({ before, error: outcome });
      else if (outcome.changes.length === 0) review.unchangedCount += 1;
      else changing.push(outcome);
    }
    await dateChanges(scope, changing, { kind: "bulkEdit", treatment });
    const updates = changing.map(({ update }) => update);
    const refusals = new Map([
      ...(await codeRefusals(scope, changing, selectedIds)),
      ...(await partTree.tryLinks(scope, updates)),
    ]);
    for (const each of changing) {
      const error = refusals.get(each.before.id) ?? orRefusal(() => checkDated(scope, books, each));
      if (error) review.refused.push({ before: each.before, error });
      else review.changing.push(each);
    }
  }
  return review;
}

/** The strongest that any of the assets has. */
async function treatmentNeedIn(scope: Scope, changing: readonly Changing[]): Promise<TreatmentNeed | null> {
  const methods = await readMethods(scope);
  const today = scope.today();
  const needs = new Set<TreatmentNeed | undefined>();
  for (const { before, after, changes } of changing) {
    if (isSameSource(before, after)) continue;
    const terms = termsOf(withMethod(before, methods.get(before.classificationId)));
    const isValued = scope.seesPrices ? terms !== null : null;
    const fields = changes.map(({ field }) => field);
    needs.add(treatmentNeedOf({ ...before, isValued }, fields, today));
    if (needs.has("required")) break;
  }
  return TREATMENT_NEEDS.find((need) => needs.has(need)) ?? null;
}

function commonestReasons(refused: readonly Refused[], language: Language): BulkPreview["refusals"] {
  const reasons = new Map<string, BulkPreview["refusals"][number]>();
  for (const { error } of refused) {
    const message = error.text(language);
    const reason = reasons.get(message) ?? { error: error.code, message, count: 0 };
    reason.count += 1;
    reasons.set(message, reason);
  }
  return [...reasons.values()].sort((a, b) => b.count - a.count).slice(0, REASONS_TOLD);
}

async function countFollowers(scope: Scope, changing: readonly Changing[]): Promise<number> {
  const changingIds = new Set(changing.map(({ before }) => before.id));
  const followers = await followersOf(scope, changing);
  return followers.filter(({ before }) => !changingIds.has(before.id)).length;
}

export async function previewOf(
  scope: Scope,
  { changing, refused, unchangedCount }: Review,
  language: Language,
  { location, length }: Paging,
): Promise<BulkPreview> {
  const lineOf = (each: Changing | Refused): BulkLine => ({
    assetId: each.before.id,
    code: each.before.code,
    name: each.before.name,
    changes: "changes" in each ? each.changes : [],
    refusal: "error" in each ? each.error.text(language) : null,
  });
  const lines = [...refused, ...changing].slice(location, location + length).map(lineOf);
  await addNames(
    scope,
    lines.flatMap(({ changes }) => changes),
  );
  return {
    changing: seenOf(changing.map(({ before }) => before)),
    unchangedCount,
    partCount: await countFollowers(scope, changing),
    refusedCount: refused.length,
    refusals: commonestReasons(refused, language),
    treatmentNeed: await treatmentNeedIn(scope, changing),
    lines,
  };
}

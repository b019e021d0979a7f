// Saving a reviewed edit, with the record from which it can be undone.
import { isAmountName } from "../../../../common/assets/amount-parameters.ts";
import { bulkErrors, REPLACED_PICTURE_DAYS } from "../../../../common/assets/bulk.ts";
import { FIELD_NAMES } from "../../../../common/assets/change-text.ts";
import { type AssetFields, PRICE_FIELDS, readAttributes } from "../../../../common/assets/model.ts";
import { batchesOf } from "../../../../common/batches.ts";
import { DAY } from "../../../../common/calendar.ts";
import { currencyUnit } from "../../../../common/currency.ts";
import { fill, type Language, type Message } from "../../../../common/language.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { logActivity } from "../../../platform/writes/activity.ts";
import { releasePictures } from "../pictures.ts";
import { UpdatePlan } from "../store/index.ts";
import { withAssets } from "../store/refusals.ts";
import { BATCH, type Changing, type Review } from "./review.ts";
import type { BulkEditRow } from "./tables.ts";

const NAMES_IN_TITLE = 8;

interface Touched {
  readonly fields: (keyof AssetFields)[];
  readonly parameters: string[];
}

function touchedBy(changing: readonly Changing[]): Touched {
  const fields = new Set<keyof AssetFields>();
  const parameters = new Set<string>();
  for (const { before, after, changes } of changing) {
    for (const { field } of changes) fields.add(field);
    if (before.attributes === after.attributes) continue;
    const was = readAttributes(before.attributes);
    const is = readAttributes(after.attributes);
    for (const name of Object.keys({ ...was, ...is })) if (was[name] !== is[name]) parameters.add(name);
  }
  fields.delete("attributes");
  return { fields: [...fields], parameters: [...parameters] };
}

function titleOf(scope: Scope, { fields, parameters }: Touched): Message {
  const currency = currencyUnit(scope.currency);
  function list(language: Language, separator: string): string {
    const names = [...fields.map((field) => fill(FIELD_NAMES[field], language, { currency })), ...parameters];
    return names.slice(0, NAMES_IN_TITLE).join(separator) + (names.length > NAMES_IN_TITLE ? " …" : "");
  }
  return { zh: list("zh", "、"), en: list("en", ", ") };
}

export interface BulkPlan {
  readonly record: Pick<BulkEditRow, "id" | "zh" | "en" | "hasAmounts" | "changed">;
  readonly updates: UpdatePlan;
  readonly replacedPictures: readonly (number | null)[];
}

/** One refused asset refuses all. `id` is a new one. Without a `title`, the record names the fields that change. */
export async function planBulkEdit(scope: Scope, id: number, review: Review, title?: Message): Promise<BulkPlan> {
  const { changing, refused, treatment } = review;
  const refusal = refused[0]?.error;
  if (refusal) {
    const alike = refused.filter(({ error }) => error.code === refusal.code).map(({ before }) => before);
    throw withAssets(refusal, alike);
  }
  if (changing.length === 0) throw bulkErrors.nothingChanges();
  const updates = new UpdatePlan({ kind: "bulkEdit", sourceId: id, treatment });
  for (const batch of batchesOf(changing, BATCH)) {
    await updates.add(
      scope,
      batch.map(({ update }) => update),
    );
  }
  const touched = touchedBy(changing);
  const hasAmounts =
    touched.fields.some((field) => PRICE_FIELDS.includes(field)) || touched.parameters.some(isAmountName);
  const replaced = changing.filter(({ before, after }) => before.pictureId !== after.pictureId);
  return {
    record: { id, ...(title ?? titleOf(scope, touched)), hasAmounts: Number(hasAmounts), changed: changing.length },
    updates,
    replacedPictures: replaced.map(({ before }) => before.pictureId),
  };
}

export async function saveBulkEdit(tx: WriteScope, { record, updates, replacedPictures }: BulkPlan): Promise<void> {
  const { userId, userName } = tx.actor;
  await updates.save(tx);
  await releasePictures(tx, replacedPictures, tx.now + REPLACED_PICTURE_DAYS * DAY);
  await tx.insert("bulkEdits", [{ ...record, at: tx.now, userId, userName, undone: 0, undoneAt: null }]);
  await logActivity(tx, "asset.bulkEdit", {
    zh: `批量修改了 ${record.changed} 项资产：${record.zh}`,
    en: `Edited assets in bulk (${record.changed}): ${record.en}`,
  });
}

import { AppError } from "../../../../common/api/errors.ts";
import { type Circumstances, Refusal } from "../../../../common/assets/life-cycle.ts";
import { STATUS_NAMES } from "../../../../common/assets/model.ts";
import { idsOf } from "../../../../common/collections.ts";
import type { Language, Message } from "../../../../common/language.ts";
import type { AssetRow } from "../tables.ts";
import { type AssetUpdate, nextRow } from "./rows.ts";

const NAMED_IN_REFUSAL = 10;

/** The first few, each with its status. */
export function nameAssets(rows: readonly AssetRow[]): Message {
  const named = rows.slice(0, NAMED_IN_REFUSAL);
  const more = rows.length > named.length ? "…" : "";
  const list = (language: Language): string[] =>
    named.map(({ code, status }) => `${code} (${STATUS_NAMES[status][language]})`);
  return { zh: list("zh").join("、") + more, en: list("en").join(", ") + more };
}

export function withAssets({ code, kind, params }: AppError, rows: readonly AssetRow[]): AppError {
  const wording = { zh: `${kind.zh}：{{assets}}`, en: `${kind.en}: {{assets}}` };
  const ids = idsOf(rows);
  return new AppError(code, { ...kind, ...wording }, { ...params, assets: nameAssets(rows) }, { ids });
}

/** The rows after these updates. One refusal refuses them all; of several assets, it names those that it is about. */
export function nextRows(updates: readonly AssetUpdate[], now: Circumstances): AssetRow[] {
  const outcomes = updates.map((update) => nextRow(update, now));
  const error = outcomes.find((outcome) => outcome instanceof Refusal)?.error;
  if (!error) return outcomes as AssetRow[];
  const areNew = updates[0]?.event?.kind === "enter";
  if (updates.length === 1 || areNew || error.code === "forbidden") throw error;
  const isAlike = (outcome?: AssetRow | Refusal): boolean =>
    outcome instanceof Refusal && outcome.error.code === error.code;
  const refused = updates.filter((_, index) => isAlike(outcomes[index])).map(({ before }) => before);
  throw withAssets(error, refused);
}

// A choice belongs to a template and a column's name, not to a version: an edit asks only about the names that it adds.
import { apiErrors } from "../../../common/api/errors.ts";
import { sourceName } from "../../../common/printing/bindings.ts";
import {
  choiceErrors,
  chooseSource,
  type FieldChoice,
  listChoices,
  MAX_CHOICES,
} from "../../../common/printing/choices.ts";
import { countOf } from "../../platform/db/count.ts";
import { route } from "../../platform/http/route.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { timeText } from "../../platform/writes/revision.ts";
import { GENERAL, seesPrivateTemplates, versionsOf } from "./store.ts";
import type { FieldChoiceRow } from "./tables.ts";

function choicesOf(scope: Scope, templateId: string): Query<"fieldChoices"> {
  return scope.select("fieldChoices").where("templateId", "=", templateId);
}

function present(row: Omit<FieldChoiceRow, "companyId">): FieldChoice {
  return {
    column: row.columnName,
    source: row.source,
    sawParameter: row.sawParameter === 1,
    chosenBy: row.chosenBy,
    chosenAt: new Date(row.chosenAt).toISOString(),
  };
}

/** Refuses a template that is gone, or that the user may not see. */
async function templateName(scope: Scope, id: string): Promise<string> {
  const general = GENERAL.find(({ templateID }) => templateID === id);
  if (general) return general.templateName;
  if (!seesPrivateTemplates(scope)) throw apiErrors.forbidden();
  const latest = await versionsOf(scope, id).select("name").limit(1).executeTakeFirst();
  if (!latest) throw apiErrors.notFound();
  return latest.name;
}

export async function copyChoices(tx: WriteScope, fromId: string, toId: string): Promise<void> {
  const rows = await choicesOf(tx, fromId).selectAll().execute();
  const copies = rows.map((row) => ({ ...row, templateId: toId }));
  await tx.insert("fieldChoices", copies);
}

const list = route(listChoices, async ({ input: { templateID }, scope }) => {
  await templateName(scope, templateID);
  const rows = await choicesOf(scope, templateID).selectAll().orderBy("columnName").execute();
  return { choices: rows.map(present) };
});

const choose = route(chooseSource, ({ input: { templateID, column, source, sawParameter, seen }, scope }) =>
  scope.commit(async (tx) => {
    const name = await templateName(tx, templateID);
    const before = await choicesOf(tx, templateID).where("columnName", "=", column).selectAll().executeTakeFirst();
    if (before?.source === source && (before.sawParameter === 1 || !sawParameter)) return present(before);
    if (before && before.source !== source && before.source !== seen) {
      const time = timeText(tx, before.chosenAt);
      throw choiceErrors.staleChoice({ chosenBy: before.chosenBy, time, column }, present(before));
    }
    if (!before && (await countOf(choicesOf(tx, templateID))) >= MAX_CHOICES) throw choiceErrors.tooManyChoices();

    const row = {
      templateId: templateID,
      columnName: column,
      source,
      sawParameter: Number(sawParameter),
      chosenBy: tx.actor.userName,
      chosenAt: tx.now,
    };
    await tx.delete("fieldChoices").where("templateId", "=", templateID).where("columnName", "=", column).execute();
    await tx.insert("fieldChoices", [row]);
    await logActivity(tx, "template.field", {
      zh: `模板“${name}”的字段“${column}”改为取自：${sourceName(source, "zh")}`,
      en: `Set the source of “${column}” in the template “${name}”: ${sourceName(source, "en")}`,
    });
    return present(row);
  }),
);

export const choiceRoutes = [list, choose];

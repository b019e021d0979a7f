import type { z } from "zod";
import type { OutputOf } from "../../../../common/api/endpoint.ts";
import { AppError } from "../../../../common/api/errors.ts";
import {
  applyBulkEdit,
  bulkEditDetails,
  listBulkEdits,
  previewBulkEdit,
  undoBulkEdit,
} from "../../../../common/assets/bulk.ts";
import { assetErrors } from "../../../../common/assets/rules.ts";
import type { Language } from "../../../../common/language.ts";
import { countOf } from "../../../platform/db/count.ts";
import { route } from "../../../platform/http/route.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { checkPicture } from "../pictures.ts";
import { namedIds, selectedIds } from "../query/select.ts";
import { refuseChanged, seenRevisions } from "../revisions.ts";
import { isShown } from "../store/changes.ts";
import { commitPlanned, newIdForPlan } from "../store/planned.ts";
import { IS_UNDONE, presentEdit, recordsOf, requireEdit, visibleEdits } from "./records.ts";
import { previewOf, refuseTooMany, reviewEdits } from "./review.ts";
import { planBulkEdit, saveBulkEdit } from "./save.ts";
import { editorOf } from "./stated.ts";
import { checkedReversals, commitUndo } from "./undo.ts";

async function details(
  scope: Scope,
  { id, location, length }: z.output<typeof bulkEditDetails.input>,
  language: Language,
): Promise<OutputOf<typeof bulkEditDetails>> {
  const edit = await requireEdit(scope, id);
  const records = recordsOf(scope, id);
  const sorted = records
    .select(["id", "assetId", "changes", IS_UNDONE.as("isUndone")])
    .orderBy("isUndone")
    .orderBy("id");
  const page = await sorted.limit(length).offset(location).execute();
  const undoneIds = new Set(page.filter(({ isUndone }) => isUndone).map(({ assetId }) => assetId));
  const lines = (await checkedReversals(scope, id, page)).map(({ asset, changes, outcome }) => {
    const isUndone = undoneIds.has(asset.id);
    return {
      assetId: asset.id,
      code: asset.code,
      name: asset.name,
      changes: changes.filter(isShown),
      refusal: outcome instanceof AppError && !isUndone ? outcome.text(language) : null,
      isUndone,
    };
  });
  return { ...presentEdit(edit, language), lineCount: await countOf(records), lines };
}

export const bulkRoutes = [
  route(previewBulkEdit, ({ input, scope, language }) =>
    scope.snapshot(async (view) => {
      const ids = await selectedIds(view, input.selection);
      refuseTooMany(ids);
      const review = await reviewEdits(view, ids, await editorOf(view, input, ids), input.treatment);
      const codes = input.set.firstCode ? review.changing.map(({ after }) => after.code) : undefined;
      return { ...(await previewOf(view, review, language, input)), codes };
    }),
  ),
  route(applyBulkEdit, async ({ input, scope }) => {
    const ids = [...new Set(await namedIds(scope, input.selection))];
    if (ids.length === 0) throw assetErrors.nothingSelected();
    refuseTooMany(ids);
    const { parentId } = input.set;
    return commitPlanned(scope, parentId ? [...ids, parentId] : ids, {
      async plan(view) {
        await refuseChanged(view, seenRevisions(input.selection));
        const review = await reviewEdits(view, ids, await editorOf(view, input, ids), input.treatment);
        const id = await newIdForPlan(scope, view);
        return planBulkEdit(view, id, review);
      },
      async save(tx, plan) {
        if (input.set.picture) await checkPicture(tx, input.set.picture);
        await saveBulkEdit(tx, plan);
        return { id: plan.record.id, changedCount: plan.record.changed };
      },
    });
  }),
  route(listBulkEdits, async ({ input, scope, language }) => {
    const newestFirst = visibleEdits(scope).selectAll().orderBy("id", "desc");
    const rows = await newestFirst.limit(input.length).offset(input.location).execute();
    return { editCount: await countOf(visibleEdits(scope)), edits: rows.map((row) => presentEdit(row, language)) };
  }),
  route(bulkEditDetails, ({ input, scope, language }) => scope.snapshot((view) => details(view, input, language))),
  route(undoBulkEdit, ({ input, scope }) => commitUndo(scope, input.id)),
];

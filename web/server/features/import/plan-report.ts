// What a user is told of a plan: in the preview, and in the import's record.
import type { ImportCounts, ImportPreview, StaffEffects } from "../../../common/import/api.ts";
import { showProblem } from "../../../common/import/problems.ts";
import { showQuestion } from "../../../common/import/questions.ts";
import { type Reconciliation, reconcile } from "../../../common/import/reconciliation.ts";
import type { Language } from "../../../common/language.ts";
import { toYuan } from "../../../common/money.ts";
import { type Plan, questionsOf, SHOWN } from "./plan.ts";
import { showChange } from "./shown.ts";

const refusedRows = ({ errors }: Plan): number[] => [...new Set(errors.map(({ row }) => row ?? 0))];

const updatedRows = ({ staff, updates }: Plan): number[] => staff?.updatedRows ?? updates.map(({ row }) => row);

export function staffEffectsOf({ staff }: Plan): StaffEffects | undefined {
  return staff && { closedLogins: staff.closedLogins, handOvers: staff.handOvers };
}

export function countsOf(plan: Plan): ImportCounts {
  return {
    created: plan.createdRows.length,
    updated: updatedRows(plan).length,
    unchanged: plan.unchangedRows.length,
    skipped: plan.outline.fileRows.skipped.count,
    refused: refusedRows(plan).length,
  };
}

export function reconciliationOf(plan: Plan): Reconciliation {
  const rows = reconcile(plan.outline.fileRows, {
    created: plan.createdRows,
    updated: updatedRows(plan),
    unchanged: plan.unchangedRows,
    refused: refusedRows(plan),
  });
  return { ...rows, opening: plan.opening?.comparison() };
}

export function presentPlan(plan: Plan, language: Language): ImportPreview {
  const { sheets } = plan.outline.fileRows.account;
  return {
    ...countsOf(plan),
    staff: staffEffectsOf(plan),
    totalValue: toYuan(plan.valueFen),
    reconciliation: reconciliationOf(plan),
    additions: plan.directory.additions(),
    questions: questionsOf(plan).map((question) => showQuestion(question, language)),
    errors: plan.errors.slice(0, SHOWN).map((error) => showProblem(error, language, sheets)),
    warnings: plan.outline.warnings.map((warning) => showProblem(warning, language, sheets)),
    changes: plan.changes.map(({ row, values }) => ({
      row,
      columns: plan.outline.columns.filter((header) => values.some(({ column }) => column === header)),
      values: values.map((change) => showChange(change, language)),
    })),
    rows: { updated: updatedRows(plan), unchanged: plan.unchangedRows, refused: refusedRows(plan) },
  };
}

import { basename } from "node:path";
import { normalAccount } from "../../common/accounts/account.ts";
import { IMPORT_ACCESS } from "../../common/import/api.ts";
import { findUser } from "../../server/features/accounts/users.ts";
import { finishAbandoned } from "../../server/features/import/finish.ts";
import { memoriesToUse } from "../../server/features/import/memories.ts";
import { planImport, questionsOf } from "../../server/features/import/plan.ts";
import { presentPlan } from "../../server/features/import/plan-report.ts";
import { findImport, presentImport } from "../../server/features/import/records.ts";
import { beginImport, refuseIfBusy } from "../../server/features/import/run.ts";
import { scopeOfUser } from "../../server/platform/scope/open.ts";
import { usingDatabase } from "../database.ts";
import { describeFailure, terminalLanguage } from "../failure.ts";
import { readInput } from "../files.ts";
import { type ImportFlags, kindOf, optionsOf } from "./flags.ts";
import { exitCodeOf, openingLines, tellFindings } from "./report.ts";

async function importFile(file: string, account: string, flags: ImportFlags): Promise<void> {
  const bytes = await readInput(file);
  await usingDatabase(flags, async (database) => {
    const user = await findUser(database.reader, normalAccount(account));
    if (!user?.enabled)
      throw new Error(`There is no open account ${account}. Create one with tagstock create-company.`);
    const scope = await scopeOfUser(database, user.id);
    scope.require(IMPORT_ACCESS[kindOf(flags)]);
    await finishAbandoned(database, undefined, scope.companyId);
    await refuseIfBusy(scope);

    const options = await optionsOf(flags, bytes, await memoriesToUse(scope, { ...flags, kind: kindOf(flags) }));
    const plan = await planImport(scope, { companyId: scope.companyId, isOperator: true }, bytes, options);
    const { warnings, fileRows } = plan.outline;
    tellFindings({ errors: plan.errors, warnings, questions: questionsOf(plan) }, fileRows.account.sheets);
    if (flags.dryRun) {
      const preview = presentPlan(plan, terminalLanguage);
      console.log(JSON.stringify(preview));
      process.exitCode = exitCodeOf(preview.created + preview.updated + preview.unchanged, preview.refused);
      return;
    }
    const { id, finished } = await beginImport(scope, plan, {
      name: basename(file),
      language: terminalLanguage,
      sharesDatabase: true,
    });
    await finished;
    const { failCause, created, updated, unchanged, skipped, refused } = presentImport(
      scope,
      await findImport(scope, id),
      terminalLanguage,
    );
    if (failCause) throw new Error(failCause);
    console.log(
      `Imported ${basename(file)}: ${created} created, ${updated} updated, ${unchanged} unchanged, ${skipped} skipped, ${refused} refused.`,
    );
    if (plan.opening) console.log(openingLines(plan.opening.comparison()).join("\n"));
    process.exitCode = exitCodeOf(created + updated + unchanged, refused);
  });
}

export async function importIntoAccount(file: string, account: string, flags: ImportFlags): Promise<void> {
  try {
    await importFile(file, account, flags);
  } catch (error) {
    // A program that reads a dry run gets JSON also where nothing could be read.
    const errors = [{ kind: "file", row: null, column: null, message: describeFailure(error) }];
    const counts = { created: 0, updated: 0, unchanged: 0, skipped: 0, refused: 0, totalValue: 0 };
    if (flags.dryRun)
      console.log(JSON.stringify({ ...counts, reconciliation: null, questions: [], errors, warnings: [] }));
    throw error;
  }
}

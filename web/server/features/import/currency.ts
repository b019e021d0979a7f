// A company that has no amounts yet may take its currency from the first file that it imports.
import { companySettings } from "../../../common/company/settings.ts";
import { importErrors } from "../../../common/import/errors.ts";
import type { Company } from "../../../common/import/read-register.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { hasAmounts } from "../accounts/currency.ts";

export async function companyOf(scope: Scope): Promise<Company> {
  const mayAdoptCurrency = scope.actor.isAdmin && !(await hasAmounts(scope));
  return { today: scope.today(), timeZone: scope.clock.timeZone, currency: scope.currency, mayAdoptCurrency };
}

/**
 * For the commit that shows an import's assets, before it does. `read` is the currency that the file was read for, and
 * `adopted` the one that its amounts are in instead.
 */
export async function settleCurrency(tx: WriteScope, read: string, adopted: string | undefined): Promise<void> {
  const row = await tx.company().select("settings").executeTakeFirstOrThrow();
  const settings = companySettings.parse(JSON.parse(row.settings));
  if (settings.currency !== read) throw importErrors.importCurrencyChanged();
  if (adopted === undefined) return;
  const priced = (assets: ReturnType<Scope["assets"]>) =>
    assets.select("id").where("priceFen", ">", 0).limit(1).executeTakeFirst();
  if ((await priced(tx.assets())) || (await priced(tx.assets("binned")))) throw importErrors.importCurrencyChanged();
  await tx.updateCompany({ settings: JSON.stringify({ ...settings, currency: adopted }) });
  await logActivity(tx, "company.edit", {
    zh: `导入时把本位币从 ${read} 改为 ${adopted}`,
    en: `Changed the company's currency from ${read} to ${adopted} in an import`,
  });
}

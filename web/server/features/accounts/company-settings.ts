import { parseCompanyName } from "../../../common/accounts/account.ts";
import { checkCode } from "../../../common/assets/rules.ts";
import {
  parseCurrency,
  parseGs1Prefix,
  parsePublicAddress,
  parseTimeZone,
  updateCompany,
} from "../../../common/company/api.ts";
import { type CompanySettings, companySettings, SETTING_LABELS } from "../../../common/company/settings.ts";
import { route } from "../../platform/http/route.ts";
import { logChanges } from "../../platform/writes/activity.ts";
import { refuseStale } from "../../platform/writes/revision.ts";
import { checkCurrencyChange } from "./currency.ts";
import { noteRenames } from "./renames.ts";

const KEYS = Object.keys(SETTING_LABELS) as (keyof CompanySettings)[];

export const companyRoute = route(updateCompany, ({ scope, input }) =>
  scope.commit(async (tx) => {
    const row = await tx.company().selectAll().executeTakeFirstOrThrow();
    const before = companySettings.parse(JSON.parse(row.settings));
    const subject = await refuseStale(tx, tx.companyId, { name: row.name, ...before }, input.revision);
    const after = { ...before, ...input.settings };
    after.publicAddress = parsePublicAddress(after.publicAddress);
    after.timeZone = parseTimeZone(after.timeZone);
    after.currency = parseCurrency(after.currency);
    after.gs1Prefix = parseGs1Prefix(after.gs1Prefix);
    await checkCurrencyChange(tx, before.currency, after.currency, input.keepAmounts);
    // Prefix and suffix are checked here because an import makes codes from them without checking them.
    if (after.codePrefix !== before.codePrefix) checkCode(`${after.codePrefix}0`);
    if (after.codeSuffix !== before.codeSuffix) checkCode(`0${after.codeSuffix}`);
    const name = parseCompanyName(input.companyName ?? row.name);
    await tx.updateCompany({ name, settings: JSON.stringify(after) });
    // Turning it on again must not bring old links back to life.
    if (!after.myAssets) await tx.delete("personalLinks").execute();
    const isOnLabels =
      name !== row.name || after.publicAddress !== before.publicAddress || after.currency !== before.currency;
    if (isOnLabels) await noteRenames(tx, "company", [tx.companyId]);
    await logChanges(tx, "company.edit", subject, { zh: "修改公司设置", en: "Changed the company's settings" }, [
      [{ zh: "公司名称", en: "Company name" }, row.name, name],
      ...KEYS.map((key) => [SETTING_LABELS[key], before[key], after[key]] as const),
    ]);
    return null;
  }),
);

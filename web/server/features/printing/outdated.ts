import { createHash } from "node:crypto";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { fieldRead } from "../../../common/printing/bindings.ts";
import { showsAmount } from "../../../common/printing/kept.ts";
import { type LastLabel, readLastLabel, readOutdated, type ShownValue } from "../../../common/printing/outdated.ts";
import { labelLook, storedLook } from "../../../common/printing/shown.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { type Comparison, compareLabels } from "../assets/labels/compare.ts";
import { matchAssets } from "../assets/query/filter.ts";
import { readAssets } from "../assets/query/select.ts";
import { assetsWith } from "../assets/search/find.ts";

function valuesOf(scope: Scope, { shows, printed, current, changes }: Comparison, seesWhole: boolean): ShownValue[] {
  return shows.sources.map((source, at) => {
    const isHidden = (!scope.seesPrices && showsAmount(source)) || (!seesWhole && fieldRead(source) === "parent");
    return {
      source,
      printed: isHidden ? "" : (printed[at] ?? ""),
      current: isHidden ? "" : (current[at] ?? ""),
      hasChanged: changes[at] ?? false,
      isHidden,
    };
  });
}

async function lastLabelOf(scope: Scope, assetId: number): Promise<LastLabel | null> {
  const [asset] = await readAssets(scope, [assetId]);
  if (!asset) throw apiErrors.notFound();
  const [comparison] = await compareLabels(scope, [asset]);
  if (!comparison) return null;
  const seesWhole = asset.parentId === null || (await readAssets(scope, [asset.parentId], "both")).length > 0;
  const stored = await scope
    .select("printedLabels")
    .innerJoin("labelForms", "labelForms.id", "printedLabels.formId")
    .innerJoin("printTemplates", "printTemplates.hash", "labelForms.templateHash")
    .select(["page", "look", "templateName", "content"])
    .where("printTemplates.companyId", "=", scope.companyId)
    .where("assetId", "=", assetId)
    .executeTakeFirstOrThrow();
  const queued = await scope.select("queuedLabels").select("assetId").where("assetId", "=", assetId).execute();
  return {
    values: valuesOf(scope, comparison, seesWhole),
    isOutdated: comparison.changes.includes(true),
    isQueued: queued.length > 0,
    templateName: stored.templateName,
    templateContent: stored.content,
    look: labelLook.parse(storedLook.parse(JSON.parse(stored.look))),
    page: stored.page,
    currency: comparison.shows.currency,
  };
}

async function outdatedIds(scope: Scope, known: string | undefined): Promise<OutputOf<typeof readOutdated>> {
  const { assets } = await matchAssets(scope, { labelOutdated: true });
  const hash = createHash("sha256");
  for (const { block, bits } of assets.blocks) hash.update(`${block}:`).update(bits);
  const revision = hash.digest("base64url");
  const hasPrinted = (await assetsWith(scope, "printed")).size > 0;
  return { revision, hasPrinted, ids: revision === known ? null : assets.ids() };
}

export const outdatedRoutes = [
  route(readLastLabel, ({ input, scope }) =>
    scope.snapshot(async (view) => ({ label: await lastLabelOf(view, input.assetId) })),
  ),
  route(readOutdated, ({ input, scope }) => scope.snapshot((view) => outdatedIds(view, input.revision))),
];

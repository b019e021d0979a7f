// A print page may stand open for hours, while colleagues edit its template or choose other sources.
import { listTemplates, type TemplateItem } from "../../../common/templates/api.ts";
import { call } from "../../core/api.ts";
import { refreshAll } from "../../core/queries.ts";
import { showWarning } from "../../ui/feedback.tsx";
import type { usePrintText } from "./text.ts";
import type { Fields } from "./use-fields.ts";

/** Whether the labels on the page are still the company's. If not, the page says why and shows the new ones. */
export async function isStillCurrent(
  t: ReturnType<typeof usePrintText>,
  shown: TemplateItem,
  fields: Fields,
): Promise<boolean> {
  const { items } = await call(listTemplates, {});
  const latest = items.find(({ templateID }) => templateID === shown.templateID);
  if (latest?.templateVersion !== shown.templateVersion) {
    showWarning(latest ? t("newerTemplate", { name: latest.savedBy || "Tagstock" }) : t("templateGone"));
    refreshAll();
    return false;
  }
  if (await fields.areCurrent()) return true;
  showWarning(t("newerSources"));
  return false;
}

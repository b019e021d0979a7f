import { createHash } from "node:crypto";
import { apiErrors } from "../../../common/api/errors.ts";
import { allows, Permission } from "../../../common/api/permissions.ts";
import type { StoredTemplate, TemplateItem } from "../../../common/templates/api.ts";
import type { Query, Scope } from "../../platform/scope/scope.ts";
import { GENERAL_TEMPLATES } from "./general/index.ts";
import type { TemplateRow } from "./tables.ts";

export const ITEM_COLUMNS = ["id", "version", "name", "savedBy", "savedAt"] as const;

/** A general template's version comes from its content, so that it changes with an upgrade. */
export const GENERAL: readonly StoredTemplate[] = GENERAL_TEMPLATES.map(
  ({ id, name, language, content, size, forPlaces, stock, sheet }) => ({
    templateID: id,
    TemplateID: id,
    templateName: name,
    templateVersion: createHash("sha256").update(content).digest().readUInt32BE() >>> 1,
    templateContent: content,
    isGeneral: true,
    forPlaces,
    size: { widthMm: size[0], heightMm: size[1] },
    stock,
    sheet,
    language,
    savedBy: "",
    savedAt: null,
  }),
);

export function seesPrivateTemplates(scope: Scope): boolean {
  return allows(scope.actor, [Permission.designLabels, Permission.printLabels]);
}

export function presentItem(row: Pick<TemplateRow, (typeof ITEM_COLUMNS)[number]>): TemplateItem {
  return {
    templateID: row.id,
    TemplateID: row.id,
    templateName: row.name,
    templateVersion: row.version,
    isGeneral: false,
    language: null,
    savedBy: row.savedBy,
    savedAt: new Date(row.savedAt).toISOString(),
  };
}

/** Newest first. */
export function versionsOf(scope: Scope, id: string): Query<"templates"> {
  return scope.select("templates").where("id", "=", id).orderBy("version", "desc");
}

/** The latest version, unless one is named. */
export async function findTemplate(scope: Scope, id: string, version?: number): Promise<StoredTemplate> {
  const general = GENERAL.find(({ templateID }) => templateID === id);
  if (general && (version ?? general.templateVersion) === general.templateVersion) return general;
  if (!seesPrivateTemplates(scope)) throw apiErrors.forbidden();
  const versions = versionsOf(scope, id);
  const query = version === undefined ? versions : versions.where("version", "=", version);
  const row = await query.selectAll().limit(1).executeTakeFirst();
  if (!row) throw apiErrors.notFound();
  return { ...presentItem(row), templateContent: row.content };
}

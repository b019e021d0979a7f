import type { FieldNames } from "../../../../common/assets/field-parameters.ts";
import { parameterMap, parametersJson, readAttributes } from "../../../../common/assets/model.ts";
import { detailValues } from "../../../../common/import/details.ts";
import { orUpdate } from "../../../platform/db/bulk.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { noteRenames } from "../../accounts/renames.ts";
import type { AssetEdit } from "../store/rows.ts";
import type { AssetRow } from "../tables.ts";

export async function readFieldNames(scope: Scope): Promise<FieldNames> {
  const rows = await scope.select("fieldParameters").select(["name", "field"]).orderBy("name").execute();
  return new Map(rows.map(({ name, field }) => [name, field]));
}

export async function saveFieldNames(tx: WriteScope, names: FieldNames): Promise<void> {
  if (names.size === 0) return;
  const known = await readFieldNames(tx);
  const rows = [...names].map(([name, field]) => ({ name, field }));
  // A label that asks for such a parameter shows the field from now on.
  if (rows.some(({ name, field }) => known.get(name) !== field)) await noteRenames(tx, "company", [tx.companyId]);
  await tx.insert("fieldParameters", rows, orUpdate(["companyId", "name"], ["field"]));
}

/**
 * Takes the values that an edit gives under these names to their fields. A value stays a parameter where the asset
 * still has that parameter, where the field cannot hold it, or where the edit gives the field another value.
 */
export function withValuesInFields<Edit extends AssetEdit>(edit: Edit, names: FieldNames, before?: AssetRow): Edit {
  if (names.size === 0 || edit.attributes === undefined) return edit;
  const own = readAttributes(before?.attributes ?? "{}");
  const given = parameterMap(edit.attributes);
  const changes: AssetEdit = {};
  for (const [name, field] of names) {
    const text = given.get(name);
    if (text === undefined || Object.hasOwn(own, name)) continue;
    const [value, another] = text === "" ? [field === "warrantyEnd" ? null : ""] : detailValues(field, text);
    const stated = changes[field] ?? edit[field];
    const isRepeated = (value ?? "") === (before?.[field] ?? "");
    const clashes = !isRepeated && stated !== undefined && stated !== value;
    if (value === undefined || another !== undefined || clashes) continue;
    given.delete(name);
    if (!isRepeated) Object.assign(changes, { [field]: value });
  }
  return { ...edit, ...changes, attributes: parametersJson(given) };
}

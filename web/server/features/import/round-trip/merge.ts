// Three states of one asset meet here: as exported, as the file has it, and as it is now.
import { OPENING_FIELDS } from "../../../../common/assets/book-fields.ts";
import { parameterMap, parametersJson } from "../../../../common/assets/model.ts";
import { digestOf, type Stamp, type StampedName } from "../../../../common/export/stamp.ts";
import type { SheetAsset } from "../../../../common/import/sheet-asset.ts";
import type { AssetEdit } from "../../assets/store/rows.ts";
import type { EditedField } from "../shown.ts";
import type { Exported } from "./exported.ts";

/** Fields that make sense only together. A colleague's change of one clashes with the file's change of any. */
const BOUND_FIELDS: readonly (readonly EditedField[])[] = [
  ["status", "staffId", "scrappedOn"],
  ["priceFen", "originalFen", "originalCurrency", "exchangeRate"],
  OPENING_FIELDS,
];

const AMOUNT_CELLS = ["priceFen", "residualFen", "originalFen", "originalCurrency", "exchangeRate"];

/** Something that both the file and a colleague have changed, each in their own way. */
export interface Conflict {
  /** What the file changes. */
  readonly field: EditedField;
  /** What the colleague changed: the same field, or one that is bound to it. */
  readonly changedField: EditedField;
  /** Which one, where the field is `attributes`. */
  readonly parameter?: string;
}

/** The row without the cells that only the stamp can tell are as they were exported. */
export function withoutUntouchedCells(row: SheetAsset, stamp: Stamp): SheetAsset {
  const isTouched = (name: StampedName): boolean =>
    row[name] !== undefined && digestOf(row[name] ?? "") !== stamp.names[name];
  const changes = { ...row };
  if (!isTouched("classification")) changes.classification = undefined;
  if (!isTouched("department")) changes.department = undefined;
  // Whoever changes the name leaves the old job number standing, and the other way round.
  if (!isTouched("staff")) changes.staff = undefined;
  const keepsName = !!row.staff && !isTouched("staff");
  if (!isTouched("jobNumber") || (keepsName && !row.jobNumber)) changes.jobNumber = undefined;
  if (stamp.hasAmounts) return changes;
  for (const [cell, value] of Object.entries(row)) {
    if (value === null && AMOUNT_CELLS.includes(cell)) Object.assign(changes, { [cell]: undefined });
  }
  return changes;
}

function mergeParameters(
  json: string,
  { now, atExport }: Exported,
  prefersFile: (conflict: Conflict) => boolean,
): string {
  const exported = parameterMap(atExport.attributes);
  const inFile = parameterMap(json);
  const merged = parameterMap(now.attributes);
  for (const parameter of new Set([...exported.keys(), ...inFile.keys()])) {
    const value = inFile.get(parameter);
    if (value === exported.get(parameter) || value === merged.get(parameter)) continue;
    const isConflict = merged.get(parameter) !== exported.get(parameter);
    if (isConflict && !prefersFile({ field: "attributes", changedField: "attributes", parameter })) continue;
    if (value === undefined) merged.delete(parameter);
    else merged.set(parameter, value);
  }
  return parametersJson(merged);
}

/** `edit` is what the file changes of the asset as exported. The result is what it changes of the asset as it is now. */
export function mergeEdit(
  edit: AssetEdit,
  exported: Exported,
  prefersFile: (conflict: Conflict) => boolean,
): AssetEdit {
  const { now, atExport } = exported;
  if (now === atExport) return edit;
  const merged = { ...edit };
  const fields = Object.keys(edit).filter((field): field is EditedField => field in now && field !== "attributes");
  const groups = new Set(fields.map((field) => BOUND_FIELDS.find((bound) => bound.includes(field)) ?? [field]));
  for (const group of groups) {
    const field = group.find((each) => edit[each] !== undefined && edit[each] !== now[each]);
    const changed = group.filter((each) => now[each] !== atExport[each]);
    const changedField = changed.find((each) => each === field) ?? changed[0];
    if (field && (!changedField || prefersFile({ field, changedField }))) continue;
    for (const each of group) delete merged[each];
  }
  if (edit.attributes !== undefined) merged.attributes = mergeParameters(edit.attributes, exported, prefersFile);
  return merged;
}

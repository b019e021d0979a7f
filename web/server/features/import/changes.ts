// What a row does to the register: a new asset, or a patch of an existing one.

import { isAmountName } from "../../../common/assets/amount-parameters.ts";
import { OPENING_FIELDS } from "../../../common/assets/book-fields.ts";
import { type Circumstances, decide, Refusal } from "../../../common/assets/life-cycle.ts";
import { type AssetFields, parameterMap, parametersJson, readAttributes } from "../../../common/assets/model.ts";
import { BLANK_STANDING } from "../../../common/assets/standing.ts";
import { type Parameter, ParameterType, suits } from "../../../common/classifications/api.ts";
import { lifeCycleFault, type RowChecks } from "../../../common/import/checks.ts";
import { BALANCE_FIELDS, FIELD_HEADERS } from "../../../common/import/fields.ts";
import { assetVocabulary, parameterKey } from "../../../common/import/mapping.ts";
import { Fault, RowFault } from "../../../common/import/problems.ts";
import { derivedAmounts, filledAttributes, type SheetAsset } from "../../../common/import/sheet-asset.ts";
import { lacksZerosOf, oneLine } from "../../../common/import/values/words.ts";
import { LIMITS, sizeText } from "../../../common/limits.ts";
import { cleanText } from "../../../common/spreadsheet/text.ts";
import { areOversized } from "../assets/parameters.ts";
import { changedFields, isShown } from "../assets/store/changes.ts";
import { type AssetEdit, editOf, type NewAsset, nextRow } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";
import type { ImportedDetails } from "./details.ts";
import type { Directory } from "./directory/index.ts";
import { references, usedByDepartment, withSharersNoted } from "./directory/references.ts";

const TEXT_FIELDS = [
  "specifications",
  "unit",
  "supplier",
  "location",
  "epc",
  "tid",
  "remark",
  "manufacturer",
  "serial",
  "orderNumber",
] as const;
const OPTIONAL_FIELDS = [
  "boughtOn",
  "inUseOn",
  "totalUnits",
  "priceFen",
  "originalFen",
  "originalCurrency",
  "exchangeRate",
  "residualFen",
  "lifeMonths",
  "depreciationMethod",
  "expiresOn",
  "scrappedOn",
  "warrantyEnd",
  "parentId",
] as const;

function examplesOf({ type, items }: Parameter): string {
  if (type === ParameterType.select) return items.slice(0, 10).join(", ");
  return type === ParameterType.date ? "2024-01-31" : "09:30";
}

/** As in the form, a value that the asset has already is never refused. */
function unsuitedParameter(
  asset: SheetAsset,
  classificationId: number | null | undefined,
  directory: Directory,
  storedJson = "{}",
): RowFault | undefined {
  for (const parameter of directory.parameters.get(classificationId ?? 0) ?? []) {
    const { name } = parameter;
    const value = asset.attributes && Object.hasOwn(asset.attributes, name) ? asset.attributes[name] : "";
    if (!value || suits(parameter, value)) continue;
    if (value === oneLine(String(readAttributes(storedJson)[name] ?? ""))) continue;
    return new RowFault("attributes", new Fault("notAnOption", { value, name, allowed: examplesOf(parameter) }), name);
  }
  return undefined;
}

export function newAsset(asset: SheetAsset, directory: Directory, now: Circumstances): NewAsset | RowFault {
  if (!asset.name) return new RowFault("name", new Fault("required", { field: FIELD_HEADERS.name }));
  const found = references(asset, directory);
  if (found instanceof RowFault) return found;
  const unsuited = unsuitedParameter(asset, found.classificationId, directory);
  if (unsuited) return unsuited;
  const created: NewAsset = {
    code: asset.code ?? "",
    name: asset.name,
    quantity: asset.quantity ?? 1,
    status: asset.status ?? usedByDepartment(asset, found),
    storedOn: asset.storedOn ?? undefined,
    attributes: asset.attributes && JSON.stringify(filledAttributes(asset)),
    ...found,
  };
  for (const field of TEXT_FIELDS) if (asset[field]) created[field] = asset[field];
  for (const field of OPTIONAL_FIELDS) if (asset[field] !== undefined) setField(created, field, asset[field]);
  if (asset.openingMonth) for (const field of OPENING_FIELDS) setField(created, field, asset[field]);
  if (asset.scrapDateUnknown) created.scrapDateUnknown = true;
  created.remark = withSharersNoted(asset, directory);
  const standing = decide(BLANK_STANDING, { kind: "enter", stated: created }, now, created.priceFen);
  return standing instanceof Refusal ? lifeCycleFault(standing) : created;
}

function setField<F extends keyof AssetEdit>(patch: AssetEdit, field: F, value: AssetEdit[F]): void {
  patch[field] = value;
}

/** A number whose leading zeros a spreadsheet has dropped is no new value. */
const differs = (given: string, stored: string): boolean => given !== stored && !lacksZerosOf(given, stored);

function patchedAttributes(asset: SheetAsset, json: string, blankClears: boolean): string | undefined {
  if (!asset.attributes && !asset.listsAllAttributes) return undefined;
  const stored = parameterMap(json);
  const storedNames = new Map([...stored.keys()].map((name) => [parameterKey(name), name]));
  const given = new Map<string, string>();
  if (asset.listsAllAttributes) for (const name of stored.keys()) given.set(name, "");
  for (const [header, value] of Object.entries(asset.attributes ?? {})) {
    const name = stored.has(header) ? header : (storedNames.get(parameterKey(header)) ?? header);
    if (value || !given.has(name)) given.set(name, value);
  }
  const changes = [...given]
    .filter(([name]) => !(asset.keepsAmounts && isAmountName(name)))
    .filter(([name, value]) => differs(value, oneLine(stored.get(name) ?? "")) && (value || blankClears));
  for (const [name, value] of changes) {
    if (value) stored.set(name, value);
    else stored.delete(name);
  }
  return changes.length > 0 ? parametersJson(stored) : undefined;
}

/** An earlier release kept a ledger's figures as parameters, where they would stand beside the asset's one net value. */
function withoutLedgerFigures(json: string): string {
  const isFigure = (name: string): boolean => {
    const field = assetVocabulary.match(name)?.field;
    return field === "yearDepreciation" || BALANCE_FIELDS.some((each) => each === field);
  };
  const parameters = Object.entries(readAttributes(json));
  const kept = parameters.filter(([name]) => !isFigure(name));
  return kept.length === parameters.length ? json : parametersJson(kept);
}

export interface RowUpdate {
  /** What the row states that differs from the stored asset. */
  readonly edit: AssetEdit;
  readonly after: AssetRow;
  /** Empty for a row that repeats the stored asset. */
  readonly changedFields: (keyof AssetFields)[];
}

function withoutBlanks(given: SheetAsset): SheetAsset {
  const asset = { ...given };
  let field: keyof SheetAsset;
  for (field in given) {
    if (given[field] === null) Object.assign(asset, { [field]: undefined });
  }
  return asset;
}

/** What the row states that differs from the asset. */
export function statedEdit(
  given: SheetAsset,
  before: AssetRow,
  { directory, checks, details }: { directory: Directory; checks: RowChecks; details: ImportedDetails },
  blankClears: boolean,
): AssetEdit | RowFault {
  const stated = details.inFields(given, before);
  const asset = blankClears ? { ...stated } : withoutBlanks(stated);
  const unsure = checks.ofNewPrice(asset, before);
  if (unsure) return unsure;
  const amounts = derivedAmounts(asset, before);
  if (amounts instanceof Fault) return new RowFault("unitPrice", amounts);
  asset.priceFen = amounts.priceFen ?? asset.priceFen;
  asset.residualFen = amounts.residualFen ?? asset.residualFen;
  const found = checks.ofUpdate(asset, before) ?? references(asset, directory, before);
  if (found instanceof RowFault) return found;
  const { classificationId = before.classificationId } = found;
  const unsuited = unsuitedParameter(asset, classificationId, directory, before.attributes);
  if (unsuited) return unsuited;

  const edit: AssetEdit = {};
  function state<F extends keyof AssetEdit & keyof AssetRow>(field: F, value: AssetEdit[F]): void {
    if (value !== undefined && value !== before[field]) edit[field] = value;
  }
  state("classificationId", found.classificationId);
  state("departmentId", found.departmentId);
  state("staffId", found.staffId);
  if (asset.name && asset.name !== before.name && asset.name !== oneLine(before.name)) edit.name = asset.name;
  state("quantity", asset.quantity === null ? 1 : asset.quantity);
  state("status", asset.status ?? undefined);
  state("storedOn", asset.storedOn ?? undefined);
  for (const field of TEXT_FIELDS) {
    const text = asset[field];
    if (text === undefined || text === before[field]) continue;
    const stored = field === "remark" ? cleanText(before[field]) : oneLine(before[field]);
    if (differs(text ?? "", stored)) state(field, text ?? "");
  }
  for (const field of OPTIONAL_FIELDS) state(field, asset[field]);
  // A balance is replaced whole, blanks included, so that none of its figures is left over from another month.
  if (given.openingMonth) for (const field of OPENING_FIELDS) state(field, given[field]);
  const patched = patchedAttributes(asset, before.attributes, blankClears);
  const hasNewBalance = OPENING_FIELDS.some((field) => field in edit);
  const attributes = hasNewBalance ? withoutLedgerFigures(patched ?? before.attributes) : patched;
  state("attributes", details.withoutReplaced(asset, before, attributes));
  return edit;
}

/** What the life cycle makes of the edit. */
export function checkedUpdate(
  edit: AssetEdit,
  before: AssetRow,
  now: Circumstances,
  checks: RowChecks,
  row: number,
): RowUpdate | RowFault {
  if (edit.attributes && areOversized(edit.attributes, before.attributes)) {
    return new RowFault("attributes", new Fault("attributesTooLong", { limit: sizeText(LIMITS.parameterBytes) }));
  }
  const after = nextRow({ before, ...editOf(edit) }, now);
  if (after instanceof Refusal) return lifeCycleFault(after);
  if (after.scrappedOn !== before.scrappedOn && after.scrappedOn !== null && !edit.scrappedOn) {
    const scrappedOn = checks.dayOfScrapping(row, before.code);
    return scrappedOn instanceof RowFault
      ? scrappedOn
      : checkedUpdate({ ...edit, scrappedOn }, before, now, checks, row);
  }
  const changes = changedFields(before, after).filter(isShown);
  return { edit, after, changedFields: changes.map(({ field }) => field) };
}

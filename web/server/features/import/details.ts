// What an import does about serial numbers, manufacturers, warranty ends and order numbers, beyond storing them.
import { serialKey } from "../../../common/assets/aliases.ts";
import type { DetailField, FieldNames } from "../../../common/assets/field-parameters.ts";
import { parameterMap, parametersJson, readAttributes } from "../../../common/assets/model.ts";
import { batchesOf } from "../../../common/batches.ts";
import { detailColumns, detailValues } from "../../../common/import/details.ts";
import type { Warnings } from "../../../common/import/problems.ts";
import type { Outline } from "../../../common/import/read-register.ts";
import type { SheetAsset } from "../../../common/import/sheet-asset.ts";
import { lacksZerosOf } from "../../../common/import/values/words.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { readFieldNames, saveFieldNames } from "../assets/field-parameters/names.ts";
import { codesOf } from "../assets/query/codes-of.ts";
import { holdersOfSerials } from "../assets/serials.ts";
import type { AssetEdit } from "../assets/store/rows.ts";
import type { AssetRow } from "../assets/tables.ts";

const SERIALS_AT_ONCE = 2000;
const ANOTHER_ROW = { zh: "同一文件中", en: "in this file" };
const ANOTHER_DEPARTMENT = { zh: "其他部门的资产", en: "an asset of another department" };

interface NewSerial {
  readonly row: number;
  readonly serial: string;
}

export class ImportedDetails {
  readonly #serials: NewSerial[] = [];
  /** The existing assets whose serial numbers the import replaces. */
  readonly #renumbered = new Set<number>();
  /** Those for which an accepted row has a value. */
  readonly #filled = new Set<DetailField>();

  private constructor(
    /** The company's. */
    private readonly names: FieldNames,
    private readonly columns: FieldNames,
  ) {}

  static async read(scope: Scope, outline: Outline): Promise<ImportedDetails> {
    return new ImportedDetails(await readFieldNames(scope), detailColumns(outline));
  }

  /** A parameter's 007 becomes the field's, even if a spreadsheet has made 7 of it since. */
  #withStoredZeros(given: SheetAsset, before: AssetRow): SheetAsset {
    let asset = given;
    for (const [name, field] of this.columns) {
      if (!given[field] || before[field]) continue;
      const stored = parameterMap(before.attributes).get(name) ?? "";
      if (lacksZerosOf(given[field], stored)) asset = { ...asset, [field]: stored };
    }
    return asset;
  }

  /** A column that is mapped to a parameter which now stands for a field fills that field. */
  inFields(given: SheetAsset, before?: AssetRow): SheetAsset {
    let asset = before ? this.#withStoredZeros(given, before) : given;
    if (!given.attributes) return asset;
    for (const [name, field] of this.names) {
      const text = Object.hasOwn(given.attributes, name) ? given.attributes[name] : undefined;
      if (text === undefined || asset[field] !== undefined) continue;
      if (before && Object.hasOwn(readAttributes(before.attributes), name)) continue;
      const [value, another] = text === "" ? [null] : detailValues(field, text);
      if (value === undefined || another !== undefined) continue;
      asset = { ...asset, [field]: value, attributes: { ...asset.attributes, [name]: "" } };
    }
    return asset;
  }

  /** An earlier import made a parameter of a column that now fills a field. The field takes its place. */
  withoutReplaced(asset: SheetAsset, before: AssetRow, patched: string | undefined): string | undefined {
    const isReplaced = ([name, field]: [string, DetailField]): boolean =>
      Boolean(asset[field]) && !before[field] && !asset.attributes?.[name];
    const replaced = [...this.columns].filter(isReplaced);
    if (replaced.length === 0) return patched;
    const parameters = parameterMap(patched ?? before.attributes);
    const gone = replaced.filter(([name]) => parameters.delete(name));
    return gone.length === 0 ? patched : parametersJson(parameters);
  }

  /** For each new asset and each update that the plan accepts. */
  note(row: number, edit: AssetEdit, id?: number): void {
    if (edit.serial) this.#serials.push({ row, serial: edit.serial });
    if (id !== undefined && edit.serial !== undefined) this.#renumbered.add(id);
    if (this.columns.size === 0) return;
    for (const field of this.columns.values()) if (edit[field]) this.#filled.add(field);
  }

  async warnOfSameSerials(scope: Scope, warnings: Warnings, column: string | null): Promise<void> {
    const inFile = new Set<string>();
    let isFirst = true;
    for (const batch of batchesOf(this.#serials.splice(0), SERIALS_AT_ONCE)) {
      const keys = batch.map(({ serial }) => serialKey(serial));
      const holders = await holdersOfSerials(
        scope,
        keys.flatMap((key) => (key && !inFile.has(key) ? key : [])),
      );
      for (const [index, { row, serial }] of batch.entries()) {
        const key = keys[index];
        if (key === undefined) continue;
        const holder = holders.get(key)?.find((id) => !this.#renumbered.has(id));
        const isRepeated = inFile.has(key);
        inFile.add(key);
        if (holder === undefined && !isRepeated) continue;
        // Only the first is quoted.
        const code = isFirst && holder ? (await codesOf(scope, [holder], scope.assets())).get(holder) : undefined;
        warnings.add("sameSerial", row, column, {
          value: serial,
          other: holder ? (code ?? ANOTHER_DEPARTMENT) : ANOTHER_ROW,
        });
        isFirst = false;
      }
    }
  }

  /** Programs and templates may know these values by their columns' names. */
  saveNames(tx: WriteScope): Promise<void> {
    const used = [...this.columns].filter(([name, field]) => this.#filled.has(field) && !this.names.has(name));
    return saveFieldNames(tx, new Map(used));
  }
}

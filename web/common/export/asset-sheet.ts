import { DEPRECIATION_METHOD_NAMES, readAttributes, STATUS_NAMES } from "../assets/model.ts";
import type { Asset } from "../assets/query.ts";
import { FIELD_HEADERS, type Field } from "../import/fields.ts";
import { parameterHeader, parameterKey } from "../import/mapping.ts";
import type { Language } from "../language.ts";
import type { ColumnType, OutputColumn, OutputSheet, OutputValue } from "../spreadsheet/write-xlsx.ts";

/** A column for each parameter, or one column of JSON. */
export type ParameterMode = "expansion" | "merge";

/** Under the headers that an import knows, so that an export comes back as it went. */
export const ASSET_COLUMNS: [Field, ColumnType, (asset: Asset, language: Language) => OutputValue][] = [
  ["code", "text", (asset) => asset.assetCoding],
  ["name", "text", (asset) => asset.assetName],
  ["classification", "text", (asset) => asset.ClassifyName],
  ["specifications", "text", (asset) => asset.specifications],
  ["unit", "text", (asset) => asset.unit],
  ["quantity", "number", (asset) => asset.quantity],
  ["status", "text", (asset, language) => STATUS_NAMES[asset.status][language]],
  ["department", "text", (asset) => asset.deptPath],
  ["staff", "text", (asset) => asset.StaffName],
  ["jobNumber", "text", (asset) => asset.jobNumber],
  ["location", "text", (asset) => asset.depositSite],
  ["supplier", "text", (asset) => asset.supplier],
  ["boughtOn", "date", (asset) => asset.buyDate],
  ["price", "money", (asset) => asset.buyPrice],
  ["residual", "money", (asset) => asset.surplusValue],
  ["life", "number", (asset) => asset.lossCycle],
  [
    "depreciationMethod",
    "text",
    ({ depreciationMethod: method }, language) => method && DEPRECIATION_METHOD_NAMES[method][language],
  ],
  ["expiresOn", "date", (asset) => asset.expireDate],
  ["storedOn", "date", (asset) => asset.storageDate],
  ["scrappedOn", "date", (asset) => asset.scrapDate],
  ["epc", "text", (asset) => asset.EPC],
  ["tid", "text", (asset) => asset.TID],
  ["remark", "text", (asset) => asset.remark],
];

/** Takes assets page by page; the parameters' columns are known only at the end. */
export class AssetSheet {
  readonly #rows: OutputValue[][] = [];
  readonly #parameters = new Map<string, { name: string; column: number }>();

  constructor(
    private readonly mode: ParameterMode,
    private readonly language: Language,
  ) {}

  add(assets: readonly Asset[]): void {
    for (const asset of assets) {
      const row = ASSET_COLUMNS.map(([, , value]) => value(asset, this.language));
      this.#rows.push(row);
      if (asset.attributeValues === "{}") continue;
      if (this.mode === "merge") {
        row.push(asset.attributeValues);
        continue;
      }
      for (const [name, value] of Object.entries(readAttributes(asset.attributeValues))) {
        const key = parameterKey(name);
        const parameter = this.#parameters.get(key) ?? { name, column: ASSET_COLUMNS.length + this.#parameters.size };
        this.#parameters.set(key, parameter);
        row[parameter.column] = value;
      }
    }
  }

  finish(name: string): OutputSheet {
    const { language } = this;
    const fixed = ASSET_COLUMNS.map(
      ([field, type]): OutputColumn => ({ header: FIELD_HEADERS[field][language], type }),
    );
    const parameters =
      this.mode === "merge"
        ? [FIELD_HEADERS.attributes[language]]
        : [...this.#parameters.values()].map((parameter) => parameterHeader(parameter.name, language));
    return { name, columns: [...fixed, ...parameters.map((header) => ({ header }))], rows: this.#rows };
  }
}

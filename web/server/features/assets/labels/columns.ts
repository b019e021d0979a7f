// Which of an asset's columns its label reads, so that a write to any other needs no look at the label.
import { DETAIL_FIELDS } from "../../../../common/assets/field-parameters.ts";
import { fieldRead, parameterOf, type Source } from "../../../../common/printing/bindings.ts";
import type { LabelFieldKey } from "../../../../common/printing/fields.ts";
import type { AssetRow } from "../tables.ts";

export type Column = keyof AssetRow;

const COLUMNS_OF: Record<Exclude<LabelFieldKey, "netValue">, readonly Column[]> = {
  code: ["code"],
  name: ["name"],
  link: ["code"],
  company: [],
  classification: ["classificationId"],
  specifications: ["specifications"],
  serial: ["serial", "attributes"],
  manufacturer: ["manufacturer"],
  warrantyEnd: ["warrantyEnd"],
  orderNumber: ["orderNumber"],
  parent: ["parentId"],
  department: ["departmentId"],
  topDepartment: ["departmentId"],
  departmentPath: ["departmentId"],
  user: ["staffId"],
  jobNumber: ["staffId"],
  location: ["location"],
  boughtOn: ["boughtOn"],
  price: ["priceFen"],
  supplier: ["supplier"],
  unit: ["unit"],
  quantity: ["quantity"],
  status: ["status"],
  expiresOn: ["expiresOn"],
  storedOn: ["storedOn"],
  residual: ["residualFen"],
  life: ["lifeMonths"],
  epc: ["epc"],
  tid: ["tid"],
  remark: ["remark"],
  picture: ["pictureId"],
};

/** A parameter that has been moved into a field is read from there. */
const PARAMETER_COLUMNS: readonly Column[] = ["attributes", ...DETAIL_FIELDS];

export function readsAny(source: Source, columns: ReadonlySet<Column>): boolean {
  const field = fieldRead(source);
  // Nearly every column has a part in it.
  if (field === "netValue") return true;
  const read = [...(field ? COLUMNS_OF[field] : []), ...(parameterOf(source) === undefined ? [] : PARAMETER_COLUMNS)];
  return read.some((column) => columns.has(column));
}

// The schemas of a batch's rows. They are apart from fields.ts, so that the print worker need not load zod.
import { z } from "zod";
import { asset } from "../assets/query.ts";
import { EPC_PROBLEMS } from "./epc.ts";

/** The part of an asset that a print batch keeps. In a job's batch, what was not on the label is blank. */
export const labelAsset = asset
  .pick({
    id: true,
    assetCoding: true,
    assetName: true,
    ClassifyName: true,
    specifications: true,
    unit: true,
    supplier: true,
    buyDate: true,
    buyPrice: true,
    surplusValue: true,
    lossCycle: true,
    expireDate: true,
    DeptName: true,
    FirstDeptName: true,
    deptPath: true,
    StaffName: true,
    jobNumber: true,
    depositSite: true,
    EPC: true,
    TID: true,
    remark: true,
    attributeValues: true,
    picture: true,
    storageDate: true,
  })
  .extend({
    netValue: asset.shape.netValue.default(null),
    serial: asset.shape.serial.default(""),
    manufacturer: asset.shape.manufacturer.default(""),
    warrantyEnd: asset.shape.warrantyEnd.default(null),
    orderNumber: asset.shape.orderNumber.default(""),
    parentCode: asset.shape.parentCode.default(""),
    quantity: asset.shape.quantity.nullable(),
    status: asset.shape.status.nullable(),
    tagEpc: z.string().optional().describe("In a batch that writes tags: the EPC to write"),
    tagProblem: z.enum(EPC_PROBLEMS).optional().describe("In such a batch: why there is none"),
    divider: z.literal(true).optional().describe("The row is no asset's: it names the room in depositSite"),
    outOfScope: z
      .literal(true)
      .optional()
      .describe("The asset is not in the user's scope today. Its row is blank, and must not be printed"),
  });
export type LabelAsset = z.output<typeof labelAsset>;

export type LabelColumns = { [Field in keyof LabelAsset]?: (LabelAsset[Field] | null)[] };
const columnSchemas = Object.entries(labelAsset.shape).map(([field, schema]) => [
  field,
  z.array(schema.nullable()).optional(),
]);
/** Rows of `labelAsset` as a list of values for each field: see columns.ts. */
export const labelColumns: z.ZodType<LabelColumns> = z.object(Object.fromEntries(columnSchemas));

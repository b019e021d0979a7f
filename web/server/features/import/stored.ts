// The JSON that an import stores.
import { z } from "zod";
import { AssetStatus, DEPRECIATION_METHODS } from "../../../common/assets/model.ts";
import { additions, shownProblem, staffEffects } from "../../../common/import/api.ts";
import { importOptions } from "../../../common/import/options.ts";
import { reconciliation } from "../../../common/import/reconciliation.ts";
import type { Message } from "../../../common/language.ts";
import { wording } from "../../../common/messages/content.ts";
import type { AssetEdit } from "../assets/store/rows.ts";
import type { ImportRow } from "./tables.ts";

const valueChange = z.object({ column: z.string(), fieldName: wording.optional(), from: wording, to: wording });

const importDetails = z.object({
  version: z.literal(1),
  /** With the mapping and the encoding filled in, so that the file reads the same again. */
  options: importOptions.extend({
    // What was found in the file is not held to the limits of what a caller may send.
    sheet: z.string().optional(),
  }),
  columns: z.array(z.string()),
  /** It was made by someone who could not see prices. */
  withoutAmounts: z.boolean().optional(),
  warnings: z.array(shownProblem.extend({ message: wording })),
  /** Earlier releases kept none of these three. */
  reconciliation: reconciliation.optional(),
  changes: z.array(z.object({ row: z.number(), code: z.string(), values: z.array(valueChange) })).optional(),
  answers: z.array(z.object({ question: wording, answer: wording })).optional(),
  staff: staffEffects.optional(),
  additions,
  /** The departments, staff and classifications that it created have the ids of this range. */
  addedIds: z.object({ from: z.number(), to: z.number() }),
});
export type ImportDetails = z.output<typeof importDetails>;

export function detailsOf({ details }: ImportRow): ImportDetails {
  return importDetails.parse(JSON.parse(details));
}

export function readMessage(json: string): Message {
  return wording.parse(JSON.parse(json));
}

const text = z.string();
const textOrNull = text.nullable();
const numberOrNull = z.number().nullable();

/** The compiler asks for each field that an edit can have, so that none is dropped on its way to the register. */
const editFields: { [Field in keyof AssetEdit]-?: z.ZodType<AssetEdit[Field]> } = {
  code: text,
  name: text,
  classificationId: numberOrNull,
  specifications: text,
  unit: text,
  supplier: text,
  manufacturer: text,
  serial: text,
  orderNumber: text,
  warrantyEnd: textOrNull,
  parentId: numberOrNull,
  boughtOn: textOrNull,
  priceFen: numberOrNull,
  originalFen: numberOrNull,
  originalCurrency: textOrNull,
  exchangeRate: textOrNull,
  residualFen: numberOrNull,
  lifeMonths: numberOrNull,
  depreciationMethod: z.enum(DEPRECIATION_METHODS).nullable(),
  expiresOn: textOrNull,
  departmentId: numberOrNull,
  staffId: numberOrNull,
  location: text,
  epc: text,
  tid: text,
  remark: text,
  quantity: z.number(),
  status: z.enum(AssetStatus),
  attributes: text,
  pictureId: numberOrNull,
  storedOn: text,
  scrappedOn: textOrNull,
  scrapDateUnknown: z.boolean(),
  inUseOn: textOrNull,
  totalUnits: numberOrNull,
  openingMonth: textOrNull,
  openingDepreciationFen: numberOrNull,
  openingMonthsUsed: numberOrNull,
  openingImpairmentFen: numberOrNull,
  openingYearFen: numberOrNull,
  openingUnitsUsed: numberOrNull,
};

const plannedUpdate = z.object({
  row: z.number(),
  id: z.number(),
  /** The update is not applied over a newer one. */
  revision: z.number(),
  patch: z.object(editFields).partial(),
});
export type PlannedUpdate = z.output<typeof plannedUpdate>;

const stagedUpdates = z.object({ version: z.literal(1), updates: z.array(plannedUpdate) });

export function readStagedUpdates(bytes: Uint8Array): PlannedUpdate[] {
  return stagedUpdates.parse(JSON.parse(new TextDecoder().decode(bytes))).updates;
}

import type { PlanKind } from "../../../common/assets/due-outcome.ts";
import type { Schedule } from "../../../common/due/schedule.ts";
import type { DueRecordRow } from "../assets/due-rows.ts";

export interface PlanRow extends Schedule {
  id: number;
  companyId: number;
  kind: PlanKind;
  name: string;
  /** Exactly one of these two is set. */
  assetId: number | null;
  classificationId: number | null;
  /** Who is in charge. She may have left. */
  staffId: number | null;
  instructions: string;
  createdOn: string;
  /** Of an asset's plan: the date that its last record has set. */
  nextDueOn: string | null;
  /** Of a category's plan: goes up with every change to its `dueDates`. */
  datesVersion: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    duePlans: PlanRow;
    dueRecords: DueRecordRow;
    /** See dates.ts. */
    dueDates: { companyId: number; planId: number; block: number; cells: Uint8Array };
  }
}

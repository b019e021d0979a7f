import type { QueueReason } from "../../../../common/printing/outdated.ts";

/** What the labels of a job, and of its reprints, have in common. It does not need the job or its batch. */
export interface LabelFormRow {
  /** That of the job's batch. */
  id: number;
  companyId: number;
  /** JSON: `storedShows`. */
  shows: string;
  /** JSON: `storedLook`. */
  look: string;
  templateName: string;
  templateHash: string;
  /** For labels that show the net value: `valuationOf` when they were last checked. */
  valuation: string | null;
}

/** An asset's last printed label. */
export interface PrintedLabelRow {
  companyId: number;
  assetId: number;
  formId: number;
  /** From 0; it sets the serial numbers. */
  page: number;
  /** A JSON list of texts, one for each of the form's sources. The form has the version. */
  shown: string;
}

export interface QueuedLabelRow {
  companyId: number;
  assetId: number;
  reason: QueueReason;
  userName: string;
  at: number;
}

/** `unchecked` has the assets whose place in `outdated` is still to be decided. */
export type LabelSetName = "outdated" | "unchecked";

declare module "../../../platform/db/schema.ts" {
  interface Tables {
    labelForms: LabelFormRow;
    printedLabels: PrintedLabelRow;
    queuedLabels: QueuedLabelRow;
    /** A bit for each id of a block of the search index. An empty block has no row. */
    labelSets: { companyId: number; name: LabelSetName; block: number; bits: Uint8Array };
  }
}

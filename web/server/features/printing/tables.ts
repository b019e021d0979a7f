import type { Destination, JobSummary } from "../../../common/printing/api.ts";

export interface PrintBatchRow {
  id: number;
  companyId: number;
  userId: number;
  createdAt: number;
  /** Null for a job's own copy. */
  expiresAt: number | null;
  /** JSON of `PrintBatch`; null until every part is written. */
  summary: string | null;
  /** 1 while a job's copy still holds fields that were not on its labels. */
  untrimmed: number;
}

export interface PrintPartRow {
  companyId: number;
  batchId: number;
  part: number;
  /** Compressed JSON: see `stored-part.ts`. */
  content: Uint8Array;
  /** A JSON array of those assets' ids, so that a job can start without unpacking them. */
  assetIds: string;
}

export interface PrintJobRow extends Destination {
  id: number;
  companyId: number;
  key: string;
  userId: number;
  userName: string;
  createdAt: number;
  /** Null when the rows are the template's own. */
  batchId: number | null;
  templateName: string;
  templateHash: string;
  total: number;
  confirmed: number;
  status: JobSummary["status"];
  reprintOf: number | null;
  /** JSON of `JobPlan`. */
  plan: string;
}

export interface TagWriteRow {
  companyId: number;
  epc: string;
  /** 0 for a write that a restore has carried over from the data that it replaced. */
  jobId: number;
  /** The label's index in the job. */
  label: number;
  assetId: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    printBatches: PrintBatchRow;
    printParts: PrintPartRow;
    printJobs: PrintJobRow;
    tagWrites: TagWriteRow;
    /** The jobs' own copies, one for each distinct content. */
    printTemplates: { companyId: number; hash: string; content: string };
  }
}

import type { StationTrouble, StationVia } from "../../../../common/printing/sharing/api.ts";

export interface SharedPrinterRow {
  id: number;
  companyId: number;
  name: string;
  /** Null for one of the server's own, which the operator has given to the company. */
  hostId: number | null;
  via: StationVia;
  /** Its id at the host's plugin. The server finds its own by their names. */
  printerId: string;
  /** JSON. Null until the server has found its own printer. */
  profile: string | null;
  /** The station that has it. Null when that has said that it leaves. */
  runner: string | null;
  aliveAt: number;
  trouble: StationTrouble | null;
  /** Set once it is no longer shared. Its jobs still name it. */
  endedAt: number | null;
}

export interface SharedJobRow {
  jobId: number;
  companyId: number;
  printerId: number;
  /** With `batchId`, what the printer's host may read. */
  hostId: number | null;
  batchId: number | null;
  /** 1 until the job is over at the plugin too. A job whose labels someone has counted may still be held there. */
  inQueue: number;
  /** The one station that may open the job at its plugin. */
  takenBy: string | null;
  /** JSON: the job at the plugin. While it is null, none of its labels has left. */
  state: string | null;
  isLost: number;
  /** JSON: a command that the station has yet to carry out. */
  command: string | null;
  /** JSON: why the job was stopped, unless a user cancelled it. */
  stopReason: string | null;
}

declare module "../../../platform/db/schema.ts" {
  interface Tables {
    sharedPrinters: SharedPrinterRow;
    sharedJobs: SharedJobRow;
  }
}

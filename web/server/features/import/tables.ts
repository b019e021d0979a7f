import type { ImportCounts, ImportState } from "../../../common/import/api.ts";
import type { ImportKind } from "../../../common/import/options.ts";

export interface ImportRow extends ImportCounts {
  id: number;
  companyId: number;
  kind: ImportKind;
  name: string;
  nameKey: string;
  userId: number;
  userName: string;
  createdAt: number;
  /** Only the migration `import-memories` reads it. It is blank in new records. */
  signature: string;
  state: ImportState;
  /** Who is working on it; null once nothing is left to do. */
  runner: string | null;
  runnerUserId: number;
  aliveAt: number;
  /** The ids reserved for its new assets. */
  hiddenFrom: number;
  hiddenTo: number;
  /** Assets written so far. */
  done: number;
  valueFen: number;
  /** The id of the last asset that the undo has looked at. */
  undoneUpTo: number;
  undone: number;
  leftAlone: number;
  /** JSON of a `Message`. */
  failCause: string | null;
  isCancelled: number;
  /** See `ImportedSeries`. Blank and 0 for none. */
  seriesCode: string;
  seriesSize: number;
  /** JSON of `ImportMemory`. Null once it has been forgotten or replaced. */
  memory: string | null;
  /** JSON of `ImportDetails`. */
  details: string;
}

export interface ImportProblemRow {
  id: number;
  companyId: number;
  importId: number;
  kind: string;
  /** Null for an asset that an undo left alone. */
  rowNumber: number | null;
  header: string | null;
  assetId: number | null;
  /** JSON of a `Message`. */
  message: string;
}

/** `file`: a piece of the upload, kept while there are refused rows. `updates`: JSON of changes not yet applied. */
export interface ImportPartRow {
  companyId: number;
  importId: number;
  kind: "file" | "updates";
  position: number;
  bytes: Uint8Array;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    imports: ImportRow;
    importProblems: ImportProblemRow;
    /** JSON of each person as a staff import found and left them. `former` is null for one whom it added. */
    importedStaff: { companyId: number; importId: number; staffId: number; former: string | null; imported: string };
    importParts: ImportPartRow;
  }
}

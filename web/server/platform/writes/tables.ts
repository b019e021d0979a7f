export interface ActivityRow {
  id: number;
  companyId: number;
  at: number;
  userId: number;
  userName: string;
  action: string;
  /** What was done, worded at the time, so that it outlives what it names. */
  zh: string;
  en: string;
  searchText: string;
  /** The record that it changed, and the revision which that had before. */
  subjectId: number | null;
  formerRevision: string | null;
}

/** See request-key.ts. */
export interface RequestKeyRow {
  /** A hash of the key and of who sent it. */
  id: string;
  /** The answer and a hash of the request, encrypted. */
  sealed: Uint8Array;
  expiresAt: number;
}

declare module "../db/schema.ts" {
  interface Tables {
    activity: ActivityRow;
    requestKeys: RequestKeyRow;
  }
}

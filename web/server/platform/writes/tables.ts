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
}

declare module "../db/schema.ts" {
  interface Tables {
    activity: ActivityRow;
  }
}

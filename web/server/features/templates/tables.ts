export interface TemplateRow {
  companyId: number;
  /** An upper-case UUID. */
  id: string;
  /** From 1. Each save is a row, and the highest is the template. */
  version: number;
  name: string;
  savedBy: string;
  savedAt: number;
  content: string;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    templates: TemplateRow;
  }
}

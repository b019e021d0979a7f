import type { Source } from "../../../common/printing/bindings.ts";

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

export interface FieldChoiceRow {
  companyId: number;
  /** One of the company's templates, or a general one. */
  templateId: string;
  columnName: string;
  source: Source;
  sawParameter: number;
  chosenBy: string;
  chosenAt: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    templates: TemplateRow;
    fieldChoices: FieldChoiceRow;
  }
}

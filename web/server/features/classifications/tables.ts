import type { DepreciationMethod } from "../../../common/assets/model.ts";

export interface ClassificationRow {
  id: number;
  companyId: number;
  name: string;
  /** A JSON array of its parameters' definitions. */
  parameters: string;
  depreciationMethod: DepreciationMethod | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    classifications: ClassificationRow;
  }
}

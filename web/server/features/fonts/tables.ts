export interface FontRow {
  id: number;
  companyId: number;
  hash: string;
  family: string;
  bold: number;
  italic: number;
  weight: number;
  size: number;
  removedAt: number | null;
  file: Uint8Array;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    fonts: FontRow;
  }
}

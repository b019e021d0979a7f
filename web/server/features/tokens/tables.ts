export interface ApiTokenRow {
  id: number;
  companyId: number;
  userId: number;
  name: string;
  tokenHash: string;
  createdAt: number;
  expiresAt: number | null;
  usedAt: number | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    apiTokens: ApiTokenRow;
  }
}

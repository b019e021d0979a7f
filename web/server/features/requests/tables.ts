import type { AssetStatus } from "../../../common/assets/model.ts";
import type { RequestKind, RequestStatus } from "../../../common/requests/api.ts";

export interface RequestRow {
  id: number;
  companyId: number;
  number: string;
  kind: RequestKind;
  status: RequestStatus;
  createdAt: number;
  /** Null for someone who came by a personal link. */
  askerUserId: number | null;
  askerStaffId: number | null;
  askerName: string;
  /** The staff member who is to get the assets. */
  recipientId: number | null;
  assetCount: number;
  firstAsset: string;
  /** Of a loan. One with no last day begins when it is approved. */
  fromDay: string | null;
  toDay: string | null;
  /** These two and `note` are JSON: see stored.ts. */
  terms: string;
  steps: string;
  /** The position of the step that it waits at. */
  step: number;
  /** The ids of the approvers who have been told of that step, with spaces between. */
  told: string;
  note: string | null;
  /** The operation, or the slip of a disposal. */
  resultId: number | null;
  resultNumber: string;
}

/** An asset as it was when it was asked for. */
export interface RequestAssetRow {
  companyId: number;
  requestId: number;
  assetId: number;
  code: string;
  name: string;
  status: AssetStatus;
  /** Null in a request to receive or borrow, whose asker is not told who has the asset. */
  holderId: number | null;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    requests: RequestRow;
    requestAssets: RequestAssetRow;
    /** The users and staff members who made a request, are named in it or have decided it. */
    requestReaders: { companyId: number; readerId: number; requestId: number };
  }
}

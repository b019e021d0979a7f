import type { DepartmentRow } from "../../platform/scope/department-tree.ts";

export interface StaffRow {
  id: number;
  companyId: number;
  departmentId: number | null;
  name: string;
  jobNumber: string;
  position: string;
  /** In lower case. Several people may share one. */
  email: string;
  phone: string;
  managerId: number | null;
  hasLeft: number;
}

export interface PersonalLinkRow {
  tokenHash: string;
  companyId: number;
  staffId: number;
  /** The user who was shown it. Null for one that went only to her. */
  shownTo: number | null;
  createdAt: number;
  expiresAt: number;
}

declare module "../../platform/db/schema.ts" {
  interface Tables {
    departments: DepartmentRow;
    staff: StaffRow;
    personalLinks: PersonalLinkRow;
  }
}

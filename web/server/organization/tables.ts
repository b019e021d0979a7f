export interface DepartmentRow {
  id: number;
  companyId: number;
  /** Null directly under the company. */
  parentId: number | null;
  name: string;
}

export interface StaffRow {
  id: number;
  companyId: number;
  departmentId: number | null;
  name: string;
  jobNumber: string;
  position: string;
  hasLeft: number;
}

declare module "../db/schema.ts" {
  interface Tables {
    departments: DepartmentRow;
    staff: StaffRow;
  }
}

import * as departments from "../../common/organization/departments.ts";
import * as staff from "../../common/organization/staff.ts";
import { type Feature, route } from "../http/route.ts";
import { readDepartments, readStaff } from "./lists.ts";

export const organization: Feature = {
  routes: [
    route(departments.listDepartments, ({ scope }) => readDepartments(scope)),
    route(departments.listChildDepartments, async ({ scope, input }) => {
      const parent = input.affiliatedDept || scope.companyId;
      const all = await readDepartments(scope);
      return { departments: all.departments.filter(({ affiliatedDept }) => affiliatedDept === parent) };
    }),
    route(staff.listStaff, ({ scope, input }) => readStaff(scope, input, "below")),
    route(staff.listDepartmentStaff, ({ scope, input }) => readStaff(scope, input, "direct")),
  ],
};

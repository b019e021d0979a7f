import * as departments from "../../../common/organization/departments.ts";
import { openableHolders } from "../../../common/organization/links.ts";
import * as staff from "../../../common/organization/staff.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { readDepartments } from "./department-list.ts";
import { deleteDepartment, moveDepartment, saveDepartment } from "./departments.ts";
import type { Holdings } from "./holdings.ts";
import { openableAmong } from "./lists.ts";
import { dropExpiredLinks } from "./personal-links.ts";
import { deleteStaff, saveStaff } from "./staff.ts";
import { readStaff } from "./staff-list.ts";

export const organization = (holdings: Holdings): Feature => ({
  upkeep: dropExpiredLinks,
  routes: [
    route(departments.listDepartments, ({ scope }) => readDepartments(scope)),
    route(departments.listChildDepartments, async ({ scope, input }) => {
      const parent = input.affiliatedDept || scope.companyId;
      const all = await readDepartments(scope);
      return { departments: all.departments.filter(({ affiliatedDept }) => affiliatedDept === parent) };
    }),
    route(departments.saveDepartment, ({ scope, input }) => scope.commit((tx) => saveDepartment(tx, input))),
    route(departments.moveDepartment, ({ scope, input }) => scope.commit((tx) => moveDepartment(tx, input))),
    route(departments.deleteDepartment, ({ scope, input }) =>
      scope.commitInSteps((tx) => deleteDepartment(tx, input, holdings)),
    ),
    route(openableHolders, ({ scope, input }) => openableAmong(scope, input.ids)),
    route(staff.saveStaff, ({ scope, input }) => scope.commit((tx) => saveStaff(tx, input, holdings))),
    route(staff.deleteStaff, ({ scope, input }) => scope.commitInSteps((tx) => deleteStaff(tx, input, holdings))),
    route(staff.listStaff, ({ scope, input }) => readStaff(scope, input, "withSubdepartments", holdings)),
    route(staff.listDepartmentStaff, ({ scope, input }) => readStaff(scope, input, "direct", holdings)),
  ],
});

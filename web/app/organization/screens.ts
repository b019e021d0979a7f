import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

const page = { access: [Permission.organization], load: () => import("./OrganizationPage.tsx") };

export const screens: Screen[] = [
  {
    ...page,
    path: "/organization/organization-list",
    title: { zh: "组织与员工", en: "Organization & staff" },
    menu: { group: "organization", order: 10 },
    cached: true,
  },
  { ...page, path: "/organization/dept-list", title: { zh: "组织列表", en: "Organization list" } },
  { ...page, path: "/organization/staff-list", title: { zh: "员工列表", en: "Staff list" } },
];

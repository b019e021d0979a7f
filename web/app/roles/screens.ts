import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/permission/role-list",
    title: { zh: "角色权限", en: "Role permissions" },
    access: "admin",
    load: () => import("./RolesPage.tsx"),
    menu: { group: "organization", order: 20 },
  },
];

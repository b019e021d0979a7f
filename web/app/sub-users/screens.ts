import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/permission/sub-users",
    title: { zh: "子用户", en: "Sub-users" },
    access: [Permission.organization],
    load: () => import("./SubUsersPage.tsx"),
    menu: { group: "organization", order: 30 },
  },
];

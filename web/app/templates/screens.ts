import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/template/public",
    title: { zh: "通用模板", en: "General templates" },
    access: "user",
    menu: { group: "labels", order: 10 },
    load: () => import("./GeneralTemplates.tsx"),
  },
  {
    path: "/template/private",
    title: { zh: "用户模板", en: "User templates" },
    access: [Permission.designLabels],
    menu: { group: "labels", order: 20 },
    load: () => import("./PrivateTemplates.tsx"),
  },
];

import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/asset/classify",
    title: { zh: "资产分类", en: "Asset category" },
    access: [Permission.classifications],
    menu: { group: "assets", order: 40 },
    load: () => import("./ClassificationsPage.tsx"),
  },
];

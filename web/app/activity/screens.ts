import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/permission/activity",
    title: { zh: "管理日志", en: "Activity log" },
    access: "admin",
    load: () => import("./ActivityPage.tsx"),
    menu: { group: "organization", order: 40 },
  },
];

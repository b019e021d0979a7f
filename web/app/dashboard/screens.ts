import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/dashboard",
    title: { zh: "系统首页", en: "System home" },
    access: "user",
    menu: { group: "home", order: 0 },
    load: () => import("./Dashboard.tsx"),
  },
];

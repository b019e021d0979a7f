import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/uesr/information",
    title: { zh: "用户中心", en: "User center" },
    access: "user",
    load: () => import("./UserCenterPage.tsx"),
    cached: true,
  },
];

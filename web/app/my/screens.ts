import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/my",
    title: { zh: "我的资产", en: "My assets" },
    access: "employee",
    load: () => import("./MyAssetsPage.tsx"),
  },
];

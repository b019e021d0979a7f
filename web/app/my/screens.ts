import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/my",
    title: { zh: "我的资产", en: "My assets" },
    access: "employee",
    menu: { group: "assets", order: 5, when: ({ settings, staffId }) => settings.myAssets && staffId !== null },
    load: () => import("./MyAssetsPage.tsx"),
  },
  {
    path: "/my/hand-over/:id",
    title: { zh: "交接单", en: "Hand-over" },
    access: "employee",
    load: () => import("./HandOverPage.tsx"),
  },
  {
    path: "/my/count",
    title: { zh: "自盘", en: "Confirm your assets" },
    access: "employee",
    load: () => import("./CountPage.tsx"),
  },
  {
    path: "/my/records",
    title: { zh: "我的记录", en: "My records" },
    access: "employee",
    load: () => import("./RecordsPage.tsx"),
  },
  {
    path: "/my/messages",
    title: { zh: "消息", en: "Messages" },
    access: "employee",
    load: () => import("../messages/InboxPage.tsx"),
  },
];

import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/uesr/consultation",
    title: { zh: "采购咨询", en: "Procurement consultation" },
    access: "user",
    load: () => import("./ConsultationPage.tsx"),
    menu: { group: "account", order: 10 },
    cached: true,
  },
];

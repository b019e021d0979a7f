import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/api-docs",
    title: { zh: "接口文档", en: "API reference" },
    access: "user",
    load: () => import("./ApiDocsPage.tsx"),
    menu: { group: "account", order: 20 },
  },
];

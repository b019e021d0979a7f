import type { Screen } from "../core/screen.ts";

const title = { zh: "企业登录", en: "Company sign-in" };

export const screens: Screen[] = [
  { path: "/sign-in/:company?", title, access: "public", load: () => import("./SignInPage.tsx") },
  { path: "/sign-in/:company/callback", title, access: "public", load: () => import("./CallbackPage.tsx") },
  {
    path: "/organization/sync",
    title: { zh: "目录同步", en: "Directory sync" },
    access: "admin",
    load: () => import("./SyncPage.tsx"),
  },
];

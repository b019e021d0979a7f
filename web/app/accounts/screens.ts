import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  { path: "/login", title: { zh: "登录", en: "Login" }, access: "public", load: () => import("./LoginPage.tsx") },
  {
    path: "/register",
    title: { zh: "注册", en: "Register" },
    access: "public",
    load: () => import("./RegisterPage.tsx"),
  },
  {
    path: "/modify-password",
    title: { zh: "重置密码", en: "Reset password" },
    access: "public",
    load: () => import("./ResetPage.tsx"),
  },
];

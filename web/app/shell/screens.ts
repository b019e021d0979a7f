import type { Screen } from "../core/screen.ts";

const load = (): ReturnType<Screen["load"]> => import("./ErrorPage.tsx");
const notFound = { zh: "页面不存在", en: "Not found" };

export const screens: Screen[] = [
  { path: "/error", title: { zh: "出错了", en: "Error" }, access: "user", load },
  { path: "/error/401", title: { zh: "没有权限", en: "No permission" }, access: "user", load },
  { path: "/error/404", title: notFound, access: "user", load },
  { path: "/404", title: notFound, access: "user", load },
];

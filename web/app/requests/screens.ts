import type { Screen } from "../core/screen.ts";

const list = { zh: "申请与审批", en: "Requests" };
const one = { zh: "申请详情", en: "Request" };

export const screens: Screen[] = [
  {
    path: "/requests",
    title: list,
    access: "user",
    menu: { group: "assets", order: 51, when: ({ usesRequests }) => usesRequests },
    load: () => import("./RequestsPage.tsx"),
  },
  {
    path: "/requests/rules",
    title: { zh: "审批规则", en: "Approval rules" },
    access: "admin",
    menu: { group: "organization", order: 35 },
    load: () => import("./RulesPage.tsx"),
  },
  { path: "/requests/:id", title: one, access: "user", load: () => import("./RequestPage.tsx") },
  { path: "/my/requests", title: list, access: "employee", load: () => import("./MyRequestsPage.tsx") },
  { path: "/my/requests/:id", title: one, access: "employee", load: () => import("./MyRequestPage.tsx") },
];

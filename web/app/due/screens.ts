import { DUE_PATH, PLANS_PATH, RECORD_PATH } from "../../common/due/links.ts";
import type { Screen } from "../core/screen.ts";
import type { Session } from "../core/session.ts";

const isOn = ({ settings }: Session): boolean => settings.dueTasks;

export const screens: Screen[] = [
  {
    path: DUE_PATH,
    title: { zh: "待办事项", en: "To do" },
    access: "user",
    menu: { group: "assets", order: 52, when: isOn },
    load: () => import("./DuePage.tsx"),
  },
  {
    path: PLANS_PATH,
    title: { zh: "定期计划", en: "Recurring plans" },
    access: "user",
    menu: { group: "assets", order: 53, when: isOn },
    load: () => import("./PlansPage.tsx"),
  },
  {
    path: RECORD_PATH,
    title: { zh: "完成记录", en: "Task record" },
    access: "user",
    load: () => import("./RecordPage.tsx"),
  },
];

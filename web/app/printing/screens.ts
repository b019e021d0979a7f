import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";
import { session } from "../core/session.ts";
import { startWorkerEarly } from "./early-worker.ts";
import { QUEUE_PATH } from "./link.ts";
import { currentTemplate } from "./remembered.ts";

const access = [Permission.printLabels];

session.subscribe(() => {
  if (!session.get()) currentTemplate.set("");
});

export const screens: Screen[] = [
  {
    path: "/asset/print",
    title: { zh: "资产打印", en: "Asset print" },
    access,
    load() {
      startWorkerEarly();
      return import("./page/PrintPage.tsx");
    },
  },
  {
    path: "/print/jobs",
    title: { zh: "打印记录", en: "Print jobs" },
    access,
    menu: { group: "labels", order: 50 },
    load: () => import("./jobs/JobList.tsx"),
  },
  { path: "/print/job", title: { zh: "打印任务", en: "Print job" }, access, load: () => import("./jobs/JobPage.tsx") },
  {
    path: "/print/outdated",
    title: { zh: "过时的标签", en: "Outdated labels" },
    access: "user",
    load: () => import("./outdated/OutdatedPage.tsx"),
  },
  {
    path: QUEUE_PATH,
    title: { zh: "待补打的标签", en: "Queued labels" },
    access,
    load: () => import("./outdated/QueuePage.tsx"),
  },
  {
    path: "/print/printers",
    title: { zh: "打印机", en: "Printers" },
    access,
    menu: { group: "labels", order: 60 },
    load: () => import("./printers/PrintersPage.tsx"),
  },
  {
    path: "/print/station",
    title: { zh: "打印站", en: "Print station" },
    access,
    load: () => import("./sharing/StationPage.tsx"),
  },
];

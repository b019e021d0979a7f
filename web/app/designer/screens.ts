import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/editor",
    title: { zh: "标签设计", en: "Label designer" },
    // Those who only print get it read-only.
    access: [Permission.designLabels, Permission.printLabels],
    menu: { group: "labels", order: 30, access: [Permission.designLabels] },
    bare: true,
    load: () => import("./DesignerPage.tsx"),
  },
];

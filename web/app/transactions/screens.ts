import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/asset/business",
    title: { zh: "操作记录", en: "Operation records" },
    access: "user",
    menu: { group: "assets", order: 50 },
    load: () => import("./TransactionList.tsx"),
  },
  {
    path: "/asset/businessInfo",
    title: { zh: "资产操作", en: "Asset operation" },
    access: "user",
    load: () => import("./TransactionFormPage.tsx"),
  },
  {
    path: "/asset/businessDetails",
    title: { zh: "操作详情", en: "Operation detail" },
    access: "user",
    load: () => import("./TransactionPage.tsx"),
  },
  {
    path: "/asset/businessSlip",
    title: { zh: "交接单", en: "Hand-over slip" },
    access: "user",
    bare: true,
    load: () => import("./SlipPage.tsx"),
  },
  {
    path: "/asset/signatures",
    title: { zh: "签收", en: "Signatures" },
    access: "user",
    menu: { group: "assets", order: 52, when: ({ settings }) => settings.myAssets },
    load: () => import("./answers/ReceiptsPage.tsx"),
  },
  {
    path: "/asset/faults",
    title: { zh: "员工报修", en: "Fault reports" },
    access: [Permission.maintain],
    menu: { group: "assets", order: 53, when: ({ settings }) => settings.myAssets },
    load: () => import("./answers/FaultsPage.tsx"),
  },
];

import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/asset/list",
    title: { zh: "资产列表", en: "Asset list" },
    access: "user",
    menu: { group: "assets", order: 10 },
    cached: true,
    load: () => import("./list/AssetList.tsx"),
  },
  {
    path: "/asset/info",
    title: { zh: "资产入库", en: "Asset intake" },
    access: [Permission.addAsset, Permission.editAsset],
    menu: { group: "assets", order: 20, access: [Permission.addAsset], fresh: true },
    cached: true,
    load: () => import("./form/AssetFormPage.tsx"),
  },
  {
    path: "/asset/details",
    title: { zh: "资产详情", en: "Asset details" },
    access: "user",
    load: () => import("./page/AssetPage.tsx"),
  },
  {
    path: "/a/*",
    title: { zh: "扫码查看", en: "Scanned asset" },
    access: "user",
    load: () => import("./page/AssetLinkPage.tsx"),
  },
  {
    path: "/asset/bin",
    title: { zh: "回收站", en: "Recycle bin" },
    access: [Permission.deleteAsset],
    menu: { group: "assets", order: 90 },
    load: () => import("./BinPage.tsx"),
  },
];

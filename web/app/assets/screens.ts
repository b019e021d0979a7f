import { Permission } from "../../common/api/permissions.ts";
import type { Screen } from "../core/screen.ts";

export const screens: Screen[] = [
  {
    path: "/asset/info",
    title: { zh: "资产入库", en: "Asset intake" },
    access: [Permission.addAsset, Permission.editAsset],
    menu: { group: "assets", order: 20, access: [Permission.addAsset], fresh: true },
    cached: true,
    load: () => import("./form/AssetFormPage.tsx"),
  },
  {
    path: "/asset/bin",
    title: { zh: "回收站", en: "Recycle bin" },
    access: [Permission.deleteAsset],
    menu: { group: "assets", order: 90 },
    load: () => import("./BinPage.tsx"),
  },
];

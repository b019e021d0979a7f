// The asset list and an asset's page gather what the other features can do with an asset, so they lie above them.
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
];

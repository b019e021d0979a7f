import { defineText } from "../core/text.ts";

/** The words that every screen needs. */
export const useCommonText = defineText("common", {
  ok: { zh: "确定", en: "OK" },
  cancel: { zh: "取消", en: "Cancel" },
  close: { zh: "关闭", en: "Close" },
  save: { zh: "保存", en: "Save" },
  saved: { zh: "保存成功", en: "Saved" },
  add: { zh: "新增", en: "Add" },
  edit: { zh: "编辑", en: "Edit" },
  delete: { zh: "删除", en: "Delete" },
  deleted: { zh: "删除成功", en: "Deleted" },
  deleteFailed: { zh: "删除失败：{{reason}}", en: "Delete failed: {{reason}}" },
  search: { zh: "搜索", en: "Search" },
  reset: { zh: "重置", en: "Reset" },
  back: { zh: "返回", en: "Back" },
  all: { zh: "全部", en: "All" },
  actions: { zh: "操作", en: "Actions" },
  details: { zh: "详情", en: "Details" },
  loading: { zh: "加载中", en: "Loading" },
  loadFailed: { zh: "加载失败", en: "This could not be loaded" },
  retry: { zh: "重试", en: "Try again" },
  siteName: { zh: "Tagstock 固定资产", en: "Tagstock" },
  otherLanguage: { zh: "English", en: "中文" },
  toDark: { zh: "切换到深色", en: "Switch to dark" },
  toLight: { zh: "切换到浅色", en: "Switch to light" },
});

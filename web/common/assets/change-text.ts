// A change record in words, for an asset's history and for the refusal of a stale write.
import { currencyUnit } from "../currency.ts";
import { fill, type Language, type Message } from "../language.ts";
import { formatMoney, toYuan } from "../money.ts";
import { BOOK_FIELD_NAMES } from "./book-fields.ts";
import {
  type AssetStatus,
  type ChangeKind,
  DEPRECIATION_METHOD_NAMES,
  type DepreciationMethod,
  type FieldChange,
  parameterMap,
  STATUS_NAMES,
} from "./model.ts";

/** `{{currency}}` is the company's. */
export const FIELD_NAMES = {
  code: { zh: "资产编码", en: "Asset code" },
  name: { zh: "资产名称", en: "Asset name" },
  classificationId: { zh: "资产分类", en: "Category" },
  specifications: { zh: "规格型号", en: "Specifications" },
  unit: { zh: "计量单位", en: "Unit" },
  supplier: { zh: "供应商", en: "Supplier" },
  manufacturer: { zh: "制造商", en: "Manufacturer" },
  serial: { zh: "序列号", en: "Serial number" },
  orderNumber: { zh: "订单或发票号", en: "Order or invoice number" },
  warrantyEnd: { zh: "保修截止日期", en: "Warranty end" },
  parentId: { zh: "所属资产", en: "Part of" },
  boughtOn: { zh: "购买日期", en: "Purchase date" },
  priceFen: { zh: "购买价格（{{currency}}）", en: "Purchase price ({{currency}})" },
  originalFen: { zh: "原币金额", en: "Original amount" },
  originalCurrency: { zh: "原币币种", en: "Original currency" },
  exchangeRate: { zh: "汇率", en: "Exchange rate" },
  residualFen: { zh: "残值（{{currency}}）", en: "Residual value ({{currency}})" },
  lifeMonths: { zh: "折旧周期（月）", en: "Depreciation cycle (months)" },
  depreciationMethod: { zh: "折旧方法", en: "Depreciation method" },
  expiresOn: { zh: "到期日期", en: "Expiration date" },
  departmentId: { zh: "所属部门", en: "Department" },
  staffId: { zh: "使用人", en: "User" },
  location: { zh: "存放地点", en: "Storage location" },
  epc: { zh: "EPC", en: "EPC" },
  tid: { zh: "TID", en: "TID" },
  remark: { zh: "备注", en: "Remark" },
  quantity: { zh: "数量", en: "Quantity" },
  status: { zh: "状态", en: "Status" },
  attributes: { zh: "自定义参数", en: "Custom Parameters" },
  pictureId: { zh: "资产图片", en: "Asset Picture" },
  storedOn: { zh: "入库日期", en: "Storage date" },
  scrappedOn: { zh: "报废日期", en: "Scrap date" },
  ...BOOK_FIELD_NAMES,
} satisfies Record<FieldChange["field"], Message>;

export const CHANGE_NAMES: Record<ChangeKind, Message> = {
  create: { zh: "入库", en: "Entered" },
  import: { zh: "导入", en: "Imported" },
  edit: { zh: "编辑", en: "Edited" },
  bulkEdit: { zh: "批量修改", en: "Edited in bulk" },
  bulkUndo: { zh: "撤销批量修改", en: "Bulk edit undone" },
  delete: { zh: "删除", en: "Deleted" },
  restore: { zh: "恢复", en: "Restored" },
  alter: { zh: "变更", en: "Modified" },
  receive: { zh: "领用", en: "Received" },
  borrow: { zh: "借用", en: "Borrowed" },
  return: { zh: "归还", en: "Returned" },
  maintain: { zh: "维修", en: "Sent for repair" },
  scrap: { zh: "报废", en: "Scrapped" },
  undo: { zh: "删除单据", en: "Operation deleted" },
  tag: { zh: "写入 RFID 标签", en: "RFID tag written" },
  print: { zh: "打印标签", en: "Label printed" },
  count: { zh: "盘点", en: "Counted" },
  place: { zh: "地点调整", en: "Location reorganized" },
  merge: { zh: "部门合并", en: "Departments merged" },
  improve: { zh: "改良", en: "Improved" },
  estimate: { zh: "估计变更", en: "Estimate changed" },
  impair: { zh: "减值", en: "Impaired" },
  split: { zh: "拆分", en: "Split" },
  dispose: { zh: "处置", en: "Disposed of" },
  takeBack: { zh: "撤销单据", en: "Slip undone" },
  units: { zh: "登记工作量", en: "Units of work recorded" },
  follow: { zh: "随所属资产移动", en: "Moved with its parent asset" },
  attach: { zh: "添加附件", en: "File attached" },
  detach: { zh: "移除附件", en: "Attachment removed" },
  maintenance: { zh: "保养", en: "Routine maintenance" },
  calibration: { zh: "校准", en: "Calibration" },
  inspection: { zh: "检验", en: "Inspection" },
  dueUndo: { zh: "撤销完成记录", en: "Task record undone" },
};

const WORDS = {
  change: { zh: "{{name}}：{{from}} → {{to}}", en: "{{name}}: {{from}} → {{to}}" },
  blank: { zh: "（空）", en: "(blank)" },
  pictureAdded: { zh: "添加了图片", en: "Picture added" },
  pictureChanged: { zh: "更换了图片", en: "Picture replaced" },
  pictureRemoved: { zh: "移除了图片", en: "Picture removed" },
};

function valueText(field: FieldChange["field"], value: FieldChange["from"], language: Language): string {
  if (value === null) return "";
  if (field === "status") return STATUS_NAMES[value as AssetStatus][language];
  if (field === "depreciationMethod") return DEPRECIATION_METHOD_NAMES[value as DepreciationMethod][language];
  return field.endsWith("Fen") ? formatMoney(toYuan(Number(value))) : String(value);
}

function linesOf({ field, from, to, fromName, toName }: FieldChange, language: Language, currency: string): string[] {
  const line = (name: string | Message, before?: string, after?: string): string =>
    fill(WORDS.change, language, { name, from: before || WORDS.blank, to: after || WORDS.blank });
  if (field === "pictureId") {
    if (from === null) return [WORDS.pictureAdded[language]];
    return [(to === null ? WORDS.pictureRemoved : WORDS.pictureChanged)[language]];
  }
  if (field !== "attributes") {
    const name = fill(FIELD_NAMES[field], language, { currency: currencyUnit(currency) });
    return [line(name, fromName ?? valueText(field, from, language), toName ?? valueText(field, to, language))];
  }
  const before = parameterMap(String(from));
  const after = parameterMap(String(to));
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return names
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => line(name, before.get(name), after.get(name)));
}

/** One line each: which field, from what to what. */
export function changeLines(changes: readonly FieldChange[], language: Language, currency: string): string[] {
  return changes.flatMap((change) => linesOf(change, language, currency));
}

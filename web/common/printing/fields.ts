// What a label can say about an asset, and the names by which templates ask for it.
import { assetLink, isSerialName, readAttributes, STATUS_NAMES } from "../assets/model.ts";
import type { Language, Message } from "../language.ts";
import { placeCode, placeLink } from "../places/label.ts";
import type { LabelAsset } from "./label-asset.ts";

export { type LabelAsset, type LabelColumns, labelAsset, labelColumns } from "./label-asset.ts";

/** What a label says that is not the asset's own. */
export interface LabelContext {
  readonly companyName: string;
  readonly publicAddress: string;
  readonly currency?: string;
  readonly language: Language;
}

export interface LabelField {
  /** The column name that the designer binds. It matches this field exactly. */
  readonly name: Message;
  /** Other names, separated by spaces. Letter case, spaces and punctuation do not count. */
  readonly keywords: Message;
  readonly sample: Message;
  readonly value: (asset: LabelAsset, context: LabelContext) => string;
}

/** A picture element's content for the asset's picture: this, the asset's id, a colon and the picture's id. */
export const PICTURE_PREFIX = "asset-picture:";

const inBothLanguages = (text: string): Message => ({ zh: text, en: text });
const money = (yuan: number | null): string => (yuan ? yuan.toFixed(2) : "");

/** Until its parameter has been moved into the field, an asset's serial number is there. */
export function serialOf({ serial, attributeValues }: LabelAsset): string {
  if (serial) return serial;
  const parameters = Object.entries(readAttributes(attributeValues));
  return parameters.find(([name, value]) => value && isSerialName(name))?.[1] ?? "";
}

export const LABEL_FIELDS = {
  code: {
    name: { zh: "资产编码", en: "Asset code" },
    keywords: {
      zh: "资产编号 编码 编号 固定资产编码 固定资产编号 设备编号 资产号 条码 条形码",
      en: "code number assetcoding assetnumber assetno assetid assettag tag barcode",
    },
    sample: inBothLanguages("ZC000128"),
    value: (asset) => asset.assetCoding,
  },
  name: {
    name: { zh: "资产名称", en: "Asset name" },
    keywords: { zh: "名称 品名 固定资产名称 设备名称 物品名称", en: "name itemname item" },
    sample: { zh: "笔记本电脑", en: "Laptop" },
    value: (asset) => asset.assetName,
  },
  link: {
    name: { zh: "资产链接", en: "Asset link" },
    keywords: { zh: "链接 网址 二维码", en: "link url asseturl qrcode qr" },
    sample: inBothLanguages("ZC000128"),
    value: ({ id, assetCoding }, { publicAddress }) =>
      assetCoding === placeCode(id) ? placeLink(publicAddress, id) : assetLink(publicAddress, assetCoding),
  },
  company: {
    name: { zh: "公司名称", en: "Company name" },
    keywords: { zh: "公司 企业名称 单位名称", en: "company" },
    sample: { zh: "青禾科技", en: "Greenfield Ltd" },
    value: (_, context) => context.companyName,
  },
  classification: {
    name: { zh: "资产分类", en: "Category" },
    keywords: {
      zh: "分类 类别 资产类别 资产类型 分类名称 类别名称",
      en: "category classification class assetcategory assetclassify classifyname",
    },
    sample: { zh: "电子设备", en: "Electronics" },
    value: (asset) => asset.ClassifyName,
  },
  specifications: {
    name: { zh: "规格型号", en: "Specifications" },
    keywords: { zh: "规格 型号", en: "specification spec model" },
    sample: inBothLanguages("X14 16G/512G"),
    value: (asset) => asset.specifications,
  },
  serial: {
    name: { zh: "序列号", en: "Serial number" },
    keywords: { zh: "设备序列号 产品序列号 机身序列号 出厂编号 SN码 SN号", en: "serial serialno sn servicetag" },
    sample: inBothLanguages("PF3K8Z2M"),
    value: serialOf,
  },
  manufacturer: {
    name: { zh: "制造商", en: "Manufacturer" },
    keywords: { zh: "生产厂家 生产厂商 制造厂家 厂家", en: "maker" },
    sample: { zh: "远峰电子", en: "Farpeak" },
    value: (asset) => asset.manufacturer,
  },
  warrantyEnd: {
    name: { zh: "保修截止日期", en: "Warranty end" },
    keywords: {
      zh: "保修截止 保修到期 保修到期日 保修到期日期 保修期至 质保到期 质保截止日期",
      en: "warrantyexpires warrantyexpiry warrantyuntil",
    },
    sample: inBothLanguages("2028-03-10"),
    value: (asset) => asset.warrantyEnd ?? "",
  },
  orderNumber: {
    name: { zh: "订单或发票号", en: "Order or invoice number" },
    keywords: { zh: "订单号 采购单号 发票号 发票号码", en: "ordernumber orderno invoicenumber invoiceno ponumber" },
    sample: inBothLanguages("PO-2025-0311"),
    value: (asset) => asset.orderNumber,
  },
  parent: {
    name: { zh: "所属资产", en: "Part of" },
    keywords: { zh: "所属资产编码 主资产编码", en: "parentasset parentcode" },
    sample: inBothLanguages("ZC000127"),
    value: (asset) => asset.parentCode,
  },
  department: {
    name: { zh: "所属部门", en: "Department" },
    keywords: {
      zh: "部门 组织 使用部门 使用单位 所属单位 所属组织 组织机构 部门名称 科室",
      en: "dept organization organisation deptname departmentname",
    },
    sample: { zh: "研发一组", en: "Research" },
    value: (asset) => asset.DeptName,
  },
  topDepartment: {
    name: { zh: "一级部门", en: "First-level department" },
    keywords: { zh: "一级部门名称 一级组织", en: "topdepartment firstdeptname" },
    sample: { zh: "研发中心", en: "Engineering" },
    value: (asset) => asset.FirstDeptName,
  },
  departmentPath: {
    name: { zh: "部门路径", en: "Department path" },
    keywords: { zh: "部门全称", en: "deptpath" },
    sample: { zh: "研发中心/研发一组", en: "Engineering/Research" },
    value: (asset) => asset.deptPath,
  },
  user: {
    name: { zh: "使用人", en: "User" },
    keywords: {
      zh: "使用人员 使用者 人员 员工 保管人 责任人 领用人",
      en: "staff holder custodian assignedto staffname username",
    },
    sample: { zh: "王晓明", en: "Alex Morgan" },
    value: (asset) => asset.StaffName,
  },
  jobNumber: {
    name: { zh: "工号", en: "Job number" },
    keywords: { zh: "员工编号", en: "employeenumber staffnumber" },
    sample: inBothLanguages("0217"),
    value: (asset) => asset.jobNumber,
  },
  location: {
    name: { zh: "存放地点", en: "Location" },
    keywords: { zh: "地点 位置 存放位置 存放地 使用地点", en: "storagelocation depositsite" },
    sample: { zh: "3楼302室", en: "Room 302" },
    value: (asset) => asset.depositSite,
  },
  boughtOn: {
    name: { zh: "购买日期", en: "Purchase date" },
    keywords: { zh: "购置日期 采购日期 购入日期 购买时间 购置时间 采购时间 购入时间", en: "buydate purchased" },
    sample: inBothLanguages("2025-03-11"),
    value: (asset) => asset.buyDate ?? "",
  },
  price: {
    name: { zh: "购买价格", en: "Purchase price" },
    keywords: {
      zh: "价格 金额 原值 资产原值 购置价格 采购价格 购入价格 购买金额",
      en: "price cost buyprice purchasecost",
    },
    sample: inBothLanguages("6899.00"),
    value: (asset) => money(asset.buyPrice),
  },
  supplier: {
    name: { zh: "供应商", en: "Supplier" },
    keywords: { zh: "供货商 供应商名称 供货单位", en: "vendor suppliername" },
    sample: { zh: "华东办公", en: "Northway Supplies" },
    value: (asset) => asset.supplier,
  },
  unit: {
    name: { zh: "计量单位", en: "Unit" },
    keywords: { zh: "单位", en: "" },
    sample: { zh: "台", en: "each" },
    value: (asset) => asset.unit,
  },
  quantity: {
    name: { zh: "数量", en: "Quantity" },
    keywords: { zh: "", en: "qty" },
    sample: inBothLanguages("1"),
    value: (asset) => String(asset.quantity ?? ""),
  },
  status: {
    name: { zh: "使用状态", en: "Status" },
    keywords: { zh: "状态 资产状态", en: "state" },
    sample: { zh: "在用", en: "In use" },
    value: (asset, context) => (asset.status ? STATUS_NAMES[asset.status][context.language] : ""),
  },
  expiresOn: {
    name: { zh: "到期日期", en: "Expiration date" },
    keywords: { zh: "到期时间 到期日 过期日期 使用期限 有效期", en: "expirydate expiredate expires expiry" },
    sample: inBothLanguages("2030-03-11"),
    value: (asset) => asset.expireDate ?? "",
  },
  storedOn: {
    name: { zh: "入库日期", en: "Storage date" },
    keywords: { zh: "入库时间 登记日期", en: "entrydate" },
    sample: inBothLanguages("2025-03-12"),
    value: (asset) => asset.storageDate,
  },
  residual: {
    name: { zh: "残值", en: "Residual value" },
    keywords: { zh: "预计残值", en: "surplusvalue" },
    sample: inBothLanguages("344.95"),
    value: (asset) => money(asset.surplusValue),
  },
  netValue: {
    name: { zh: "净值", en: "Net value" },
    keywords: { zh: "账面净值 资产净值 账面价值", en: "netbookvalue bookvalue" },
    sample: inBothLanguages("4714.32"),
    // An asset that is written off is worth 0.00, which is not the same as having no value.
    value: (asset) => asset.netValue?.toFixed(2) ?? "",
  },
  life: {
    name: { zh: "折旧周期", en: "Depreciation cycle" },
    keywords: { zh: "折旧月数", en: "losscycle" },
    sample: inBothLanguages("60"),
    value: (asset) => String(asset.lossCycle ?? ""),
  },
  epc: {
    name: { zh: "EPC", en: "EPC" },
    keywords: { zh: "", en: "rfid" },
    sample: inBothLanguages("E28011700000020F1A2B3C4D"),
    value: (asset) => asset.EPC,
  },
  tid: {
    name: { zh: "TID", en: "TID" },
    keywords: { zh: "", en: "" },
    sample: inBothLanguages("E2801170200013D4"),
    value: (asset) => asset.TID,
  },
  remark: {
    name: { zh: "备注", en: "Remark" },
    keywords: { zh: "", en: "remarks note notes" },
    sample: { zh: "含电源适配器", en: "With charger" },
    value: (asset) => asset.remark,
  },
  picture: {
    name: { zh: "资产图片", en: "Asset picture" },
    keywords: { zh: "图片 照片", en: "picture photo" },
    sample: inBothLanguages(""),
    value: (asset) => (asset.picture === null ? "" : `${PICTURE_PREFIX}${asset.id}:${asset.picture}`),
  },
} as const satisfies Record<string, LabelField>;

export type LabelFieldKey = keyof typeof LABEL_FIELDS;
export const LABEL_FIELD_KEYS = Object.keys(LABEL_FIELDS) as LabelFieldKey[];

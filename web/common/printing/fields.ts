// What a label can say about an asset, and the names by which templates ask for it.
import type { z } from "zod";
import { assetLink, STATUS_NAMES } from "../assets/model.ts";
import { asset } from "../assets/query.ts";
import type { Language, Message } from "../language.ts";

/** The part of an asset that a print batch keeps. */
export const labelAsset = asset.pick({
  id: true,
  assetCoding: true,
  assetName: true,
  ClassifyName: true,
  specifications: true,
  unit: true,
  supplier: true,
  buyDate: true,
  buyPrice: true,
  surplusValue: true,
  lossCycle: true,
  expireDate: true,
  DeptName: true,
  FirstDeptName: true,
  deptPath: true,
  StaffName: true,
  jobNumber: true,
  depositSite: true,
  EPC: true,
  TID: true,
  remark: true,
  quantity: true,
  status: true,
  attributeValues: true,
  picture: true,
  storageDate: true,
});
export type LabelAsset = z.output<typeof labelAsset>;

/** What a label says that is not the asset's own. */
export interface LabelContext {
  readonly companyName: string;
  readonly publicAddress: string;
  readonly language: Language;
}

export interface LabelField {
  /** The column name that the designer binds. It matches this field exactly. */
  readonly name: Message;
  /** Other names, separated by spaces. Letter case, spaces and punctuation do not count. */
  readonly keywords: string;
  readonly sample: Message;
  readonly value: (asset: LabelAsset, context: LabelContext) => string;
}

/** A picture element's content for the asset's picture: this, the asset's id, a colon and the picture's id. */
export const PICTURE_PREFIX = "asset-picture:";

function field(
  name: [string, string],
  keywords: string,
  sample: [string, string?],
  value: LabelField["value"],
): LabelField {
  const [zh, en = zh] = sample;
  return { name: { zh: name[0], en: name[1] }, keywords, sample: { zh, en }, value };
}

const money = (yuan: number | null): string => (yuan ? yuan.toFixed(2) : "");

export const LABEL_FIELDS = {
  code: field(
    ["资产编码", "Asset code"],
    "资产编号 编码 编号 固定资产编码 固定资产编号 设备编号 资产号 条码 条形码 code number assetcoding assetnumber assetno assetid assettag tag barcode",
    ["ZC000128"],
    (a) => a.assetCoding,
  ),
  name: field(
    ["资产名称", "Asset name"],
    "名称 品名 固定资产名称 设备名称 物品名称 name itemname item",
    ["笔记本电脑", "Laptop"],
    (a) => a.assetName,
  ),
  link: field(["资产链接", "Asset link"], "链接 网址 二维码 link url asseturl qrcode qr", ["ZC000128"], (a, c) =>
    assetLink(c.publicAddress, a.assetCoding),
  ),
  company: field(
    ["公司名称", "Company name"],
    "公司 企业名称 单位名称 company",
    ["青禾科技", "Greenfield Ltd"],
    (_, c) => c.companyName,
  ),
  classification: field(
    ["资产分类", "Category"],
    "分类 类别 资产类别 资产类型 分类名称 类别名称 category classification class assetcategory assetclassify classifyname",
    ["电子设备", "Electronics"],
    (a) => a.ClassifyName,
  ),
  specifications: field(
    ["规格型号", "Specifications"],
    "规格 型号 specification spec model",
    ["X14 16G/512G"],
    (a) => a.specifications,
  ),
  department: field(
    ["所属部门", "Department"],
    "部门 组织 使用部门 使用单位 所属单位 所属组织 组织机构 部门名称 科室 dept organization organisation deptname departmentname",
    ["研发一组", "Research"],
    (a) => a.DeptName,
  ),
  topDepartment: field(
    ["一级部门", "First-level department"],
    "一级部门名称 一级组织 topdepartment firstdeptname",
    ["研发中心", "Engineering"],
    (a) => a.FirstDeptName,
  ),
  departmentPath: field(
    ["部门路径", "Department path"],
    "部门全称 deptpath",
    ["研发中心/研发一组", "Engineering/Research"],
    (a) => a.deptPath,
  ),
  user: field(
    ["使用人", "User"],
    "使用人员 使用者 人员 员工 保管人 责任人 领用人 staff holder custodian assignedto staffname username",
    ["王晓明", "Alex Morgan"],
    (a) => a.StaffName,
  ),
  jobNumber: field(["工号", "Job number"], "员工编号 employeenumber staffnumber", ["0217"], (a) => a.jobNumber),
  location: field(
    ["存放地点", "Location"],
    "地点 位置 存放位置 存放地 使用地点 storagelocation depositsite",
    ["3楼302室", "Room 302"],
    (a) => a.depositSite,
  ),
  boughtOn: field(
    ["购买日期", "Purchase date"],
    "购置日期 采购日期 购入日期 购买时间 购置时间 采购时间 购入时间 buydate purchased",
    ["2025-03-11"],
    (a) => a.buyDate ?? "",
  ),
  price: field(
    ["购买价格", "Purchase price"],
    "价格 金额 原值 资产原值 购置价格 采购价格 购入价格 购买金额 price cost buyprice purchasecost",
    ["6899.00"],
    (a) => money(a.buyPrice),
  ),
  supplier: field(
    ["供应商", "Supplier"],
    "供货商 供应商名称 供货单位 vendor suppliername",
    ["华东办公", "Northway Supplies"],
    (a) => a.supplier,
  ),
  unit: field(["计量单位", "Unit"], "单位", ["台", "each"], (a) => a.unit),
  quantity: field(["数量", "Quantity"], "qty", ["1"], (a) => String(a.quantity)),
  status: field(
    ["使用状态", "Status"],
    "状态 资产状态 state",
    ["在用", "In use"],
    (a, c) => STATUS_NAMES[a.status][c.language],
  ),
  expiresOn: field(
    ["到期日期", "Expiration date"],
    "到期时间 到期日 过期日期 使用期限 有效期 expirydate expiredate expires expiry",
    ["2030-03-11"],
    (a) => a.expireDate ?? "",
  ),
  storedOn: field(["入库日期", "Storage date"], "入库时间 登记日期 entrydate", ["2025-03-12"], (a) => a.storageDate),
  residual: field(["残值", "Residual value"], "预计残值 surplusvalue", ["344.95"], (a) => money(a.surplusValue)),
  life: field(["折旧周期", "Depreciation cycle"], "折旧月数 losscycle", ["60"], (a) => String(a.lossCycle ?? "")),
  epc: field(["EPC", "EPC"], "rfid", ["E28011700000020F1A2B3C4D"], (a) => a.EPC),
  tid: field(["TID", "TID"], "", ["E2801170200013D4"], (a) => a.TID),
  remark: field(["备注", "Remark"], "remarks note notes", ["含电源适配器", "With charger"], (a) => a.remark),
  picture: field(["资产图片", "Asset picture"], "图片 照片 picture photo", [""], (a) =>
    a.picture === null ? "" : `${PICTURE_PREFIX}${a.id}:${a.picture}`,
  ),
} as const satisfies Record<string, LabelField>;

export type LabelFieldKey = keyof typeof LABEL_FIELDS;
export const LABEL_FIELD_KEYS = Object.keys(LABEL_FIELDS) as LabelFieldKey[];

// What the sample company is made of. Every name and figure is invented.
import type { DepreciationMethod } from "../../../common/assets/model.ts";
import { type Parameter, ParameterType } from "../../../common/classifications/api.ts";

export const DEMO_EMAIL = "demo@example.com";
export const COMPANY = "青禾精密制造有限公司";

/** Each centre, its building, and its departments with their head counts. */
export const CENTRES: readonly [centre: string, building: string, departments: Record<string, number>][] = [
  ["管理中心", "办公楼", { 行政部: 8, 财务部: 7, 人力资源部: 5, 信息技术部: 8 }],
  ["研发中心", "研发楼", { 结构设计部: 22, 电子研发部: 26, 测试实验室: 12 }],
  ["制造中心", "一号厂房", { 机加工车间: 34, 装配车间: 38, 质量部: 14, 仓储物流部: 12 }],
  ["营销中心", "办公楼", { 国内销售部: 20, 海外销售部: 10, 售后服务部: 14 }],
];

/** Both languages have as many names, so that the same draws make the same company. */
export const SURNAMES = {
  zh: [..."王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐"],
  en: "Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Lin Luo Gao Zheng Liang Xie Song Tang".split(
    " ",
  ),
};
export const GIVEN_NAMES = {
  zh: "伟 芳 娜 敏 静 磊 洋 勇 艳 杰 涛 超 秀英 晓明 建华 雨欣 子涵 浩然 思远 佳怡 志强 文博 雅婷 俊峰".split(" "),
  en: "Will Fay Nina May Jane Ray Ian Joe Amy Jack Tom Carl Sue Sam Ben Lucy Zoe Hugh Sean Joy Ted Bob Tina Jeff".split(
    " ",
  ),
};
export const POSITIONS = ["专员", "专员", "工程师", "工程师", "助理", "主管"];

export type Product = readonly [name: string, model: string, unit: string, yuan: number, largestOrder: number];

export interface Family {
  readonly name: string;
  readonly lifeMonths: number;
  readonly method?: DepreciationMethod;
  /** How many orders the company has placed. */
  readonly orders: number;
  /** Only these centres buy it; any, unless given. */
  readonly centres?: readonly string[];
  readonly suppliers: readonly string[];
  readonly hasSerials?: boolean;
  readonly warrantyMonths?: number;
  readonly parameters: readonly Parameter[];
  readonly products: readonly Product[];
}

const date = (name: string): Parameter => ({ name, type: ParameterType.date, items: [] });
const select = (name: string, ...items: string[]): Parameter => ({ name, type: ParameterType.select, items });

export const FAMILIES: readonly Family[] = [
  {
    name: "电脑设备",
    lifeMonths: 36,
    orders: 90,
    suppliers: ["云帆信息科技", "启明办公设备"],
    hasSerials: true,
    warrantyMonths: 36,
    parameters: [],
    products: [
      ["笔记本电脑", "14 英寸 / 16GB / 512GB", "台", 6299, 14],
      ["台式电脑", "8 核 / 16GB / 1TB", "台", 4850, 16],
      ["显示器", "27 英寸 2K", "台", 1399, 30],
      ["图形工作站", "16 核 / 64GB / 2TB", "台", 21800, 4],
      ["平板电脑", "11 英寸 / 128GB", "台", 2699, 8],
    ],
  },
  {
    name: "办公设备",
    lifeMonths: 60,
    orders: 45,
    suppliers: ["启明办公设备", "恒远电器"],
    hasSerials: true,
    warrantyMonths: 12,
    parameters: [],
    products: [
      ["激光打印机", "A4 黑白双面", "台", 1880, 4],
      ["投影仪", "4000 流明", "台", 5600, 3],
      ["空调", "3 匹柜式", "台", 6900, 8],
      ["标签打印机", "203 dpi 热转印", "台", 1250, 3],
    ],
  },
  {
    name: "办公家具",
    lifeMonths: 60,
    orders: 70,
    suppliers: ["木言家具", "森和办公家具"],
    parameters: [select("颜色", "灰色", "黑色", "白色", "原木色")],
    products: [
      ["办公桌", "1400×700×750", "张", 860, 36],
      ["办公椅", "网布，可升降", "把", 520, 48],
      ["文件柜", "钢制双门", "个", 690, 16],
      ["会议桌", "3600×1400", "张", 4200, 2],
    ],
  },
  {
    name: "生产设备",
    lifeMonths: 120,
    method: "doubleDeclining",
    orders: 40,
    centres: ["制造中心"],
    suppliers: ["东岭机床", "锐驰自动化"],
    hasSerials: true,
    warrantyMonths: 24,
    parameters: [select("保养周期", "每月", "每季度", "每半年")],
    products: [
      ["数控车床", "CK6150", "台", 128000, 2],
      ["立式加工中心", "VMC850", "台", 265000, 1],
      ["防静电工作台", "1800×750", "张", 1650, 24],
      ["电动拧紧枪", "0.5–5 N·m", "把", 2380, 14],
    ],
  },
  {
    name: "仪器仪表",
    lifeMonths: 60,
    orders: 45,
    centres: ["研发中心", "制造中心"],
    suppliers: ["衡准仪器"],
    hasSerials: true,
    warrantyMonths: 24,
    parameters: [date("下次校准")],
    products: [
      ["数字示波器", "200 MHz 四通道", "台", 9800, 4],
      ["台式万用表", "六位半", "台", 4300, 6],
      ["数显卡尺", "0–150 mm", "把", 460, 20],
      ["恒温恒湿箱", "225 L", "台", 46000, 1],
    ],
  },
  {
    name: "运输工具",
    lifeMonths: 48,
    orders: 6,
    centres: ["制造中心", "营销中心"],
    suppliers: ["顺达汽车销售"],
    parameters: [date("年检到期")],
    products: [
      ["电动叉车", "2 吨", "辆", 78000, 2],
      ["厢式货车", "4.2 米", "辆", 136000, 1],
    ],
  },
];

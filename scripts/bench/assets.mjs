#!/usr/bin/env node
// Writes N made-up assets as UTF-8 CSV to standard output: node assets.mjs N [SEED]
// The same N and seed always give the same file. Every name is invented.
const count = Number(process.argv[2] ?? 10000);
let state = Number(process.argv[3] ?? 1) >>> 0;

function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
/** @param {number} low @param {number} high */
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
/** @template T @param {T[]} items @returns {T} */
const pick = (items) => /** @type {T} */ (items[between(0, items.length - 1)]);
/** @param {number} value @param {number} width */
const pad = (value, width) => String(value).padStart(width, "0");

const kinds = [
  ["笔记本电脑", "电子设备", "台", 36],
  ["台式计算机", "电子设备", "台", 36],
  ["液晶显示器", "电子设备", "台", 36],
  ["激光打印机", "办公设备", "台", 60],
  ["投影仪", "办公设备", "台", 60],
  ["碎纸机", "办公设备", "台", 60],
  ["人体工学椅", "办公家具", "把", 60],
  ["会议桌", "办公家具", "张", 60],
  ["钢制文件柜", "办公家具", "个", 60],
  ["数字示波器", "仪器仪表", "台", 96],
  ["电子天平", "仪器仪表", "台", 96],
  ["恒温干燥箱", "仪器仪表", "台", 96],
  ["核心交换机", "网络设备", "台", 60],
  ["机架服务器", "网络设备", "台", 60],
  ["电动叉车", "机器设备", "辆", 120],
];
const brands = ["青禾", "远川", "北辰", "澄海", "云杉", "磐石", "长汀", "星野"];
const departments = [
  "财务部",
  "人力资源部",
  "研发一部",
  "研发二部",
  "市场部",
  "销售部",
  "行政部",
  "质量管理部",
  "仓储物流部",
  "信息中心",
];
const surnames = [..."赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦许何"];
const givenNames = [..."安柏晨丹恩枫光禾佳凯岚明宁平青然松桐文欣雅舟"];

const header =
  "资产编码,资产名称,资产分类,规格型号,计量单位,供应商,购买日期,购买价格,折旧周期,所属部门,使用人,存放地点";
let lines = [header];
for (let index = 1; index <= count; index++) {
  const [kind, classification, unit, months] = pick(kinds);
  const brand = pick(brands);
  const year = between(2016, 2026);
  const model = `${String.fromCharCode(between(65, 90), between(65, 90))}-${between(100, 9999)}`;
  lines.push(
    [
      `ZC${year}-${pad(index, 7)}`,
      `${brand}${kind} ${model}`,
      classification,
      model,
      unit,
      `${brand}科技有限公司`,
      `${year}-${pad(between(1, 11), 2)}-${pad(between(1, 28), 2)}`,
      (between(20000, 9000000) / 100).toFixed(2),
      months,
      pick(departments),
      pick(surnames) + pick(givenNames) + pick(givenNames),
      `${between(1, 9)}号楼${between(1, 20)}层${pad(between(1, 40), 2)}室`,
    ].join(","),
  );
  if (lines.length === 5000) {
    process.stdout.write(`${lines.join("\n")}\n`);
    lines = [];
  }
}
if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);

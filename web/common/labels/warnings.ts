import { fill, type Language } from "../language.ts";
import type { Warning, WarningCode } from "./types.ts";

/** By code, or by `code.reason` or `code.severity` where that changes the words. */
const CHINESE: Record<WarningCode, string> & Record<string, string> = {
  textShrunk: "文字放不下，已缩小到 {{detail}} 磅",
  textCut: "文字放不下，已被截断：{{detail}}",
  "textCut.code": "编码放不下，且不能截断：{{detail}}",
  "textCut.figure": "数字或日期放不下，截断后会被看成别的值：{{detail}}",
  textOverlaps: "文字与其他元素重叠",
  missingGlyph: "字体中没有这些字符：{{detail}}",
  unknownFont: "没有字体“{{detail}}”，已改用内置字体",
  unmatchedColumn: "数据中没有“{{detail}}”列",
  lostDigits: "{{detail}} 已被表格软件改成科学计数法，原来的数字丢失了",
  codeContent: "内容不符合这种条码的格式：{{detail}}",
  "codeContent.empty": "条码没有内容",
  "codeContent.character": "这种条码不支持字符 {{detail}}",
  "codeContent.length": "这种条码的位数最多为 {{detail}}",
  "codeContent.checkDigit": "校验位应为 {{detail}}",
  "codeContent.tooLong": "内容太长，这种条码容纳不下",
  codeTooLarge: "条码放不进它的框，至少需要 {{detail}} 毫米",
  smallModules: "条码最细处不足 2 个打印点，可能扫不出",
  quietZone: "条码四周的空白区内有其他内容，可能扫不出",
  "quietZone.edge": "条码离标签边缘太近，可能扫不出",
  codeCovered: "条码被其他元素遮住，可能扫不出",
  "codeCovered.error": "条码被其他元素遮住，无法可靠识读",
  "quietZone.error": "其他内容离条码太近，无法可靠识读",
  codeInverted: "条码是反色的，许多扫描器读不出",
  "offLabel.printer": "打印机的偏移或打印头宽度使部分内容印不出来",
  offLabel: "有内容超出了标签",
  "offLabel.margin": "有内容进入了页边距",
  serialRange: "流水号超出了 1 至 999999999 的范围",
  picture: "图片已损坏或过于复杂，无法绘制",
  "picture.pale": "图片颜色太浅，印不出来",
  "picture.blank": "图片是白色的，印不出来",
  "picture.missing": "找不到图片 {{detail}}",
  "picture.unknownFormat": "图片不是 PNG、JPEG、BMP、GIF、WebP 或 SVG",
  "picture.tooLarge": "图片太大，请缩小到 400 万像素以内",
  unknownElement: "不认识元素 {{detail}}：保存时会保留，但不会打印",
  tooComplex: "标签内容过多，此元素未绘制",
  "badProperty.copies": "份数 {{detail}} 超过了上限 9999",
  "badProperty.notCopies": "“{{detail}}”不是份数，只打印 1 份",
  "badProperty.serial": "流水号中没有半角数字，每张标签都会相同",
  "badProperty.page": "模板的元素不在根元素下的 <Page> 中，标签会是空白的",
  badProperty: "无法使用属性 {{detail}} 的值",
};

/** A warning as a sentence for the user, after the name of its field. */
export function describeWarning(warning: Warning, language: Language): string {
  if (language === "en") return warning.message;
  const { code, reason, severity, field, detail } = warning;
  const zh = CHINESE[`${code}.${reason}`] ?? CHINESE[`${code}.${severity}`] ?? CHINESE[code];
  const cause = fill({ zh, en: warning.message }, language, { detail });
  return field ? `“${field}”：${cause}` : cause;
}

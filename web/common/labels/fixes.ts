// What to do about each warning.
import type { Language, Message } from "../language.ts";
import type { Warning, WarningCode } from "./types.ts";

export interface Fix extends Message {
  /** What has to be changed. */
  readonly in: "template" | "data" | "printer";
}

const MORE_ROOM: Fix = {
  in: "template",
  zh: "请加大它的框或允许换行，或缩短内容。",
  en: "Enlarge its box, let it wrap, or shorten the value.",
};
const ENLARGE_CODE: Fix = { in: "template", zh: "请加大条码，或缩短内容。", en: "Enlarge the code, or shorten it." };
const CLEAR_CODE: Fix = {
  in: "template",
  zh: "请把条码旁的内容移开，或收窄它的框。",
  en: "Move what is next to the code away, or narrow its box.",
};
const MOVE_IN: Fix = { in: "template", zh: "请把它往里移，或缩小。", en: "Move it inwards, or make it smaller." };
const WHOLE_COPIES: Fix = {
  in: "data",
  zh: "份数请只写整数，如 3 或 1200。",
  en: "Write copies as a plain whole number, such as 3 or 1200.",
};

/** By code, or by `code.reason` where the reason changes the advice. */
const FIXES: Record<WarningCode, Fix> & Record<string, Fix> = {
  textShrunk: MORE_ROOM,
  textCut: MORE_ROOM,
  textOverlaps: {
    in: "template",
    zh: "请把两者移开，或关闭它的自动高度。",
    en: "Move the two apart, or turn its automatic height off.",
  },
  missingGlyph: {
    in: "template",
    zh: "请添加并选用含有这些字符的字体，或改写内容。",
    en: "Add and choose a font that has them, or change the value.",
  },
  unknownFont: { in: "template", zh: "请添加这个字体，或改选其他字体。", en: "Add that font, or choose another." },
  unmatchedColumn: {
    in: "template",
    zh: "请在数据中加上这一列，或改绑其他列。",
    en: "Add the column to the data, or bind another.",
  },
  lostDigits: {
    in: "data",
    zh: "请把表格中的这一列设为文本，再按原始资料重新填写。",
    en: "Format the sheet's column as text, and enter the value again from its source.",
  },
  codeContent: {
    in: "data",
    zh: "请修改内容，或改用能容纳它的码制。",
    en: "Correct the value, or choose a kind of code that can hold it.",
  },
  codeTooLarge: ENLARGE_CODE,
  smallModules: ENLARGE_CODE,
  quietZone: CLEAR_CODE,
  "quietZone.edge": MOVE_IN,
  codeCovered: CLEAR_CODE,
  codeInverted: {
    in: "template",
    zh: "请关闭反色，或先打印一张试扫。",
    en: "Turn inversion off, or print one and try your scanner.",
  },
  offLabel: MOVE_IN,
  "offLabel.printer": {
    in: "printer",
    zh: "请核对打印机的偏移和打印头宽度。",
    en: "Check the printer's shift and its head width.",
  },
  serialRange: {
    in: "template",
    zh: "请修改起始值或步长，或减少数量。",
    en: "Change the start or the step, or print fewer.",
  },
  picture: { in: "template", zh: "请换一张图片。", en: "Choose another picture." },
  "picture.pale": {
    in: "template",
    zh: "请改用黑白模式并把阈值设为 240，各种颜色就都会印成黑色。",
    en: "Choose black and white with a threshold of 240, which prints every colour black.",
  },
  unknownElement: {
    in: "template",
    zh: "如果需要它，请用其他元素重做。",
    en: "If you need it, make it again from other elements.",
  },
  badProperty: { in: "template", zh: "请在模板中重新设置。", en: "Set it again in the template." },
  "badProperty.copies": WHOLE_COPIES,
  "badProperty.notCopies": WHOLE_COPIES,
  tooComplex: { in: "template", zh: "请减少或缩小元素。", en: "Use fewer or smaller elements." },
};

export function fixOf({ code, reason }: Pick<Warning, "code" | "reason">): Fix {
  return FIXES[`${code}.${reason}`] ?? FIXES[code];
}

/** What to do about a warning, as a sentence for the user. */
export const describeFix = (warning: Warning, language: Language): string => fixOf(warning)[language];

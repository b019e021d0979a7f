// The named choices of the panels.
import {
  AlignCenter,
  AlignJustify,
  AlignLeft,
  AlignmentBottom,
  AlignmentHorizontalCenter,
  AlignmentTop,
  AlignRight,
  ArrowsVertical,
} from "@blueprintjs/icons";
import type * as Label from "../../../common/labels/types.ts";
import type { Message } from "../../../common/language.ts";
import type { Options } from "./controls.tsx";

export const AUTOMATIC = { zh: "自动", en: "Automatic" };
const NONE = { zh: "无", en: "None" };
const PRINTERS_OWN = { zh: "随打印机", en: "Default" };

/** The numbers from one to another, both included. */
export const numbers = (from: number, to: number): Options<number> =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ value: from + index, name: String(from + index) }));

export const ACROSS = [
  { value: "start", name: { zh: "靠左", en: "Left" }, Icon: AlignLeft },
  { value: "center", name: { zh: "居中", en: "Centre" }, Icon: AlignCenter },
  { value: "end", name: { zh: "靠右", en: "Right" }, Icon: AlignRight },
  { value: "stretch", name: { zh: "两端分散", en: "Spread" }, Icon: AlignJustify },
] as const;

export const DOWN = [
  { value: "start", name: { zh: "靠上", en: "Top" }, Icon: AlignmentTop },
  { value: "center", name: { zh: "上下居中", en: "Middle" }, Icon: AlignmentHorizontalCenter },
  { value: "end", name: { zh: "靠下", en: "Bottom" }, Icon: AlignmentBottom },
  { value: "stretch", name: { zh: "上下分散", en: "Spread down" }, Icon: ArrowsVertical },
] as const;

export const ROTATIONS: Options<Label.Rotation> = ([0, 90, 180, 270] as const).map((angle) => ({
  value: angle,
  name: `${angle}°`,
}));

export const WRAPS: Options<Label.Wrap> = [
  { value: "word", name: { zh: "按单词", en: "By word" } },
  { value: "character", name: { zh: "按字符", en: "By letter" } },
  { value: "none", name: { zh: "不换行", en: "Never" } },
];

export const COLOURS: Options<string> = [
  { value: "", name: AUTOMATIC },
  { value: "000000", name: { zh: "黑色", en: "Black" } },
  { value: "ffffff", name: { zh: "白色", en: "White" } },
  { value: "ed1c24", name: { zh: "红色", en: "Red" } },
  { value: "22b14c", name: { zh: "绿色", en: "Green" } },
];

export const MIRRORS: Options<Label.MirrorMode> = [
  { value: "none", name: NONE },
  { value: "both", name: { zh: "原件和镜像", en: "With a copy" } },
  { value: "mirrorOnly", name: { zh: "仅镜像", en: "Copy only" } },
];

export const SYMBOLOGIES: Options<Label.Symbology> = [
  { value: "code128", name: "Code 128" },
  { value: "code39", name: "Code 39" },
  { value: "code39Extended", name: { zh: "Code 39 扩展", en: "Code 39 Extended" } },
  { value: "code93", name: "Code 93" },
  { value: "ean13", name: "EAN-13" },
  { value: "ean8", name: "EAN-8" },
  { value: "upcA", name: "UPC-A" },
  { value: "upcE", name: "UPC-E" },
  { value: "isbn", name: "ISBN" },
  { value: "gs1128", name: "GS1-128" },
  { value: "itf", name: "ITF" },
  { value: "itf14", name: "ITF-14" },
  { value: "codabar", name: "Codabar" },
  { value: "chinaPost", name: { zh: "中国邮政码", en: "China Post" } },
  { value: "matrix25", name: { zh: "矩阵 25 码", en: "Matrix 2 of 5" } },
  { value: "industrial25", name: { zh: "工业 25 码", en: "Industrial 2 of 5" } },
  { value: "auto", name: AUTOMATIC },
];

export const CODE_TEXTS: Options<number> = [
  { value: 2, name: { zh: "下方", en: "Below" } },
  { value: 1, name: { zh: "上方", en: "Above" } },
  { value: 0, name: NONE },
];

export const MATRIX_TYPES: Options<Label.MatrixType> = [
  { value: "qr", name: "QR Code" },
  { value: "dataMatrix", name: "Data Matrix" },
  { value: "pdf417", name: "PDF417" },
  { value: "gridMatrix", name: { zh: "网格矩阵码", en: "Grid Matrix" } },
];

export const CORRECTIONS: Options<Label.EccLevel> = [
  { value: "low", name: { zh: "低 7%", en: "Low, 7%" } },
  { value: "medium", name: { zh: "中 15%", en: "Fair, 15%" } },
  { value: "quartile", name: { zh: "较高 25%", en: "Good, 25%" } },
  { value: "high", name: { zh: "高 30%", en: "High, 30%" } },
];

export const QUIET_ZONES: Options<number> = [
  { value: 0, name: NONE },
  { value: 2, name: { zh: "2 个模块", en: "2 modules" } },
  { value: 4, name: { zh: "4 个模块", en: "4 modules" } },
];

export const PACKINGS: Options<number> = [
  { value: 0, name: AUTOMATIC },
  { value: 1, name: { zh: "数字", en: "Digits" } },
  { value: 2, name: { zh: "字母数字", en: "A–Z, digits" } },
  { value: 4, name: { zh: "字节", en: "Bytes" } },
];

export const MATRIX_SHAPES: Options<Label.DataMatrixShape> = [
  { value: "auto", name: AUTOMATIC },
  { value: "square", name: { zh: "正方形", en: "Square" } },
  { value: "rectangle", name: { zh: "长方形", en: "Rectangle" } },
];

export const COLOR_MODES: Options<Label.ColorMode> = [
  { value: "halftone", name: { zh: "半色调", en: "Halftone" } },
  { value: "blackWhite", name: { zh: "黑白", en: "Two-tone" } },
  { value: "gray", name: { zh: "灰度", en: "Grey" } },
  { value: "original", name: { zh: "原图", en: "Original" } },
];

export const SHAPES: Options<Label.ShapeType> = [
  { value: "rectangle", name: { zh: "矩形", en: "Rectangle" } },
  { value: "rounded", name: { zh: "圆角矩形", en: "Rounded" } },
  { value: "ellipse", name: { zh: "椭圆", en: "Ellipse" } },
  { value: "circle", name: { zh: "圆形", en: "Circle" } },
];

export const LINE_TYPES: Options<Label.LineType> = [
  { value: "solid", name: { zh: "实线", en: "Solid" } },
  { value: "dashed", name: { zh: "虚线", en: "Dashed" } },
];

function formats(patterns: readonly string[]): Options<string> {
  return [{ value: "", name: NONE }, ...patterns.map((pattern) => ({ value: pattern, name: pattern }))];
}
export const DATE_FORMATS = formats([
  "yyyy年MM月dd日",
  "yyyy年MM月",
  "MM月dd日",
  "yyyy-MM-dd",
  "yyyy-MM",
  "MM-dd",
  "yyyy/MM/dd",
  "yyyy/MM",
  "MM/dd",
  "MM/dd/yy",
  "MM/dd/yyyy",
  "MM-dd-yyyy",
  "dd-MM-yyyy",
]);
export const TIME_FORMATS = formats(["HH:mm:ss", "HH:mm", "mm:ss"]);

export const GAP_TYPES: Options<Label.GapType> = [
  { value: "gap", name: { zh: "间隙纸", en: "With gaps" } },
  { value: "continuous", name: { zh: "连续纸", en: "Continuous" } },
  { value: "blackMark", name: { zh: "黑标纸", en: "Black marks" } },
  { value: "clearMark", name: { zh: "透明黑标纸", en: "Clear, marked" } },
  { value: "hole", name: { zh: "定位孔纸", en: "With holes" } },
  { value: "printer", name: PRINTERS_OWN },
];

/** A file counts these from 0, a printer's panel from 1. */
function levels(count: number, notes: Record<number, Message>): Options<number | null> {
  const options = numbers(0, count - 1).map(({ value }) => {
    const shown = String(value + 1);
    const note = notes[value];
    return { value, name: note ? { zh: `${shown}（${note.zh}）`, en: `${shown}, ${note.en}` } : shown };
  });
  return [{ value: null, name: PRINTERS_OWN }, ...options];
}
export const DARKNESSES = levels(15, {
  3: { zh: "较淡", en: "light" },
  5: { zh: "正常", en: "normal" },
  9: { zh: "较浓", en: "dark" },
});
export const SPEEDS = levels(5, {
  0: { zh: "最慢", en: "slowest" },
  2: { zh: "正常", en: "normal" },
  4: { zh: "最快", en: "fastest" },
});

export const TAILS: Options<Label.TailDirection> = [
  { value: "right", name: { zh: "向右", en: "Right" } },
  { value: "left", name: { zh: "向左", en: "Left" } },
  { value: "up", name: { zh: "向上", en: "Up" } },
  { value: "down", name: { zh: "向下", en: "Down" } },
];

export const RESOLUTIONS = [180, 203, 300, 600];

/** In mm. */
export const COMMON_SIZES = [
  { width: 40, height: 30 },
  { width: 50, height: 30 },
  { width: 60, height: 40 },
  { width: 70, height: 50 },
  { width: 30, height: 20 },
  { width: 40, height: 20 },
  { width: 25, height: 25 },
  { width: 50, height: 25 },
  { width: 50, height: 12 },
  { width: 60, height: 18 },
  { width: 80, height: 60 },
  { width: 100, height: 50 },
  { width: 100, height: 150 },
] as const;

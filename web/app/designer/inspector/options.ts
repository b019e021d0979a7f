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
import { words } from "../text.ts";
import type { Options } from "./controls.tsx";

export const AUTOMATIC = words("自动", "Automatic");
const NONE = words("无", "None");
const PRINTERS_OWN = words("随打印机", "Default");

/** The numbers from one to another, both included. */
export const numbers = (from: number, to: number): Options<number> =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)]);

export const ACROSS = [
  ["start", words("靠左", "Left"), AlignLeft],
  ["center", words("居中", "Centre"), AlignCenter],
  ["end", words("靠右", "Right"), AlignRight],
  ["stretch", words("两端分散", "Spread"), AlignJustify],
] as const;

export const DOWN = [
  ["start", words("靠上", "Top"), AlignmentTop],
  ["center", words("上下居中", "Middle"), AlignmentHorizontalCenter],
  ["end", words("靠下", "Bottom"), AlignmentBottom],
  ["stretch", words("上下分散", "Spread down"), ArrowsVertical],
] as const;

export const ROTATIONS: Options<Label.Rotation> = ([0, 90, 180, 270] as const).map((angle) => [angle, `${angle}°`]);

export const WRAPS: Options<Label.Wrap> = [
  ["word", words("按单词", "By word")],
  ["character", words("按字符", "By letter")],
  ["none", words("不换行", "Never")],
];

export const COLOURS: Options<string> = [
  ["", AUTOMATIC],
  ["000000", words("黑色", "Black")],
  ["ffffff", words("白色", "White")],
  ["ed1c24", words("红色", "Red")],
  ["22b14c", words("绿色", "Green")],
];

export const MIRRORS: Options<Label.MirrorMode> = [
  ["none", NONE],
  ["both", words("原件和镜像", "With a copy")],
  ["mirrorOnly", words("仅镜像", "Copy only")],
];

export const SYMBOLOGIES: Options<Label.Symbology> = [
  ["code128", "Code 128"],
  ["code39", "Code 39"],
  ["code39Extended", words("Code 39 扩展", "Code 39 Extended")],
  ["code93", "Code 93"],
  ["ean13", "EAN-13"],
  ["ean8", "EAN-8"],
  ["upcA", "UPC-A"],
  ["upcE", "UPC-E"],
  ["isbn", "ISBN"],
  ["gs1128", "GS1-128"],
  ["itf", "ITF"],
  ["itf14", "ITF-14"],
  ["codabar", "Codabar"],
  ["chinaPost", words("中国邮政码", "China Post")],
  ["matrix25", words("矩阵 25 码", "Matrix 2 of 5")],
  ["industrial25", words("工业 25 码", "Industrial 2 of 5")],
  ["auto", AUTOMATIC],
];

export const CODE_TEXTS: Options<number> = [
  [2, words("下方", "Below")],
  [1, words("上方", "Above")],
  [0, NONE],
];

export const MATRIX_TYPES: Options<Label.MatrixType> = [
  ["qr", "QR Code"],
  ["dataMatrix", "Data Matrix"],
  ["pdf417", "PDF417"],
  ["gridMatrix", words("网格矩阵码", "Grid Matrix")],
];

export const CORRECTIONS: Options<Label.EccLevel> = [
  ["low", words("低 7%", "Low, 7%")],
  ["medium", words("中 15%", "Fair, 15%")],
  ["quartile", words("较高 25%", "Good, 25%")],
  ["high", words("高 30%", "High, 30%")],
];

export const QUIET_ZONES: Options<number> = [
  [0, NONE],
  [2, words("2 个模块", "2 modules")],
  [4, words("4 个模块", "4 modules")],
];

export const PACKINGS: Options<number> = [
  [0, AUTOMATIC],
  [1, words("数字", "Digits")],
  [2, words("字母数字", "A–Z, digits")],
  [4, words("字节", "Bytes")],
];

export const MATRIX_SHAPES: Options<Label.DataMatrixShape> = [
  ["auto", AUTOMATIC],
  ["square", words("正方形", "Square")],
  ["rectangle", words("长方形", "Rectangle")],
];

export const COLOR_MODES: Options<Label.ColorMode> = [
  ["halftone", words("半色调", "Halftone")],
  ["blackWhite", words("黑白", "Two-tone")],
  ["gray", words("灰度", "Grey")],
  ["original", words("原图", "Original")],
];

export const SHAPES: Options<Label.ShapeType> = [
  ["rectangle", words("矩形", "Rectangle")],
  ["rounded", words("圆角矩形", "Rounded")],
  ["ellipse", words("椭圆", "Ellipse")],
  ["circle", words("圆形", "Circle")],
];

export const LINE_TYPES: Options<Label.LineType> = [
  ["solid", words("实线", "Solid")],
  ["dashed", words("虚线", "Dashed")],
];

const formats = (list: string): Options<string> => [
  ["", NONE],
  ...list.split(" ").map((each) => [each, each] as const),
];
export const DATE_FORMATS = formats(
  "yyyy年MM月dd日 yyyy年MM月 MM月dd日 yyyy-MM-dd yyyy-MM MM-dd yyyy/MM/dd yyyy/MM MM/dd MM/dd/yy MM/dd/yyyy MM-dd-yyyy dd-MM-yyyy",
);
export const TIME_FORMATS = formats("HH:mm:ss HH:mm mm:ss");

export const GAP_TYPES: Options<Label.GapType> = [
  ["gap", words("间隙纸", "With gaps")],
  ["continuous", words("连续纸", "Continuous")],
  ["blackMark", words("黑标纸", "Black marks")],
  ["clearMark", words("透明黑标纸", "Clear, marked")],
  ["hole", words("定位孔纸", "With holes")],
  ["printer", PRINTERS_OWN],
];

/** A file counts these from 0, a printer's panel from 1. */
function levels(count: number, named: Record<number, [string, string]>): Options<number | null> {
  const each = numbers(0, count - 1).map(([level]) => {
    const [zh, en] = named[level] ?? [];
    return [level, zh ? words(`${level + 1}（${zh}）`, `${level + 1}, ${en}`) : String(level + 1)] as const;
  });
  return [[null, PRINTERS_OWN], ...each];
}
export const DARKNESSES = levels(15, { 3: ["较淡", "light"], 5: ["正常", "normal"], 9: ["较浓", "dark"] });
export const SPEEDS = levels(5, { 0: ["最慢", "slowest"], 2: ["正常", "normal"], 4: ["最快", "fastest"] });

export const TAILS: Options<Label.TailDirection> = [
  ["right", words("向右", "Right")],
  ["left", words("向左", "Left")],
  ["up", words("向上", "Up")],
  ["down", words("向下", "Down")],
];

export const RESOLUTIONS = [180, 203, 300, 600];

/** Width and height in mm. */
export const COMMON_SIZES = [
  [40, 30],
  [50, 30],
  [60, 40],
  [70, 50],
  [30, 20],
  [40, 20],
  [25, 25],
  [50, 25],
  [50, 12],
  [60, 18],
  [80, 60],
  [100, 50],
  [100, 150],
] as const;

import type { Message } from "../../../../common/language.ts";
import type { StockKind } from "../../../../common/templates/api.ts";
import {
  BOLD,
  barcode,
  bound,
  CENTRED,
  captioned,
  entry,
  FIELDS,
  INVERTED,
  logo,
  outline,
  type Part,
  type Properties,
  qr,
  rule,
  table,
  text,
  today,
  typed,
} from "./parts.ts";

export interface GeneralLayout {
  /** Part of the template's id, which browsers remember: never give it to another layout. */
  readonly number: number;
  readonly name: Message;
  readonly size: readonly [number, number];
  readonly settings?: Properties;
  readonly elements: readonly Part[];
  readonly forPlaces?: boolean;
  readonly stock?: StockKind;
  /** The id of its `SheetPreset`. */
  readonly sheet?: string;
}

const { company, name, code, classification, model, department, user, location, bought } = FIELDS;
const FIXED_ASSET = typed({ zh: "固定资产", en: "FIXED ASSET" });
const TAPE = { gapType: 0, gapLength: 0 };

export const LAYOUTS: readonly GeneralLayout[] = [
  {
    number: 0,
    name: { zh: "标准资产标签", en: "Standard asset tag" },
    size: [50, 30],
    elements: [
      text([1.5, 1, 47, 3.75], 7.5, bound(company), BOLD, CENTRED),
      rule([1.5, 4.875, 47, 0.25]),
      text([1.5, 5.5, 32, 7], 7.5, bound(name), BOLD),
      text([1.5, 12.75, 32, 3], 6.5, captioned(department)),
      text([1.5, 16, 32, 3], 6.5, captioned(user)),
      qr([35.625, 6.75, 12.375, 12.375]),
      barcode([0, 20.75, 50, 8.25], 6.5),
    ],
  },
  {
    number: 1,
    name: { zh: "二维码资产标签", en: "QR asset tag" },
    size: [50, 30],
    elements: [
      text([1.5, 1.5, 47, 4.5], 8, bound(company), BOLD, CENTRED, INVERTED),
      text([2, 7, 29, 7], 8, bound(name), BOLD),
      text([2, 14.25, 29, 3], 6.5, captioned(department)),
      text([2, 17.5, 29, 3], 6.5, captioned(user)),
      text([2, 20.75, 29, 3], 6.5, captioned(bought)),
      qr([33, 8.125, 15, 15]),
      text([2, 24.75, 46, 4], 9, bound(code), BOLD),
    ],
  },
  {
    number: 2,
    name: { zh: "条形码资产标签", en: "Barcode asset tag" },
    size: [50, 30],
    elements: [
      text([2, 1.5, 46, 4], 8, bound(company), BOLD, CENTRED),
      rule([2, 5.75, 46, 0.25]),
      text([2, 6.5, 46, 7], 8, bound(name), CENTRED),
      text([2, 13.5, 46, 3], 6.5, captioned(department), CENTRED),
      barcode([0, 17.5, 50, 11]),
    ],
  },
  {
    number: 3,
    name: { zh: "表格资产标签", en: "Table asset tag" },
    size: [50, 30],
    elements: [
      text([1.5, 1.25, 47, 4], 8, bound(company), BOLD, CENTRED),
      table(
        [1.5, 5.5],
        [8.5, 21, 16.5],
        [4, 6, 4, 4, 3.75],
        [
          entry(code, 7, BOLD),
          [...entry(name, 6.5), qr()],
          entry(department, 6.5),
          entry(user, 6.5),
          entry(bought, 6.5),
        ],
        "1,2,1,3;2,3,5,3",
      ),
    ],
  },
  {
    number: 4,
    name: { zh: "小号二维码标签", en: "Compact QR tag" },
    size: [40, 30],
    elements: [
      text([1.5, 1.5, 37, 4.5], 7.5, bound(company), BOLD, CENTRED, INVERTED),
      qr([1.75, 8.5, 14.5, 14.5]),
      text([18.5, 7.5, 20, 9], 7, bound(name), BOLD),
      text([18.5, 16.75, 20, 3], 6.5, bound(department)),
      text([18.5, 20, 20, 3], 6.5, bound(user)),
      text([1.5, 24.5, 37, 4], 9, bound(code), BOLD, CENTRED),
    ],
  },
  {
    number: 5,
    name: { zh: "文字资产标签", en: "Plain text tag" },
    size: [40, 30],
    elements: [
      text([1.5, 1.25, 37, 4], 7.5, bound(company), BOLD, CENTRED),
      table(
        [1.5, 5.5],
        [8.5, 27.75],
        [4, 6, 4, 4, 3.75],
        [entry(code, 7, BOLD), entry(name, 6.5), entry(department, 6.5), entry(user, 6.5), entry(bought, 6.5)],
      ),
    ],
  },
  {
    number: 6,
    name: { zh: "固定资产卡片", en: "Asset card" },
    size: [60, 40],
    elements: [
      table(
        [1.5, 1.5],
        [9, 27, 20],
        [5.5, 7, 4.5, 4.5, 4.5, 4.5, 4.5],
        [
          [text(undefined, 9, bound(company), BOLD, CENTRED)],
          entry(name, 7.5, BOLD),
          entry(code, 7.5, BOLD),
          [...entry(model, 7), qr()],
          entry(department, 7),
          entry(user, 7),
          entry(bought, 7),
        ],
        "1,1,1,3;2,2,2,3;3,2,3,3;4,3,7,3",
      ),
    ],
  },
  {
    number: 7,
    name: { zh: "徽标二维码标签", en: "Logo and QR tag" },
    size: [60, 40],
    elements: [
      logo([2.5, 2, 7.5, 7.5]),
      text([11.5, 1.75, 46, 4.75], 10, bound(company), BOLD),
      text([11.5, 6.5, 46, 3], 6.5, FIXED_ASSET, { charSpace: 0.4 }),
      rule([2.5, 10.75, 55, 0.375]),
      text([2.5, 12, 34, 8], 9, bound(name), BOLD),
      text([2.5, 20.5, 34, 3.5], 7, captioned(department)),
      text([2.5, 24.25, 34, 3.5], 7, captioned(user)),
      text([2.5, 28, 34, 3.5], 7, captioned(bought)),
      qr([40, 14, 17, 17]),
      text([2.5, 33.75, 55, 4.75], 11, bound(code), BOLD),
    ],
  },
  {
    number: 8,
    name: { zh: "徽标条形码标签", en: "Logo and barcode tag" },
    size: [60, 40],
    elements: [
      outline([1, 1, 58, 38]),
      logo([3.5, 3.5, 8, 8]),
      text([13, 3.25, 44, 3], 6.5, typed({ zh: "本资产归属于", en: "PROPERTY OF" })),
      text([13, 6.5, 44, 5], 10, bound(company), BOLD),
      text([3, 13.5, 54, 8], 9, bound(name), CENTRED),
      barcode([3, 23, 54, 14], 9),
    ],
  },
  {
    number: 9,
    name: { zh: "完整资产卡片", en: "Full asset card" },
    size: [70, 50],
    elements: [
      table(
        [2, 2],
        [10, 33, 22],
        [6, 5.5, 4.5, 4.5, 4.5, 4.5, 4.5],
        [
          [text(undefined, 10, bound(company), BOLD, CENTRED, INVERTED)],
          entry(name, 8, BOLD),
          [...entry(model, 7), qr()],
          entry(department, 7),
          entry(user, 7),
          entry(location, 7),
          entry(bought, 7),
        ],
        "1,1,1,3;2,2,2,3;3,3,7,3",
      ),
      barcode([4, 39.25, 62, 9.25], 8),
    ],
  },
  {
    number: 10,
    name: { zh: "大型设备铭牌", en: "Equipment plate" },
    size: [70, 50],
    elements: [
      outline([1.5, 1.5, 67, 47]),
      logo([4, 4, 7, 7]),
      text([12.5, 4, 53.5, 7], 11, bound(company), BOLD),
      rule([4, 12.25, 62, 0.375]),
      qr([5, 16, 20.75, 20.75]),
      text([29.5, 13.75, 37, 9.5], 11, bound(name), BOLD),
      text([29.5, 23.75, 37, 3.5], 7.5, captioned(classification)),
      text([29.5, 27.5, 37, 3.5], 7.5, captioned(department)),
      text([29.5, 31.25, 37, 7], 7.5, captioned(location), { verAlignment: 0 }),
      text([4, 40, 62, 6.5], 13, bound(code), BOLD, CENTRED, INVERTED),
    ],
  },
  {
    number: 11,
    name: { zh: "方形二维码标签", en: "Square QR tag" },
    size: [25, 25],
    elements: [qr([4, 2.25, 17, 17]), text([0.5, 21, 24, 3], 7, bound(code), BOLD, CENTRED)],
  },
  {
    number: 12,
    name: { zh: "盘点标签", en: "Stock-take sticker" },
    size: [40, 20],
    elements: [
      qr([2, 2, 11.5, 11.5]),
      text([15.5, 1.5, 23, 5], 9, typed({ zh: "已盘点", en: "COUNTED" }), BOLD, CENTRED, INVERTED),
      today([15.5, 7, 23, 4], 9),
      text([15.5, 11, 23, 3], 6.5, bound(department)),
      text([2, 15, 36.5, 3.75], 8, bound(code), BOLD),
    ],
  },
  {
    number: 13,
    name: { zh: "窄幅色带（二维码）", en: "Narrow tape, QR" },
    size: [50, 12],
    settings: TAPE,
    elements: [
      qr([1.5, 1.25, 9.5, 9.5], { eccLevel: 0 }),
      text([12.5, 1, 36.5, 4.25], 9, bound(code), BOLD),
      text([12.5, 5.25, 36.5, 5.75], 6.5, bound(name)),
    ],
  },
  {
    number: 14,
    name: { zh: "窄幅色带（条形码）", en: "Narrow tape, barcode" },
    size: [60, 18],
    settings: TAPE,
    elements: [text([2, 1.25, 56, 3.75], 7.5, bound(name), BOLD, CENTRED), barcode([2, 5.75, 56, 11])],
  },
  {
    number: 15,
    name: { zh: "线缆旗形标签", en: "Cable flag" },
    size: [38, 25],
    settings: { isFlagLabel: true, tailDirection: 3, tailLength: 40, mirrorMode: 1 },
    elements: [
      qr([1.5, 1.5, 9.5, 9.5], { eccLevel: 0 }),
      text([12.25, 1, 25, 3.5], 7.5, bound(code), BOLD),
      text([12.25, 4.5, 25, 7.5], 6, bound(name)),
    ],
  },
  {
    number: 16,
    name: { zh: "地点标签", en: "Location label" },
    size: [50, 30],
    forPlaces: true,
    elements: [
      text([1.5, 1.5, 47, 4.5], 8, bound(company), BOLD, CENTRED, INVERTED),
      text([2, 7.5, 28, 16], 14, bound(name), BOLD, typed({ zh: "301 会议室", en: "Room 301" })),
      qr([33, 8.125, 15, 15]),
      text([2, 24.75, 46, 4.75], 6.5, bound(location)),
    ],
  },
];

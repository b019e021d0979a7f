import {
  Badge,
  Barcode,
  Calendar,
  HeatGrid,
  Help,
  Media,
  Minus,
  NewTextBox,
  Ring,
  Shapes,
  Th,
} from "@blueprintjs/icons";
import type { ComponentType } from "react";
import type { ElementKind, LabelElement } from "../../../common/labels/types.ts";
import type { Language, Message } from "../../../common/language.ts";
import { hasContent, isPicture } from "../model/properties.ts";
import { textOf } from "../model/typing.ts";

export const KINDS: Record<ElementKind, { name: Message; Icon: ComponentType }> = {
  text: { name: { zh: "文本", en: "Text" }, Icon: NewTextBox },
  barcode: { name: { zh: "条形码", en: "Barcode" }, Icon: Barcode },
  qrcode: { name: { zh: "二维码", en: "2D code" }, Icon: HeatGrid },
  table: { name: { zh: "表格", en: "Table" }, Icon: Th },
  image: { name: { zh: "图片", en: "Picture" }, Icon: Media },
  logo: { name: { zh: "徽标", en: "Logo" }, Icon: Badge },
  rectangle: { name: { zh: "形状", en: "Shape" }, Icon: Shapes },
  line: { name: { zh: "线条", en: "Line" }, Icon: Minus },
  date: { name: { zh: "日期时间", en: "Date" }, Icon: Calendar },
  arcText: { name: { zh: "弧形文字", en: "Arc text" }, Icon: Ring },
  unknown: { name: { zh: "未知元素", en: "Unknown element" }, Icon: Help },
};

/** What it says, or else what it is. */
export function nameOf(element: LabelElement, language: Language): string {
  const kind = KINDS[element.kind].name[language];
  if (element.kind === "unknown") return `${kind} ${element.tag}`;
  if (element.kind === "table") return `${kind} ${element.rows} × ${element.cols}`;
  if (!hasContent(element) || (isPicture(element) && element.contentType !== "column")) return kind;
  return textOf(element).trim().slice(0, 60) || kind;
}

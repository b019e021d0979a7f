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
import { words } from "../text.ts";

export const KINDS: Record<ElementKind, { name: Message; Icon: ComponentType }> = {
  text: { name: words("文本", "Text"), Icon: NewTextBox },
  barcode: { name: words("条形码", "Barcode"), Icon: Barcode },
  qrcode: { name: words("二维码", "2D code"), Icon: HeatGrid },
  table: { name: words("表格", "Table"), Icon: Th },
  image: { name: words("图片", "Picture"), Icon: Media },
  logo: { name: words("徽标", "Logo"), Icon: Badge },
  rectangle: { name: words("形状", "Shape"), Icon: Shapes },
  line: { name: words("线条", "Line"), Icon: Minus },
  date: { name: words("日期时间", "Date"), Icon: Calendar },
  arcText: { name: words("弧形文字", "Arc text"), Icon: Ring },
  unknown: { name: words("未知元素", "Unknown element"), Icon: Help },
};

/** What it says, or else what it is. */
export function nameOf(element: LabelElement, language: Language): string {
  const kind = KINDS[element.kind].name[language];
  if (element.kind === "unknown") return `${kind} ${element.tag}`;
  if (element.kind === "table") return `${kind} ${element.rows} × ${element.cols}`;
  if (!hasContent(element) || (isPicture(element) && element.contentType !== "column")) return kind;
  return textOf(element).trim().slice(0, 60) || kind;
}

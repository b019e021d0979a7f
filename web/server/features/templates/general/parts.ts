// The pieces that the general templates are made of, as a .wdfx names them.
import type { Language, Message } from "../../../../common/language.ts";

export interface Part {
  readonly tag: string;
  readonly properties: Properties;
  readonly children?: readonly Part[];
}
export type Properties = Readonly<Record<string, string | number | boolean | Message>>;
/** Left, top, width and height in mm. */
export type Place = readonly [number, number, number, number];

export interface Field {
  readonly column: Message;
  readonly caption: Message;
  readonly sample: Message;
}

const field = (zh: [string, string, string], en: [string, string, string]): Field => ({
  column: { zh: zh[0], en: en[0] },
  caption: { zh: zh[1], en: en[1] },
  sample: { zh: zh[2], en: en[2] },
});
const LINK = "https://assets.example/a/ZC2026-0001";

/** Each as its column, its caption on a label, and a sample value. */
export const FIELDS = {
  company: field(["公司名称", "公司", "青禾科技有限公司"], ["Company name", "Company", "Greenfield Ltd"]),
  name: field(["资产名称", "名称", "笔记本电脑"], ["Asset name", "Name", "Laptop computer"]),
  code: field(["资产编码", "编码", "ZC2026-0001"], ["Asset code", "Code", "ZC2026-0001"]),
  classification: field(["资产分类", "分类", "电子设备"], ["Category", "Class", "Electronics"]),
  model: field(["规格型号", "型号", "X1-1400"], ["Specifications", "Model", "X1-1400"]),
  department: field(["所属部门", "部门", "研发一部"], ["Department", "Dept", "Engineering"]),
  user: field(["使用人", "使用人", "陈明"], ["User", "User", "Alex Chen"]),
  location: field(["存放地点", "地点", "2号楼5层"], ["Location", "Place", "Building 2, floor 5"]),
  bought: field(["购买日期", "购入", "2026-03-18"], ["Purchase date", "Bought", "2026-03-18"]),
  link: field(["资产链接", "链接", LINK], ["Asset link", "Link", LINK]),
} as const;

/** A stand-in for the company's own logo. */
const LOGO =
  "png*****iVBORw0KGgoAAAANSUhEUgAAAJAAAACQAQAAAADPPd8VAAABo0lEQVRIx7XWTXKGIBBF0bYcMGQJLuVbmizN7IQlMHRgSdAINO/1wFQlznIqiVf8oSXnU9Sx5iw5b5rmm2Q4LjpG+hRKI/lCcSRXKIw0FRI4spxIqxxIH4t2pEUSkrcoIjmLNqTZooA0/Sn9/+HzdZxM2aDAtDFFpsS0Mx1MJ1M2KDBtTJEpDfQFYYWuF0WH+fLDMob58id+DPPlH7sxrNGmKF4vnQ5rlBRt5dUZwhodTCdTNijQGXtYp9jpqe9hnfZOz0r0sLpeKqyuqgqra6/C6h1SYYoiU2LamQ6mkykbFJg2pvjqt8KbM56v6us1Ol6Jmddr4lUVypJ6e/Sj88Esee4rPIaQpcL6Iz1jlgprWT0sdFoxq4XpL8WCWeZXx2FWC4uKJsqqYUHTillP2Li9LZj1hI17mcMswc9ECxuyfsLCSCtm3WG46y6YdYfhFusw6w6LQBNlXWEBaaVhQD40DMhCO7942vnFJaK5Z9VTTzVL7bWBSX5JdLHmpICrZE8ddB3mBGOMPu9mJmPYMkYya3CDVmcPgcaoaAyU1tiJw+k3kj3zdfd2hgkAAAAASUVORK5CYII=";

const inBoth = (make: (language: Language) => string): Message => ({ zh: make("zh"), en: make("en") });
const mm = (value: number): number => Math.round(value * 1000) / 1000;
const frame = (place?: Place): Properties =>
  place ? { x: mm(place[0]), y: mm(place[1]), width: mm(place[2]), height: mm(place[3]) } : { lockMovement: true };

export const typed = (content: Message): Properties => ({ content });
export const bound = ({ column, sample }: Field): Properties => ({
  content: sample,
  contentType: 2,
  dataColumnName: column,
});

/** `Dept: Engineering` */
export function captioned({ column, caption, sample }: Field): Properties {
  const lead = { zh: `${caption.zh}：`, en: `${caption.en}: ` };
  return {
    content: inBoth((language) => lead[language] + sample[language]),
    contentType: 2,
    dataColumnName: inBoth((language) => `${lead[language]}[${column[language]}]`),
  };
}

export const BOLD = { fontStyle: "0x01" };
export const CENTRED = { horAlignment: 1 };
export const INVERTED = { antiColor: true };

/** Text in a box that does not grow, so that a long value never runs into its neighbour. */
export const text = (place: Place | undefined, points: number, ...more: Properties[]): Part => ({
  tag: "Text",
  properties: Object.assign(
    { ...frame(place), fontHeight: mm((points * 25.4) / 72), verAlignment: 1, autoReturn: 2, autoHeight: false },
    ...more,
  ),
});

export const qr = (place?: Place, more: Properties = {}): Part => ({
  tag: "Qrcode",
  properties: { ...frame(place), ...bound(FIELDS.link), eccLevel: 1, ...more },
});

export const barcode = (place: Place, points = 7): Part => ({
  tag: "Barcode",
  properties: { ...frame(place), ...bound(FIELDS.code), type: 28, fontHeight: mm((points * 25.4) / 72) },
});

export const logo = (place: Place): Part => ({ tag: "Logo", properties: { ...frame(place), content: LOGO } });
export const rule = (place: Place): Part => ({ tag: "Line", properties: { ...frame(place), lineWidth: place[3] } });

export const outline = (place: Place): Part => ({
  tag: "Rectangle",
  properties: { ...frame(place), type: 1, lineWidth: 0.375, cornerWidth: 1.5 },
});

export const today = (place: Place, points: number): Part => ({
  tag: "Date",
  properties: { ...text(place, points).properties, dateFormat: "yyyy-MM-dd", timeFormat: "" },
});

const RULE = 0.25;

/** `rows` may be short, where `merged` (as a .wdfx writes it) covers the rest. */
export function table(at: [number, number], widths: number[], heights: number[], rows: Part[][], merged = ""): Part {
  const span = (sizes: number[]): number => mm(sizes.reduce((sum, size) => sum + size + RULE, RULE));
  const cells = rows.flatMap((row) => widths.map((_, col) => row[col] ?? text(undefined, 7)));
  return {
    tag: "Table",
    properties: {
      ...frame([...at, span(widths), span(heights)]),
      lineWidth: RULE,
      rows: heights.length,
      cols: widths.length,
      rowHeight: heights.join(","),
      colWidth: widths.join(","),
      group: merged,
    },
    children: [{ tag: "Cells", properties: {}, children: cells }],
  };
}

/** A table's row: the field's caption, then its value. */
export const entry = (each: Field, points: number, ...more: Properties[]): Part[] => [
  text(undefined, points, typed(each.caption), CENTRED, { padding: "0,0.25" }),
  text(undefined, points, bound(each), { padding: "0,0.75" }, ...more),
];

export function toXml({ tag, properties, children = [] }: Part, language: Language, indent = ""): string {
  const lines = Object.entries(properties).map(([name, value]) => {
    const written = String(typeof value === "object" ? value[language] : value);
    return `${indent}    <${name}>${written.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</${name}>\n`;
  });
  const inner = children.map((child) => toXml(child, language, `${indent}    `));
  return `${indent}<${tag}>\n${[...lines, ...inner].join("")}${indent}</${tag}>\n`;
}

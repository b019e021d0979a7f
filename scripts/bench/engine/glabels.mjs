// The reference label in gLabels, which merges a CSV into a PDF; Poppler then makes the dots.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const INK = "0x000000ff";
/** @param {number[]} box in mm */
const at = ([x, y, w, h]) => `x="${x}mm" y="${y}mm" w="${w}mm" h="${h}mm" a0="1" a1="0" a2="0" a3="1" a4="0" a5="0"`;

/** @param {number[]} box @param {number} points @param {string} justify @param {string} content */
const text = (box, points, justify, content) =>
  `<Object-text ${at(box)} justify="${justify}" valign="Top" auto_shrink="False"><Span font_family="Noto Sans CJK SC"
    font_size="${points}" font_weight="Regular" font_italic="False" color="${INK}" line_spacing="1">${content}</Span></Object-text>`;
/** @param {number[]} box */
const frame = (box) => `<Object-box ${at(box)} line_width="0.25mm" line_color="${INK}" fill_color="0x00000000"/>`;
/** @param {number[]} box @param {string} backend @param {string} style @param {string} field @param {number} length */
const code = (box, backend, style, field, length) =>
  `<Object-barcode ${at(box)} backend="${backend}" style="${style}" text="True" checksum="True" color="${INK}"
    field="${field}" format="${length}"/>`;

const TABLE = Object.entries({ 名称: "资产名称", 部门: "所属部门", 人员: "使用人", 地点: "存放地点" }).flatMap(
  ([word, column], row) => [
    frame([1, 5 + 3.5 * row, 7, 3.5]),
    frame([8, 5 + 3.5 * row, 28, 3.5]),
    text([1, 5 + 3.5 * row, 8, 3.5], 6, "Left", word),
    text([8, 5 + 3.5 * row, 28, 3.5], 6, "Left", `<Field name="${column}"/>`),
  ],
);

const DOCUMENT = `<?xml version="1.0"?><Glabels-document xmlns="http://glabels.org/xmlns/3.0/">
  <Template brand="Roll" part="50x30" size="Other" width="50mm" height="30mm" description="">
    <Label-rectangle id="0" width="50mm" height="30mm" round="0mm" x_waste="0mm" y_waste="0mm">
      <Layout nx="1" ny="1" x0="0mm" y0="0mm" dx="50mm" dy="30mm"/></Label-rectangle></Template>
  <Objects id="0" rotate="False">${text([1, 0, 48, 4], 8.5, "Center", "远川科技 固定资产")}${TABLE.join("")}
    ${code([37, 6, 12, 12], "libqrencode", "IEC18004", "link", 39)}
    ${code([2, 20, 46, 9], "gnu-barcode", "Code128", "资产编码", 14)}</Objects>
  <Merge type="Text/Comma/Line1Keys" src="rows.csv"/></Glabels-document>`;

/** Microseconds a label, start-up included. @param {string} csv @returns {{ pdf: number, dots: number }} */
export function timeGlabels(csv) {
  const [header, ...rows] = csv.trim().split("\n");
  const dir = mkdtempSync(join(tmpdir(), "tagstock-bench-"));
  /** @param {string} command @param {string[]} args */
  const time = (command, args) => {
    const start = performance.now();
    execFileSync(command, args, { cwd: dir, stdio: "pipe", env: { ...process.env, LC_ALL: "C.UTF-8" } });
    return ((performance.now() - start) * 1000) / rows.length;
  };
  try {
    const linked = rows.map((row) => `${row},https://assets.example/a/${row.split(",")[0]}\n`);
    writeFileSync(join(dir, "rows.csv"), [`${header},link\n`, ...linked].join(""));
    writeFileSync(join(dir, "label.glabels"), DOCUMENT);
    const pdf = time("glabels-3-batch", ["-o", "labels.pdf", "-i", "rows.csv", "label.glabels"]);
    const dots = pdf + time("pdftoppm", ["-mono", "-r", "203.2", "labels.pdf", "page"]);
    const pages = readdirSync(dir).filter((name) => name.endsWith(".pbm")).length;
    if (pages !== rows.length) throw new Error(`gLabels made ${pages} of ${rows.length} labels.`);
    return { pdf, dots };
  } finally {
    rmSync(dir, { recursive: true });
  }
}

// Lines of small text as dots, from the engine and from a canvas cut at half grey.
import { pack, surface } from "../engine/canvas-peer.mjs";

/** @type {import("../../../web/common/labels/types.ts").LabelEngine} */
const { openLabel } = await import(new URL("/dist/labels/browser.js", location.href).href);

/** Each side's bytes of a page 640 dots wide, with 48 dots for each line. @param {string[]} lines @param {number} points */
export async function draw(lines, points) {
  const mm = (points * 25.4) / 72;
  const label = await openLabel(`<LPAPI><labelWidth>80</labelWidth><labelHeight>6</labelHeight><Page><Text>
    <x>2</x><y>1</y><width>76</width><height>4</height><fontHeight>${mm}</fontHeight>
    <contentType>2</contentType><dataColumnName>line</dataColumnName></Text></Page></LPAPI>`);
  /** @type {number[]} */
  const engine = [];
  for await (const page of label.render(lines.map((line) => ({ line })))) engine.push(...page.bits);
  return { engine, canvas: onCanvas(lines, mm * 8), rounded: onCanvas(lines, Math.floor(mm * 8)) };
}

/** @param {string[]} lines @param {number} em in dots */
function onCanvas(lines, em) {
  const pen = surface(640, 48 * lines.length);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, 640, 48 * lines.length);
  pen.fillStyle = "#000";
  pen.font = `${em}px "Noto Sans CJK SC"`;
  for (const [at, line] of lines.entries()) pen.fillText(line, 16, 48 * at + 32);
  return [...pack(pen)];
}

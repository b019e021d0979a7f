import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { renderSvg } from "../../web/common/labels/svg.ts";

const font = async () =>
  readFileSync(
    createRequire(import.meta.url).resolve("@expo-google-fonts/noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf"),
  );
const noFont = () => Promise.reject(new Error("asked for a font"));
const svg = (body, head = "") => `${head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">${body}</svg>`;
const draw = (text, { stretch = false, loadFont = noFont } = {}) =>
  renderSvg(new TextEncoder().encode(text), 200, 200, stretch, loadFont);
const inked = ({ rgba }) => rgba.filter((value, at) => at % 4 === 3 && value > 128).length / (rgba.length / 4);
const HALF = '<rect width="10" height="10" fill="#f00" fill-opacity="0.8"/>';

test("fits or stretches, with straight alpha", async () => {
  const fitted = await draw(svg(HALF));
  expect([fitted.width, fitted.height, inked(fitted), ...fitted.rgba.slice(0, 4)]).toEqual([
    200, 100, 0.5, 255, 0, 0, 204,
  ]);
  expect(await draw(svg(HALF), { stretch: true })).toMatchObject({ width: 200, height: 200 });
});

test("draws what drawing programs write: entities, styles, shadows, text and embedded pictures", async () => {
  const head = '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY red "fill:#f00">]>';
  expect(inked(await draw(svg('<rect width="10" height="10" style="&red;"/>', head)))).toBe(0.5);
  const shadow = '<filter id="f"><feDropShadow dx="5" stdDeviation="0.2"/></filter><style>rect{filter:url(#f)}</style>';
  expect(inked(await draw(svg(shadow + HALF)))).toBeGreaterThan(0.5);
  expect(inked(await draw(svg('<text y="9" font-size="10">资产</text>'), { loadFont: font }))).toBeGreaterThan(0.2);
  const pixel = PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([0, 0, 0, 255]) }));
  expect(
    inked(await draw(svg(`<image width="10" height="10" href="data:image/png;base64,${pixel.toString("base64")}"/>`))),
  ).toBe(0.5);
});

test("leaves out the files and addresses that it refers to", async () => {
  const links = ["logo.png", "file:///logo.png", "https://pictures.invalid/logo.png"];
  expect(
    inked(await draw(svg(links.map((href) => `<image width="20" height="10" href="${href}"/>`).join("") + HALF))),
  ).toBe(0.5);
});

const levels = (count, level) => Array.from({ length: count }, (_, at) => level(at, at + 1)).join("");
const ZIGZAG = `M0 0${"l1 1l1 -1".repeat(10)}`;

test.each([
  [
    "nested entities",
    svg(
      "&e0;",
      `<!DOCTYPE svg [${levels(9, (n, next) => `<!ENTITY e${n} "${`&e${next};`.repeat(10)}">`)}<!ENTITY e9 "a">]>`,
    ),
  ],
  ["one long entity", svg("&e;".repeat(20_000), `<!DOCTYPE svg [<!ENTITY e "${"a".repeat(50_000)}">]>`)],
  [
    "nested references",
    svg(`${levels(9, (n, next) => `<g id="g${n}">${`<use href="#g${next}"/>`.repeat(10)}</g>`)}<g id="g9">${HALF}</g>`),
  ],
  [
    "nested markers",
    svg(
      `${levels(8, (n, next) => `<marker id="m${n}"><path d="${ZIGZAG}" marker-mid="url(#m${next})"/></marker>`)}<path d="${ZIGZAG}" marker-mid="url(#m0)"/>`,
    ),
  ],
  [
    "nested patterns",
    svg(
      `${levels(9, (n, next) => `<pattern id="p${n}" width="20" height="10" patternUnits="userSpaceOnUse">${`<rect width="20" height="10" fill="url(#p${next})"/>`.repeat(10)}</pattern>`)}<rect width="20" height="10" fill="url(#p0)"/>`,
    ),
  ],
  [
    "endless noise",
    svg(
      '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="1000000"/></filter><rect width="20" height="10" filter="url(#f)"/>',
    ),
  ],
  ["tiny dashes", svg('<path d="M0 0L20 10" stroke="#000" stroke-dasharray="0.00003"/>'.repeat(100))],
  ["deep nesting", svg("<g>".repeat(200_000) + "</g>".repeat(200_000))],
])("refuses %s, and draws the next picture", async (_, bomb) => {
  await expect(draw(bomb)).rejects.toThrow("too complex");
  expect(inked(await draw(svg(HALF)))).toBe(0.5);
});

test("names broken markup", async () => {
  await expect(draw("<svg><rect></svg>")).rejects.toThrow("not well formed");
});

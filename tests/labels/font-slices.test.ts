// The bundled faces come in slices. They must give the dots of the files that they were cut from.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readWholeFont } from "../../scripts/build/fonts.mjs";
import { readCharacterMap, readTables } from "../../scripts/lib/fonts/truetype.mjs";
import { FONT_FILES } from "../../web/common/generated/font-files.ts";
import { embedPicture, openLabel } from "../../web/common/labels/node.ts";
import { isBlank, template } from "./support.ts";

const FACES = ["sans", "sans-bold", "serif"];
const SEED = 21;
const generated = new URL("../../web/common/generated/engine/", import.meta.url);
const compiled = new WebAssembly.Module(readFileSync(new URL("engine_bg.wasm", generated)));
const readSliced = (id) => readFileSync(FONT_FILES[id]());
let engines = 0;

/** An engine that no other test has given a font. */
async function newEngine(readFont) {
  const source = `${readFileSync(new URL("engine_bg.js", generated), "utf8")}\n// ${++engines}`;
  const wasm = await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(source)}`);
  const { exports } = new WebAssembly.Instance(compiled, { "./engine_bg.js": wasm });
  wasm.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
  const asked = [];
  const renderer = new wasm.Renderer();
  const options = JSON.stringify({ dpi: 203, now: 0, fonts: [] });

  /** The layout and the pixels. */
  function draw(elements, kind) {
    const document = wasm.readTemplate(`<LPAPI labelWidth="60" labelHeight="60"><Page>${elements}</Page></LPAPI>`);
    const view = JSON.stringify({ kind, index: 0, highlight: false, placeholder: "", hidden: [] });
    for (;;) {
      renderer.prepare(document, options);
      const { need, id, layout, width, height, address } = JSON.parse(renderer.draw(undefined, view));
      if (!need)
        return { layout, pixels: Buffer.from(exports.memory.buffer.slice(address, address + width * height * 4)) };
      asked.push(id);
      wasm.addFont(id, readFont(id));
    }
  }
  return { wasm, asked, draw };
}

const charactersIn = (first, last) => fc.integer({ min: first, max: last }).map((code) => String.fromCodePoint(code));
const everyCharacter = [...readCharacterMap(readTables(readWholeFont("sans"))).keys()].filter((code) => code > 0x7f);
const piece = fc.oneof(
  fc.constantFrom(..."固定资产编码笔记本电脑财务部"),
  charactersIn(0x4e00, 0x9fa5),
  fc.constantFrom(...everyCharacter).map((code) => String.fromCodePoint(code)),
  // Kerned pairs, and punctuation that has an upright form.
  fc.constantFrom("AV", "To", "Wa", "1.7", "アノ", "ての", "タイ", ..."（），。、：「」《》…—·ー"),
  // The shaper gives these another glyph than their first character's.
  fc.constantFrom("か\u3099", "葛\u{e0100}", "侮\ufe00", "\uf900", "\u{2f800}"),
);
const text = fc.record({
  content: fc.array(piece, { minLength: 4, maxLength: 12 }).map((pieces) => pieces.join("")),
  fontName: fc.constantFrom("黑体", "宋体", "JetBrains Mono"),
  fontStyle: fc.constantFrom(0, 1, 1, 2),
  // An ideograph is moved as a whole, hinted or left as it is, by its size.
  fontHeight: fc.constantFrom(2, 2.5, 3, 4, 5.5, 7, 9),
  form: fc.constantFrom("level", "level", "vertical", "arc"),
});

function element({ form, ...properties }) {
  const attributes = Object.entries(properties).map(([name, value]) => `${name}="${value}"`);
  if (form === "vertical") attributes.push('verDisplay="true"');
  return `<${form === "arc" ? "ArcText" : "Text"} width="58" height="58" ${attributes.join(" ")}/>`;
}

test("slices give the layout and the dots of the whole fonts, from the first label on", async () => {
  const whole = await newEngine(readWholeFont);
  const sliced = await newEngine(readSliced);
  // Each face is hinted at each size before it has any slice, as the hinter measures other glyphs than those it draws.
  const everyday = fc
    .sample(text, { seed: SEED, numRuns: 60 })
    .map((each) => ({ ...each, content: "固定资产 Ag一号楼" }));
  for (const [at, each] of [...everyday, ...fc.sample(text, { seed: SEED, numRuns: 300 })].entries()) {
    if (at === everyday.length) expect(sliced.asked.filter((id) => id.includes("."))).toEqual([]);
    const view = at % 5 === 4 ? "color" : "dots";
    const expected = whole.draw(element(each), view);
    const actual = sliced.draw(element(each), view);
    expect(actual.layout, element(each)).toEqual(expected.layout);
    expect(actual.pixels.equals(expected.pixels), element(each)).toBe(true);
    expect(expected.pixels.includes(0), element(each)).toBe(true);
  }
  for (const face of FACES) expect(sliced.asked.filter((id) => id.startsWith(`${face}.`)).length).toBeGreaterThan(30);
  expect(new Set(sliced.asked).size).toBe(sliced.asked.length);
});

test.each(FACES)("%s with all its slices, in any order, has every outline and table of the whole", async (face) => {
  const { wasm } = await newEngine(readSliced);
  const slices = Object.keys(FONT_FILES).filter((id) => id.startsWith(`${face}.`));
  const [shuffled] = fc.sample(fc.shuffledSubarray(slices, { minLength: slices.length }), { seed: SEED, numRuns: 1 });
  for (const id of [face, ...shuffled, slices[0]]) wasm.addFont(id, readSliced(id));
  const tables = readTables(Buffer.from(wasm.fontFile(face)));
  for (const [tag, table] of readTables(readWholeFont(face))) expect(tables.get(tag).equals(table), tag).toBe(true);
});

test("a slice that is cut short, or is another one, is refused and can be sent again", async () => {
  const { wasm } = await newEngine(readSliced);
  const add = (id, bytes) => () => wasm.addFont(id, bytes);
  expect(add("sans.1", readSliced("sans.1"))).toThrow(/badFont/);
  wasm.addFont("sans", readSliced("sans"));
  expect(add("sans.1", readSliced("sans.1").subarray(0, -1))).toThrow(/badFont/);
  expect(add("sans.1", readSliced("sans.40"))).toThrow(/badFont/);
  expect(readSliced("sans").equals(wasm.fontFile("sans"))).toBe(true);
  expect(add("sans.1", readSliced("sans.1"))).not.toThrow();
});

test("the text in an SVG has the rare characters too", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><text y="9" font-size="10">㐂</text></svg>';
  const content = embedPicture(new TextEncoder().encode(svg), "svg");
  const page = await (await openLabel(template(`<Logo width="20" height="20" content="${content}"/>`))).renderPage();
  expect(page.warnings).toEqual([]);
  expect(isBlank(page)).toBe(false);
});

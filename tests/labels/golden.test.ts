// Each golden is a small template and its picture. crates/label-core/tests/golden.rs holds the native build to the
// same pictures. UPDATE_GOLDEN=1 rewrites them: look at each one before you commit it.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { openDesigner, openLabel, pageToPicture, parseLabel, saveLabel } from "../../web/common/labels/node.ts";
import { faults, sameDots } from "./support.ts";

const folder = new URL("../fixtures/golden/", import.meta.url);
const failures = new URL("../../test-results/golden/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => (file.endsWith(".wdfx") ? file.slice(0, -5) : []));
const now = "2028-02-28T09:05:07";

const encode = ({ width, height }, data, colorType = 6) =>
  PNG.sync.write(Object.assign(new PNG({ width, height }), { data: Buffer.from(data) }), { colorType });

function expectPicture(name, picture) {
  const file = new URL(`${name}.png`, folder);
  if (process.env.UPDATE_GOLDEN) writeFileSync(file, encode(picture, picture.rgba, name.startsWith("color") ? 6 : 0));
  const expected = existsSync(file) ? PNG.sync.read(readFileSync(file)) : new PNG({ width: 1, height: 1 });
  if (expected.width === picture.width && Buffer.compare(expected.data, Buffer.from(picture.rgba)) === 0) return;
  const differs = (at) => [0, 1, 2, 3].some((channel) => expected.data[at + channel] !== picture.rgba[at + channel]);
  const difference = picture.rgba.map((_, at) => (at % 4 === 0 || at % 4 === 3 || !differs(at & ~3) ? 255 : 0));
  mkdirSync(failures, { recursive: true });
  writeFileSync(new URL(`${name}.expected.png`, failures), encode(expected, expected.data));
  writeFileSync(new URL(`${name}.actual.png`, failures), encode(picture, picture.rgba));
  writeFileSync(new URL(`${name}.difference.png`, failures), encode(picture, difference));
  expect.fail(`${name} has changed: see test-results/golden`);
}

test.each(names)("%s", async (name) => {
  const text = readFileSync(new URL(`${name}.wdfx`, folder), "utf8");
  const document = await parseLabel(text);
  const render = async (template) =>
    (await openLabel(template, { now })).renderPage(undefined, document.currPageNo - 1);
  const page = await render(document);
  if (name.startsWith("color")) {
    const designer = await openDesigner();
    const { picture } = await designer.draw(document, { now, pixelsPerMm: 12, placeholder: "双击输入内容" });
    expectPicture(name, picture);
  } else {
    expectPicture(name, pageToPicture(page));
  }
  expect(faults(page).join(" ")).toBe(/<!-- warnings: (.*) -->/.exec(text)?.[1] ?? "");

  for (const format of ["wdfx", "json"] as const) {
    const saved = await saveLabel({ ...document, templateId: "A" }, format);
    expect(await parseLabel(saved)).toEqual({ ...document, templateId: "A" });
    expect(sameDots(await render(saved), page)).toBe(true);
  }
});

// What lies just within the engine's limits is drawn, and what lies beyond them is named.
import sharp from "sharp";
import { expect, test } from "vitest";
import { embedPicture, openDesigner, openLabel, parseLabel, readEmbeddedData } from "../../web/common/labels/node.ts";
import { dotAt, faults, template } from "./support.ts";

const plain = (width, height, background) => ({ create: { width, height, channels: 3, background } });
/** White, with its top left quarter dark red. */
const quartered = (width, height) =>
  sharp(plain(width, height, "#fff")).composite([{ input: plain(width >> 1, height >> 1, "#800"), left: 0, top: 0 }]);
const embedded = async (picture) => embedPicture(await picture.toBuffer(), "png");
const image = (content) => `<Image width="40" height="30" colorMode="0" tile="yes" content="${content}"/>`;
const pageOf = async (...parts) => (await openLabel(template(...parts))).renderPage();

test.each([
  ["24-megapixel", () => quartered(5713, 4283).jpeg(), [1, 0, 0, 0]],
  ["turned 24-megapixel", () => quartered(5712, 4284).withMetadata({ orientation: 6 }).jpeg(), [0, 1, 0, 0]],
  ["progressive 12-megapixel", () => quartered(4000, 3000).jpeg({ progressive: true }), [1, 0, 0, 0]],
  ["CMYK", () => quartered(2500, 2500).toColourspace("cmyk").jpeg(), [1, 0, 0, 0]],
])("a %s JPEG prints, and shows in colour", async (_, picture, corners) => {
  const element = image(await embedded(picture()));
  const page = await pageOf(element);
  expect(faults(page)).toEqual([]);
  expect([60, 180].flatMap((y) => [80, 240].map((x) => dotAt(page, x, y)))).toEqual(corners);
  const { width, height, rgba } = (await (await openDesigner()).draw(await parseLabel(template(element)))).picture;
  const [red, green] = rgba.subarray(4 * (width * (height >> 2) + (corners[0] ? 1 : 3) * (width >> 2)));
  expect(red - green).toBeGreaterThan(60);
});

test("a page's budget takes in pictures, SVGs and the background", async () => {
  const large = await Promise.all([4000, 4002].map((width) => embedded(quartered(width, 3500).png())));
  expect(faults(await pageOf(large.map(image).join("")))).toEqual(["tooComplex!@1"]);

  const svg = (at) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 9"><rect width="${at + 10}" height="9"/></svg>`;
  const svgs = (count) => Array.from({ length: count }, (_, at) => image(embedPicture(Buffer.from(svg(at)), "svg")));
  expect(faults(await pageOf(svgs(20).join("")))).toEqual([]);
  expect(faults(await pageOf(svgs(60).join("")))).toContain("tooComplex!@59");

  const document = await parseLabel(template(image(large[0]), `background="${large[1]}"`));
  expect(faults(await (await openDesigner()).draw(document))).toEqual(["picture@label"]);
});

test("an SVG that is too much work at one size still shows, and draws at another", async () => {
  const noise = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="9"/><feFlood/></filter>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${noise}<rect width="9" height="9" filter="url(#f)"/></svg>`;
  const logo = (side) => `<Logo width="${side}" height="${side}" content="${embedPicture(Buffer.from(svg), "svg")}"/>`;
  expect(faults(await pageOf(logo(60) + logo(5), 'labelWidth="60" labelHeight="60"'))).toEqual(["picture@0"]);

  const designer = await openDesigner();
  for (const side of [5, 6]) {
    const document = await parseLabel(template(logo(side), 'labelWidth="6" labelHeight="6"'));
    const { picture, warnings } = await designer.draw(document, { pixelsPerMm: 100 });
    const middle = 4 * (picture.width * 200 + 200);
    expect([warnings, ...picture.rgba.subarray(middle, middle + 4)]).toEqual([[], 0, 0, 0, 255]);
  }
});

test("a table of 30 by 30 cells of Chinese text is within the budget", async () => {
  const cells = '<Text content="质量管理部仓库"/>'.repeat(900);
  const table = `<Table width="260" height="600" rows="30" cols="30"><Cells>${cells}</Cells></Table>`;
  expect((await pageOf(table, 'labelWidth="265" labelHeight="600"')).failed).toBe(false);
});

test("too many escapes or embedded rows are refused by name", async () => {
  await expect(parseLabel(template(`<Text content='${'"'.repeat(2_500_001)}'/>`))).rejects.toThrow("quotation marks");
  const rows = (count) => readEmbeddedData({ dataFile: JSON.stringify(Array(count).fill({ a: 1 })), dataSheet: 1 });
  expect((await rows(200_000)).rows).toHaveLength(200_000);
  expect((await rows(200_001)).error).toContain("200000 rows");
});

// The designer as a user works it: by the mouse, in the label's millimetres, and by what its panels show.
import { PNG } from "pngjs";
import { expect, openAs } from "./browser.ts";

/** Shades of grey, so that its halftone is neither blank nor solid. */
export function shadedPicture(size = 64) {
  const png = new PNG({ width: size, height: size });
  for (let at = 0; at < size * size; at++)
    png.data.fill((((at % size) + at / size) * 127) / size, at * 4, at * 4 + 3)[at * 4 + 3] = 255;
  return { name: "shades.png", mimeType: "image/png", buffer: PNG.sync.write(png) };
}

/** A printed label as `dots` gives the canvas. */
export const dotsOf = ({ width, height, bits }) =>
  Array.from({ length: width * height }, (_, at) => {
    const x = at % width;
    const y = Math.floor(at / width);
    return (bits[y * Math.ceil(width / 8) + (x >> 3)] >> (7 - (x & 7))) & 1;
  }).join("");

export const csv = (content) => ({ name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from(content) });

/** For a label of this width. The designer must be in English. */
export function designerOn(page, labelWidth) {
  // Playwright starts to catch file choosers a moment after its first listener, which a key press can beat.
  page.on("filechooser", () => {});
  const paper = page.locator(".designer-paper");
  const panel = page.getByRole("region", { name: "Properties" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (name) => panel.getByLabel(name, { exact: true });

  async function spot([x, y]) {
    const box = await paper.boundingBox();
    return [box.x + (x * box.width) / labelWidth, box.y + (y * box.width) / labelWidth];
  }

  async function chooseFile(open, file) {
    const chooser = page.waitForEvent("filechooser");
    await open();
    await (await chooser).setFiles(file);
  }

  async function menu(name) {
    await button("File").click();
    await page.getByRole("menuitem", { name }).click();
    await expect(page.getByRole("menu")).toBeHidden();
  }

  return {
    paper,
    panel,
    button,
    field,
    spot,
    chooseFile,
    menu,
    layers: page.getByRole("list", { name: "Layers" }).getByRole("listitem"),
    status: page.locator(".designer-status"),
    click: async (at, options) => page.mouse.click(...(await spot(at)), options),
    async drag(from, to, midway) {
      await page.mouse.move(...(await spot(from)));
      await page.mouse.down();
      await page.mouse.move(...(await spot(to)), { steps: 3 });
      await midway?.();
      await page.mouse.up();
    },
    async enter(values) {
      for (const [name, value] of Object.entries(values)) {
        await field(name).fill(String(value));
        await field(name).press("Enter");
      }
    },
    /** The selected element's left, top, width and height. */
    box: () =>
      Promise.all(
        ["From the left", "From the top", "Width", "Height"].map(async (name) =>
          Number(await field(name).inputValue()),
        ),
      ),
    /** The canvas, one character a pixel: 1 is dark. */
    dots: () =>
      paper
        .locator("canvas")
        .first()
        .evaluate((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return Array.from({ length: data.length / 4 }, (_, at) => Number(data[at * 4] < 128)).join("");
        }),
    async saveAs(name) {
      await page.keyboard.press("Control+s");
      await page.getByLabel("Template name").fill(name);
      await page.keyboard.press("Enter");
      await expect(page.getByRole("dialog")).toBeHidden();
    },
  };
}

export async function startBlank(page, user, size = "60 × 40 mm") {
  await openAs(page, user, "/editor", "en");
  await page.getByRole("dialog").getByLabel("Common sizes").selectOption({ label: size });
  await page.getByRole("button", { name: "Start blank" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  const designer = designerOn(page, Number.parseFloat(size));
  await expect(designer.paper).toBeVisible();
  return designer;
}

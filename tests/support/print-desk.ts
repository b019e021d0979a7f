// A clerk's desk for browser tests: a server, the real plugin, and helpers for the print page.
import { test as base, expect } from "./browser.ts";
import { OFFICE_HOST } from "./chromium.ts";
import { startPlugin, startPrinter } from "./plugin.ts";
import { freePort } from "./ports.ts";
import { startTestServer } from "./server.ts";

export { expect };

/** The options: whether the plugin already allows the site, and more settings for the server. */
export const test = base.extend({
  allowed: [true, { option: true }],
  serverSettings: [{}, { option: true }],
  desk: async ({ allowed, serverSettings }, use) => {
    const port = await freePort();
    const origin = `http://${OFFICE_HOST}:${port}`;
    const plugin = await startPlugin({ allow: allowed ? [origin] : [] });
    const server = await startTestServer("sqlite", { port, pluginAddress: plugin.address, ...serverSettings });
    const printers = [];
    async function switchOn(options) {
      printers.push(await startPrinter(options));
      return printers.at(-1);
    }
    async function addPrinter(options, profile) {
      const printer = await switchOn(options);
      await plugin.addPrinter(printer, profile);
      return printer;
    }
    await use({ origin, plugin, server, switchOn, addPrinter });
    await plugin.stop();
    await server.close();
    for (const printer of printers) await printer.stop();
  },
  baseURL: ({ desk }, use) => use(desk.origin),
  admin: async ({ desk }, use) => use(await desk.server.newCompany()),
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The label with this number, as the preview shows it. */
export async function previewed(page, number) {
  const goTo = page.getByLabel(/^(跳到第几张|Go to label)$/);
  await goTo.fill(String(number));
  await goTo.press("Enter");
  const canvas = page.getByRole("img", { name: new RegExp(`^(标签|Label) ${number.toLocaleString("en")}$`) });
  await expect(canvas).toBeInViewport();
  const url = await canvas.evaluate((element) => element.toDataURL());
  return Buffer.from(url.split(",")[1], "base64");
}

/** Assets A0001, A0002…, and the address that prints them in that order. */
export async function addNumberedAssets(admin, count, more = () => ({})) {
  const codes = Array.from({ length: count }, (_, at) => `A${String(at + 1).padStart(4, "0")}`);
  await admin.addAssets(codes.map((code, at) => ({ code, name: "办公椅", ...more(at) })));
  return codes;
}
export const ALL_ASSETS = "/asset/print?all=true&sortKey=assetCoding&isASC=true";

/**
 * Answers a job's question by the page's own words, once the printer has stopped. `lastCode` is that of the last label
 * on the strip; none if the strip is empty.
 */
export async function answerFromPaper(page, lastCode) {
  const question = page.locator(".paper-question");
  const named = (name) => question.getByRole("button", { name });
  const allCameOut = named(/^(全部都打出来了|They all came out)$/);
  const isReady = named(/^(打印机已就绪|It is ready)/);
  const code = question.getByRole("textbox", { name: /^(最后一张上的编码|Code on the last label)$/ });
  await expect(allCameOut.or(isReady).or(code)).toBeVisible();
  if (await allCameOut.isVisible()) {
    if ((await question.locator("figcaption").textContent()) === lastCode) return allCameOut.click();
    await named(/^(不是|No,)/).click();
    await expect(isReady).toBeVisible();
  }
  if (await isReady.isVisible()) await isReady.click();
  if (!lastCode) return named(/^(一张都没出来|None came out)$/).click();
  await code.fill(lastCode);
  await code.press("Enter");
  await named(/^(确认|Confirm)$/).click();
}

// Takes one picture of the manual, in both languages, from a sample company of its own.
import { mkdirSync } from "node:fs";
import sharp from "sharp";
import { COMPANY } from "../../web/server/features/demo/catalogue.ts";
import { fillDemo } from "../../web/server/features/demo/fill.ts";
import { openAs } from "../support/browser.ts";
import { root } from "../support/command.ts";
import { expect, test } from "../support/print-desk.ts";

async function save(page, language, name) {
  await expect(page.locator(".bp6-spinner:visible")).toHaveCount(0);
  await page.mouse.move(0, 0);
  const folder = `${root}docs/images/${language}`;
  mkdirSync(folder, { recursive: true });
  const screenshot = sharp(await page.screenshot({ animations: "disabled" }));
  await screenshot.png({ palette: true, dither: 0 }).toFile(`${folder}/${name}.png`);
}

async function forgetDrafts(page, origin) {
  await page.goto("/icon.svg");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
}

/**
 * `prepare` runs once, and adds to the sample company what the picture needs. `show` brings the screen up in one
 * language, and gets what `prepare` answered. Its `say` picks that language's word.
 */
export function picture(name, { width = 1280, height = 720, prepare, show }) {
  test(name, async ({ page, desk }) => {
    const admin = await desk.server.newCompany(COMPANY);
    await admin.scope.write(fillDemo);
    const prepared = await prepare?.({ admin, desk });
    await page.setViewportSize({ width, height });
    // A Linux server's own system font looks like no user's.
    await page.addInitScript(() =>
      addEventListener("DOMContentLoaded", () => document.body?.style.setProperty("font-family", "Noto Sans CJK SC")),
    );
    for (const language of ["zh", "en"]) {
      const say = (zh, en) => (language === "zh" ? zh : en);
      const open = (path) => openAs(page, admin, path, language);
      await show({ page, open, say }, prepared);
      await save(page, language, name);
      await forgetDrafts(page, desk.origin);
    }
  });
}

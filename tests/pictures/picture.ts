// Takes one picture of the manual, in each language from a sample company of its own.
import { mkdirSync } from "node:fs";
import sharp from "sharp";
import { COMPANY } from "../../web/server/features/demo/catalogue.ts";
import { wordIn } from "../../web/server/features/demo/english.ts";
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

/**
 * `prepare` adds to the sample company what the picture needs. `show` brings the screen up, and gets what `prepare`
 * answered. `say` picks the word in the picture's language, and `named` gives what the sample company calls a thing.
 */
export function picture(name, { width = 1280, height = 720, prepare, show }) {
  for (const language of ["zh", "en"]) {
    test(`${name} (${language})`, async ({ page, desk }) => {
      const say = (zh, en) => (language === "zh" ? zh : en);
      const named = (chinese) => wordIn(language, chinese);
      const admin = await desk.server.newCompany(named(COMPANY));
      await admin.scope.write((tx) => fillDemo(tx, language));
      const prepared = await prepare?.({ admin, desk, say, named });
      await page.setViewportSize({ width, height });
      // A Linux server's own system font looks like no user's.
      await page.addInitScript(() =>
        addEventListener("DOMContentLoaded", () => document.body?.style.setProperty("font-family", "Noto Sans CJK SC")),
      );
      const open = (path) => openAs(page, admin, path, language);
      await show({ page, open, say }, prepared);
      await save(page, language, name);
    });
  }
}

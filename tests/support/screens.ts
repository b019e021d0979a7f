import { checkScreen, expect } from "./browser.ts";

export const MARKUP = '<img src=x onerror="alert(1)"><b>x</b>';

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export async function choose(page, label, option) {
  await page.getByRole("combobox", { name: label }).click();
  await page.getByRole("option", { name: option }).click();
}

/** Opens a screen from the menu, and its group first if that is closed. */
export async function openFromMenu(page, name) {
  const menu = page.getByRole("navigation", { name: /^(主菜单|Main menu)$/ });
  const link = { name, exact: true, includeHidden: true };
  await menu.getByRole("link", link).waitFor({ state: "attached" });
  const group = menu.locator(".menu-group", { has: page.getByRole("link", link) });
  const closed = group.getByRole("button", { expanded: false });
  if ((await closed.count()) > 0) await closed.click();
  await menu.getByRole("link", link).click();
}

/** Blueprint draws a mark over the box itself. */
export const tick = (page, name, options) =>
  page.getByRole("checkbox", { name, exact: true }).locator("..").click(options);

/** Checks the screen as it is, then in English and dark; and that nothing on it came from `MARKUP`. */
export async function checkBothWays(page, name) {
  const set = (language, dark) =>
    page.evaluate(
      (values) => {
        for (const [key, value] of Object.entries(values))
          localStorage.setItem(`tagstock.${key}`, JSON.stringify(value));
        dispatchEvent(new StorageEvent("storage"));
      },
      { language, dark },
    );
  const settled = () => expect(page.locator(".loading:visible")).toHaveCount(0);
  await settled();
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  await checkScreen(page, name);
  await set("en", true);
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await settled();
  await checkScreen(page, `${name}-en`);
  await set("zh", false);
}

export const PHONE = { width: 390, height: 800 };

/** For a page of a phone's size. With SCREENSHOTS, also in English and on a wide screen. */
export async function checkOnPhone(page, name) {
  if (!process.env.SCREENSHOTS) return checkScreen(page, name);
  await checkBothWays(page, `${name}-390`);
  await page.setViewportSize({ width: 1440, height: 900 });
  await checkBothWays(page, `${name}-1440`);
  await page.setViewportSize(PHONE);
}

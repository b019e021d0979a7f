import { checkScreen, expect, test } from "../support/browser.ts";
import { startPlugin } from "../support/plugin.ts";

test("the plugin's own page allows and removes a site, starts it at login, and quits", async ({ page }) => {
  const plugin = await startPlugin();
  const site = "http://192.168.1.5:8080";
  try {
    await page.goto(`${plugin.address}/allow?language=zh&origin=${encodeURIComponent("<b>no site</b>")}`);
    await page.getByRole("button", { name: "允许", exact: true }).click();
    await expect(page.getByRole("alert")).toContainText('"<b>no site</b>" is no site address');

    await page.goto(`${plugin.address}/allow?language=zh&origin=${site}`);
    await expect(page.getByRole("button", { name: "允许", exact: true })).toBeEnabled();
    await checkScreen(page, "plugin-allow");
    await page.getByRole("button", { name: "允许", exact: true }).click();
    await expect(page.getByText("已允许。")).toBeVisible();

    await page.goto(`${plugin.address}/?language=en`);
    if (process.platform === "linux") {
      await Promise.all([page.waitForResponse("**/own/start-at-login"), page.getByRole("checkbox").check()]);
      await page.reload();
      await expect(page.getByRole("checkbox")).toBeChecked();
    }
    await checkScreen(page, "plugin-settings");
    await page.getByRole("listitem").filter({ hasText: site }).getByRole("button", { name: "Remove" }).click();
    await expect(page.getByText(site)).toBeHidden();
    await page.getByRole("button", { name: "Quit the plugin" }).click();
    await expect.poll(() => plugin.client.check().catch(({ code }) => code)).toBe("unreachable");
  } finally {
    await plugin.stop();
  }
});

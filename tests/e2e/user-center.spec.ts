import { currentLogin } from "../../web/common/accounts/login.ts";
import { backups } from "../../web/server/features/backups/index.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { apiClient } from "../support/client.ts";
import { PASSWORD } from "../support/server.ts";

test("the user center changes the name, the password, the company's settings and tokens", async ({
  page,
  admin,
  server,
}) => {
  await openAs(page, admin, "/user/information", "en");
  const dialog = page.getByRole("dialog");
  const button = (name) => page.getByRole("button", { name, exact: true });

  await button("Change Name").click();
  await dialog.getByLabel("Name").fill("<i>Mei</i>");
  await page.keyboard.press("Enter");
  await expect(button("Account: <i>Mei</i>")).toBeVisible();
  await button("Change Password").click();
  await dialog.getByLabel("Current password").fill("not it");
  await dialog.getByLabel("New password").fill("a better one");
  await dialog.getByLabel("Confirm password").fill("a better one");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("alert")).toHaveText("The current password is wrong");
  await dialog.getByLabel("Current password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(dialog).toHaveCount(0);
  expect((await admin.send(currentLogin)).statusCode).toBe(19);
  await expect(page.getByRole("row", { name: /Company admin/ })).toBeVisible();
  await checkScreen(page, "user-center-en");

  await page.getByRole("tab", { name: "Company settings" }).click();
  await page.getByLabel("Public address").fill("assets.example.com");
  await page.getByLabel("Largest import file").fill("51");
  await button("Save").click();
  await expect(page.getByText("starts with http:// or https://")).toBeVisible();
  await expect(page.getByText("Enter a whole number from 1 to 50")).toBeVisible();
  await checkScreen(page, "company-en");
  await page.getByLabel("Public address").fill("https://assets.example.com/");
  await page.getByLabel("Largest import file").fill("20");
  await button("Save").click();
  await expect(page.getByLabel("Public address")).toHaveValue("https://assets.example.com");

  await page.getByRole("tab", { name: "API tokens" }).click();
  await button("Create token").click();
  await dialog.getByLabel("Name").fill("ERP");
  await page.keyboard.press("Enter");
  const program = apiClient(server.url, await page.getByLabel("New token").inputValue());
  expect((await program.call(currentLogin)).settings).toMatchObject({ importLimitMb: 20 });
  await checkScreen(page, "tokens-en");
  await button("Revoke ERP").click();
  await button("Revoke").click();
  await expect(page.getByText("No tokens yet.")).toBeVisible();
  expect((await program.send(currentLogin)).statusCode).toBe(19);

  await page.getByRole("main").getByRole("link", { name: "API reference" }).click();
  await page.getByRole("searchbox", { name: "Search endpoints" }).fill("staff/list");
  await expect(page.locator(".operation > summary")).toHaveCount(1);
  await page.locator(".operation > summary").click();
  await expect(page.getByRole("row", { name: "staffs[].jobNumber string" })).toBeVisible();
  await checkScreen(page, "api-docs-en");

  const before = { ...server.settings };
  try {
    const backupDir = `${server.settings.dataDir}/tagstock.db/no-folder`;
    Object.assign(server.settings, { operator: admin.email, backupDays: 14, backupDir });
    await backups.upkeep(server);
    await page.reload();
    await page.getByRole("banner").getByText("Backup failed").click();
    await expect(page.getByText(/The automatic backup of .* failed/)).toBeVisible();
    await expect(page.getByText(/backups.auto-.*tagstock/)).toBeVisible();
    await checkScreen(page, "backups-en");
    await page.setViewportSize({ width: 390, height: 720 });
    await page.reload();
    await expect(page.getByText(/backups.auto-.*tagstock/)).toBeVisible();
    await checkScreen(page, "backups-phone-en");
  } finally {
    Object.assign(server.settings, { operator: undefined, backupDir: undefined }, before);
  }
});

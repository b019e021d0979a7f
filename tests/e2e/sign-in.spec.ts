import { execFileSync } from "node:child_process";
import { currentLogin } from "../../web/common/accounts/login.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { startProvider, verified } from "../support/oidc-provider.ts";
import { button, checkBothWays, MARKUP } from "../support/screens.ts";
import { PASSWORD } from "../support/server.ts";
import { passwordOf, READER, startSlapd } from "../support/slapd.ts";
import { appCode } from "../support/two-factor.ts";

const withProviders = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  providers: async ({}, use) => {
    const slapd = await startSlapd();
    const oidc = await startProvider();
    await use({ oidc, branch: await slapd.newBranch() });
    await oidc.stop();
    await slapd.stop();
  },
});

/** Axe takes long, so the other widths and the other language are looked at only when pictures are wanted. */
async function look(page, name) {
  if (!process.env.SCREENSHOTS) return checkScreen(page, name);
  const size = page.viewportSize();
  for (const width of [390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await checkBothWays(page, `${name}-${width}`);
  }
  await page.setViewportSize(size);
}

const field = (page, name) => page.getByLabel(name, { exact: true });
const shownKey = async (page) => (await page.locator(".authenticator-setup code").textContent()).replaceAll(" ", "");

withProviders(
  "from connecting a directory to signing in, with a second step",
  async ({ page, admin, baseURL, providers }) => {
    const { oidc, branch } = providers;
    await admin.call(updateCompany, { settings: { myAssets: true } });
    const clerk = await admin.addSubUser({ staffId: await admin.addStaff("王芳", null, { jobNumber: "007" }) });
    await admin.addStaff("李娜", await admin.addDepartment("仓库"));
    await admin.addStaff("老赵", null, { jobNumber: "001" });
    await branch.addUnit("ou=财务部", "财务部");
    await branch.add("wang", "王芳", { place: "ou=财务部", employeeNumber: "007", title: MARKUP });
    await branch.add("li", "李娜", { place: "ou=财务部" });
    await branch.add("zhang", "张伟", { place: "ou=财务部" });
    await branch.add("zhao", "老赵", { employeeNumber: "001", userAccountControl: "514" });
    await branch.add("qian", "钱七", { mobile: "ask at the desk" });
    await oidc.serve(admin, { label: "Keycloak", siteAddress: baseURL });
    await page.setViewportSize({ width: 390, height: 844 });

    await openAs(page, admin, "/uesr/information");
    await button(page, "开启").click();
    await button(page, "下一步").click();
    const adminKey = await shownKey(page);
    await field(page, "动态码").fill(appCode(adminKey));
    await field(page, "动态码").press("Enter");
    await expect(page.getByRole("list", { name: "恢复码" }).getByRole("listitem")).toHaveCount(10);
    await button(page, "我已保存").click();
    await expect(page.getByText("剩余恢复码：10 个")).toBeVisible();
    if (process.env.SCREENSHOTS) await look(page, "sign-in-profile");

    await page.getByRole("tab", { name: "登录方式" }).click();
    await button(page.getByRole("region", { name: "OpenID Connect" }), "编辑").click();
    await field(page, "登录按钮上的名称").fill("青禾通行证");
    if (process.env.SCREENSHOTS) await look(page, "sign-in-oidc");
    await button(page, "测试并保存").click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await button(page, "设置").click();
    await field(page, "类型").selectOption("openLdap");
    await field(page, "目录地址").fill(branch.settings.url);
    await field(page, "服务账号").fill(READER.dn);
    await field(page, "服务账号的密码").fill(READER.password);
    await field(page, "根节点（Base DN）").fill(branch.baseDn);
    await button(page, "测试并保存").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("不支持 StartTLS");
    await page.getByText("用 StartTLS 加密").click();
    await page.getByText("更多设置").click();
    await look(page, "sign-in-ldap");
    await button(page, "测试并保存").click();
    await page.getByText("所有用户都必须使用两步验证").click();
    await button(page, "确定").click();
    await expect.poll(async () => (await clerk.send(currentLogin)).http).toBe(401);
    const address = await field(page, "登录地址").inputValue();
    await look(page, "sign-in-settings");

    await page.getByRole("link", { name: "预览同步" }).click();
    await button(page, "确认").click();
    await expect(page.getByText(`wang → ${clerk.email}`)).toBeVisible();
    await expect(button(page, "同步")).toBeEnabled();
    await look(page, "sign-in-sync");
    await button(page, "同步").click();
    await expect(button(page, /^撤销/)).toBeVisible();

    // An employee gets her own pages.
    await page.goto(address);
    await field(page, "企业用户名或邮箱").fill("li");
    await field(page, "企业密码").fill(passwordOf("li"));
    await look(page, "sign-in-page");
    await button(page, "登录").click();
    await expect(page.locator(".my-frame header")).toContainText("李娜");

    // A sub-user goes to the provider, must set up an app, and comes to the page that she wanted.
    await page.goto("/asset/business");
    await page.getByRole("link", { name: "企业登录" }).click();
    await button(page, "使用 青禾通行证 登录").click();
    await expect(page.getByRole("alert")).toContainText("access_denied");
    await page.getByRole("link", { name: "重新登录" }).click();
    oidc.next = verified("wang", clerk.email);
    await button(page, "使用 青禾通行证 登录").click();
    const key = await shownKey(page);
    const picture = await page.getByRole("img", { name: "验证器应用的二维码" }).screenshot();
    expect(execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "-"], { input: picture }).toString().trim()).toBe(
      `otpauth://totp/Tagstock:${encodeURIComponent(clerk.email)}?secret=${key}&issuer=Tagstock`,
    );
    await look(page, "sign-in-setup");
    await field(page, "动态码").fill(appCode(key));
    await button(page, "验证").click();
    await expect(button(page, "我已保存")).toBeVisible();
    if (process.env.SCREENSHOTS) await look(page, "sign-in-recovery");
    await button(page, "我已保存").click();
    await expect(page).toHaveURL(/\/asset\/business/);

    await page.goto("/login");
    await field(page, "手机号/邮箱").fill(admin.email);
    await field(page, "密码").fill(PASSWORD);
    if (process.env.SCREENSHOTS) await look(page, "sign-in-login");
    await button(page, "登录").click();
    await field(page, "动态码").fill(appCode(adminKey, 1));
    await button(page, "验证").click();
    await expect(page).toHaveURL(/\/dashboard/);
  },
);

import { login, logout } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { checkScreen, expect, test } from "../support/browser.ts";
import { enterCode, logIn, registerAndLogIn } from "../support/entrance.ts";

test.use({ timezoneId: "Pacific/Auckland" });

test("a new user registers, stays logged in, and is sent back to the login when it ends", async ({ page, server }) => {
  const user = await registerAndLogIn(page, server, "<b>青禾</b>");
  await page.goto("/error/401?from=here");
  await page.getByRole("button", { name: `账号：${user.email}` }).click();
  await expect(page.getByText("<b>青禾</b>")).toBeVisible();

  await user.call(logout);
  await page.reload();
  await expect(page.getByText("登录已失效，请重新登录。")).toBeVisible();
  await expect(page.getByLabel("手机号/邮箱")).toHaveValue(user.email);
  await logIn(page, ` ${user.email.toUpperCase()} `);
  await expect(page).toHaveURL(/\/error\/401\?from=here$/);

  await page.getByRole("button", { name: `账号：${user.email}` }).click();
  await page.getByRole("menuitem", { name: "退出登录" }).click();
  await expect(page).toHaveURL(/\/login$/);
  expect(await page.evaluate(() => localStorage.getItem("tagstock.login"))).toBe("null");
});

test("the login page is light, says what is wrong, and leads to no other site", async ({ page, admin }) => {
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url()));
  await page.goto("/login?redirect=//elsewhere.invalid/");
  await expect(page).toHaveTitle("登录 | Tagstock 固定资产");
  await page.getByRole("button", { name: "登录" }).click();
  await expect(page.getByText("请输入手机号/邮箱")).toBeVisible();
  await expect(page.getByText("请输入密码")).toBeVisible();
  await logIn(page, admin.email, "wrong");
  await expect(page.getByRole("alert")).toHaveText("用户名或密码错误");
  await checkScreen(page, "login-zh");
  expect(loaded.filter((url) => /\.(wasm|ttf|slice|otf|woff2?)$|xlsx|grid|table|worker/i.test(url))).toEqual([]);
  await logIn(page, admin.email);
  await expect(page).toHaveURL(/\/dashboard$/);
});

test("registration by phone names each mistake, in English too", async ({ page, server }) => {
  await page.goto("/register");
  await page.getByRole("radio", { name: "手机注册" }).click();
  await page.getByLabel("手机号").fill("12345");
  await page.getByRole("button", { name: "获取验证码" }).click();
  await expect(page.getByText("手机号格式不正确")).toBeVisible();
  await page.getByLabel("手机号").fill("+86 138-0013-8000");
  await enterCode(page, server, "13800138000");
  await expect(page.getByRole("button", { name: /^\d+ 秒$/ })).toBeDisabled();
  const code = await page.getByLabel("验证码").inputValue();

  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("button", { name: "Switch to dark" }).click();
  const submit = page.getByRole("button", { name: "Register", exact: true });
  await page.getByLabel("Password", { exact: true }).fill("one password");
  await page.getByLabel("Confirm password").fill("another");
  await submit.click();
  await expect(page.getByText("Please enter the company's name")).toBeVisible();
  await expect(page.getByText("The passwords entered do not match")).toBeVisible();
  await checkScreen(page, "register-en-dark");

  await page.getByLabel("Company name").fill("Greenfield");
  await page.getByLabel("Confirm password").fill("one password");
  await page.getByLabel("Verification code").fill(code === "000000" ? "000001" : "000000");
  await submit.click();
  await expect(page.getByRole("alert")).toHaveText("No valid verification code detected!");
  await page.getByLabel("Verification code").fill(code);
  // The page tries three times by itself.
  await page.route(/Register$/, (route) => route.abort(), { times: 3 });
  await submit.click();
  await expect(page.getByRole("alert")).toHaveText("Parameter error/Network exception");
  await submit.click();
  await expect(page.getByLabel("Phone number or e-mail")).toHaveValue("13800138000");
  const profile = await server.nobody.call(login, {
    phoneNumber: "13800138000",
    password: wirePassword("one password"),
  });
  expect(profile.settings.timeZone).toBe("Pacific/Auckland");
});

test("a forgotten password is reset with a code", async ({ page, server, admin }) => {
  await page.goto("/modify-password");
  await page.getByLabel("手机号/邮箱").fill("nobody");
  await page.getByRole("button", { name: "重置密码" }).click();
  await expect(page.getByText("请输入正确的手机号或邮箱！")).toBeVisible();
  await page.getByLabel("手机号/邮箱").fill(admin.email);
  await enterCode(page, server, admin.email);
  await page.getByLabel("新密码").fill("a new one");
  await page.getByLabel("确认密码").fill("a new one");
  await checkScreen(page, "reset-zh");
  await page.getByRole("button", { name: "重置密码" }).click();
  await expect(page).toHaveURL(/\/login$/);
  await logIn(page, admin.email, "a new one");
  await expect(page).toHaveURL(/\/dashboard$/);
});

test("a request that gets no answer is given up after 90 seconds", async ({ page, admin }) => {
  await page.clock.install();
  await page.goto("/login");
  await expect(page.getByLabel("手机号/邮箱")).toBeVisible();
  await page.route("**/*", (route) => (route.request().method() === "POST" ? undefined : route.continue()));
  const sent = page.waitForRequest((request) => request.method() === "POST");
  await logIn(page, admin.email);
  await sent;
  await page.clock.fastForward(80_000);
  await expect(page.getByText("网络异常")).toHaveCount(0);
  await page.clock.fastForward(10_000);
  await expect(page.getByText("网络异常")).toBeVisible();
});

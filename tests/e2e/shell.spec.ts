import { Permission } from "../../web/common/api/permissions.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { button, openFromMenu } from "../support/screens.ts";
import { startTestServer } from "../support/server.ts";

const menuOf = (page) => page.getByRole("navigation", { name: "主菜单" });
const tagsOf = (page) => page.getByRole("navigation", { name: "已打开的页面" }).getByRole("link");

test("tags list the open screens, and a cached one keeps its state until it is closed", async ({ page, admin }) => {
  await admin.addDepartment("一车间", await admin.addDepartment("生产部"));
  await admin.addStaff("张三");
  await openAs(page, admin, "/organization/organization-list");
  await expect(page).toHaveTitle("组织与员工 | Tagstock 固定资产");
  const departmentSearch = page.getByRole("searchbox", { name: "搜索部门" });
  await departmentSearch.fill("车间");
  await page.getByRole("searchbox", { name: "搜索姓名或工号" }).fill("zz");
  await expect(page).toHaveURL(/keyword=zz$/);

  await openFromMenu(page, "角色权限");
  await expect(page.getByRole("cell", { name: "盘点员", exact: true })).toBeVisible();
  await expect(departmentSearch).toBeHidden();
  await openFromMenu(page, "组织与员工");
  await expect(page).toHaveURL(/organization-list\?keyword=zz$/);
  await expect(departmentSearch).toHaveValue("车间");
  await expect(tagsOf(page)).toHaveText(["系统首页", "组织与员工", "角色权限"]);

  await page.getByRole("button", { name: "关闭 组织与员工" }).click();
  await expect(page).toHaveURL(/role-list$/);
  await openFromMenu(page, "组织与员工");
  await expect(departmentSearch).toHaveValue("");

  await page.getByRole("button", { name: "页签操作" }).click();
  await page.getByRole("menuitem", { name: "关闭其他" }).click();
  await expect(tagsOf(page)).toHaveText(["系统首页", "组织与员工"]);
  await expect(page.getByRole("menuitem")).toHaveCount(0);
  await page.getByRole("button", { name: "页签操作" }).click();
  await page.getByRole("menuitem", { name: "关闭所有" }).click();
  await expect(tagsOf(page)).toHaveText(["系统首页"]);
  await expect(page).toHaveURL(/\/dashboard$/);

  await menuOf(page).getByRole("button", { name: "资产管理" }).click();
  await menuOf(page).getByRole("button", { name: "账务" }).click();
  await page.getByRole("button", { name: "显示或隐藏菜单" }).click();
  await page.reload();
  await expect(tagsOf(page)).toHaveCount(1);
  await expect(menuOf(page)).toBeHidden();
  await page.getByRole("button", { name: "显示或隐藏菜单" }).click();
  await expect(menuOf(page).getByRole("button", { expanded: true })).toHaveText(["账务"]);
});

test("the menu and the addresses follow the user's permissions", async ({ page, admin }) => {
  await openAs(page, await admin.addSubUser({ permissions: [Permission.editAsset] }), "/organization");
  await expect(page).toHaveURL(/\/error\/401$/);
  await expect(page.getByText("您没有权限访问此页面")).toBeVisible();
  await expect(menuOf(page).getByRole("link", { name: "资产列表" })).toBeVisible();
  await expect(
    menuOf(page).getByRole("link", {
      name: /资产入库|批量导入|资产分类|组织|角色|子用户|用户模板/,
      includeHidden: true,
    }),
  ).toHaveCount(0);

  const leads = {
    "/asset": "/asset/list",
    "/user": "/uesr/information",
    "/template": "/template/public",
    "/no/such": "/404",
  };
  for (const [from, to] of Object.entries(leads)) {
    await page.goto(from);
    await expect(tagsOf(page)).toHaveCount(2);
    expect(new URL(page.url()).pathname).toBe(to);
  }
  await checkScreen(page, "404-zh");
  await page.goto("/asset/info");
  await expect(page.getByText("请在资产列表中选择要编辑的资产")).toBeVisible();
});

test("every address that users know leads to its screen, under its title", async ({ page, admin }) => {
  const titles = {
    "/": "System home",
    "/asset/list": "Asset list",
    "/asset/info": "Asset intake",
    "/asset/import": "Bulk import",
    "/asset/importDetails": "Import details",
    "/asset/classify": "Asset category",
    "/asset/business": "Operation records",
    "/asset/print": "Asset print",
    "/inventory/list": "Asset inventory",
    "/organization": "Organization list",
    "/organization/staff-list": "Staff list",
    "/organization/organization-list": "Organization & staff",
    "/permission/role-list": "Role permissions",
    "/permission/sub-users": "Sub-users",
    "/uesr": "User center",
    "/uesr/consultation": "Procurement consultation",
    "/template": "General templates",
    "/template/private": "User templates",
    "/editor": "Label designer",
  };
  await openAs(page, admin, "/", "en");
  for (const [path, title] of Object.entries(titles)) {
    await page.goto(path);
    await expect.soft(page, path).toHaveTitle(`${title} | Tagstock`);
  }
});

test("a new browser starts in the server's language, and keeps the one that its user chooses", async ({ page }) => {
  const server = await startTestServer("sqlite", { language: "en" });
  try {
    await page.goto(server.url);
    await expect(page).toHaveTitle("Login | Tagstock");
    await button(page, "中文").click();
    await page.reload();
    await expect(button(page, "登录")).toBeVisible();
  } finally {
    await server.close();
  }
});

test("with no server, the pages start from the stored login and say what they cannot load", async ({ page, admin }) => {
  await page.route(/\/api\/|[cC]onfig\.json/, (route) => route.abort());
  await openAs(page, admin, "/permission/role-list");
  await expect(page.getByText("网络异常")).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "重试" }).click();
  await expect(page.getByRole("cell", { name: "盘点员", exact: true })).toBeVisible();
});

test("a screen that fails leaves the rest of the shell working", async ({ page, admin }) => {
  // React reports the failure that this test causes.
  page.removeAllListeners("console");
  await page.route(/RolesPage.*\.js/, (route) => route.abort());
  await openAs(page, admin, "/permission/role-list");
  await expect(page.getByText("页面出错了")).toBeVisible();
  await openFromMenu(page, "采购咨询");
  await expect(page.getByRole("heading", { name: "标签纸与碳带" })).toBeVisible();
  await checkScreen(page, "consultation-zh");
});

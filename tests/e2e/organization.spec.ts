import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { AssetScope, Permission } from "../../web/common/api/permissions.ts";
import { listStaff } from "../../web/common/organization/staff.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { button, openFromMenu } from "../support/screens.ts";

/** With no slash, which parts a department's path. */
const MARKUP = '<img src=x onerror="alert(1)">';

async function save(page) {
  await button(page.getByRole("dialog"), "保存").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

test("departments and staff are added, moved and deleted, but not while they hold assets", async ({ page, admin }) => {
  const finance = await admin.addDepartment("财务部");
  const holder = await admin.addStaff("李四", finance, { jobNumber: "E0007", position: "会计" });
  await admin.addAssets([1, 2].map((n) => ({ code: `A${n}`, name: "电脑", departmentId: finance, staffId: holder })));
  await openAs(page, admin, "/organization");
  const dialog = page.getByRole("dialog");
  const tree = page.getByRole("list", { name: "部门" });

  await button(page, "新增部门").click();
  await button(dialog, "保存").click();
  await expect(dialog.getByText("请输入部门名称")).toBeVisible();
  await dialog.getByLabel("部门名称").fill("财务部");
  await dialog.getByLabel("部门名称").press("Enter");
  await expect(dialog.getByRole("alert")).toContainText("已有部门“财务部”");
  await dialog.getByLabel("部门名称").fill(MARKUP);
  await save(page);

  await button(tree, `${MARKUP} 0`).click();
  await button(page, "变更上级部门").click();
  await dialog.getByLabel("新的上级部门").click();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["财务部"]);
  await page.getByRole("option", { name: "财务部" }).click();
  await save(page);

  await button(page, "新增员工").first().click();
  await dialog.getByLabel("姓名").fill(MARKUP);
  await expect(dialog.getByLabel("所属部门")).toHaveValue(MARKUP);
  await checkScreen(page, "staff-dialog-zh");
  await save(page);
  await button(tree, "财务部 2").click();
  await expect(page.getByText("共 2 条")).toBeVisible();
  await checkScreen(page, "organization-zh");

  const confirm = () => button(page.getByRole("alertdialog"), "删除").click();
  await button(page, "删除 李四").click();
  await confirm();
  await expect(page.getByText("删除失败：“李四”名下还有 2 项资产")).toBeVisible();
  await button(page, "删除部门").click();
  await confirm();
  await expect(page.getByText("“财务部”及其下级部门名下还有 2 项资产")).toBeVisible();
  await button(page, `删除 ${MARKUP}`).click();
  await confirm();
  await expect(page.getByText("共 1 条")).toBeVisible();
  expect((await admin.call(listStaff)).staffs).toMatchObject([{ staffName: "李四" }]);
});

test("a role and a sub-user are set up, picking one of 10,000 people from the keyboard", async ({
  page,
  admin,
  server,
}) => {
  const plant = await admin.addDepartment("生产部");
  await admin.addDepartment("一车间", plant);
  await admin.scope.write(async (tx) => {
    const first = await tx.newIds(10_000);
    const person = (_, n) => ({
      id: first + n,
      name: `员工${n}`,
      jobNumber: `E${n}`,
      departmentId: plant,
      position: "",
      hasLeft: 0,
    });
    await tx.insert("staff", Array.from({ length: 10_000 }, person));
  });
  await openAs(page, admin, "/permission/role-list");
  const dialog = page.getByRole("dialog");
  await button(page, "新增角色").first().click();
  await dialog.getByLabel("角色名称").fill("Keeper <b>");
  await dialog.getByText("标签", { exact: true }).click();
  await dialog.getByText("编辑资产").click();
  await checkScreen(page, "role-dialog-zh");
  await save(page);
  await page.getByRole("searchbox").fill("nobody");
  await expect(page.getByText("没有匹配的角色")).toBeVisible();
  await page.getByRole("searchbox").fill("  kEEP ");
  await expect(page.getByRole("row", { name: /Keeper <b>/ })).toContainText("编辑资产设计标签打印标签");
  await checkScreen(page, "roles-zh");

  await openFromMenu(page, "子用户");
  await expect(page.getByText("还没有子用户")).toBeVisible();
  await button(page, "新增子用户").first().click();
  await dialog.getByLabel("手机号/邮箱").fill("139 0000 0001");
  await dialog.getByLabel("密码", { exact: true }).fill("clerk password");
  await dialog.getByLabel("确认密码").fill("another");
  await page.keyboard.press("Enter");
  await expect(dialog.getByText("两次密码不一致！")).toBeVisible();
  for (const missing of ["请选择角色", "请选择授权范围"]) await expect(dialog.getByText(missing)).toBeVisible();
  await dialog.getByLabel("确认密码").fill("clerk password");
  await dialog.getByLabel("关联员工").click();
  await expect(page.getByText("还有 9900 项"), "the list ends within the window").toBeInViewport();
  let answer = () => {};
  const searched = new Promise((resolve) => (answer = resolve));
  await page.route(/keyword=e/, (route) => searched.then(() => route.continue()));
  await page.keyboard.type("e9876\n");
  await expect(dialog.getByLabel("姓名"), "Enter before the answer takes nobody else").toHaveValue("");
  answer();
  await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(dialog.getByLabel("姓名")).toHaveValue("员工9876");
  await dialog.getByLabel("角色").selectOption({ label: "Keeper <b>" });
  await dialog.getByLabel("授权范围").selectOption({ label: "自定义" });
  await button(dialog, "保存").click();
  await expect(dialog.getByText("请至少选择一个部门")).toBeVisible();
  await dialog.getByText("生产部").click();
  await expect(dialog.getByText("共 1 个")).toBeVisible();
  await checkScreen(page, "sub-user-dialog-zh");
  await save(page);

  const account = { phoneNumber: "13900000001", password: wirePassword("clerk password") };
  expect(await server.nobody.call(login, account)).toMatchObject({
    userName: "员工9876",
    permissions: [Permission.editAsset, Permission.designLabels, Permission.printLabels],
    AssetAuthorizationType: AssetScope.custom,
    CustomAssetAuthorizationDepts: [plant],
  });
  await button(page, "停用 13900000001").click();
  await button(page.getByRole("alertdialog"), "停用").click();
  await expect(page.getByText("已停用")).toBeVisible();
  expect((await server.nobody.send(login, account)).error).toBe("accountClosed");
  await checkScreen(page, "sub-users-zh");

  await button(page, "更多 13900000001").click();
  await page.getByRole("menuitem", { name: "设置邮箱" }).click();
  await expect(page.locator(".bp6-menu")).toHaveCount(0);
  await expect(dialog.getByLabel("邮箱"), "the menu that has faded leaves the focus alone").toBeFocused();
  await button(dialog, "保存").click();
  await expect(dialog.getByText("请输入邮箱")).toBeVisible();
  await dialog.getByLabel("邮箱").fill(admin.email);
  await button(dialog, "保存").click();
  await expect(dialog.getByRole("alert")).toHaveText("该账号已被注册");
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);

  await openFromMenu(page, "管理日志");
  await expect(page.getByRole("row")).toContainText(["时间", "停用子用户", "新增子用户", "新增角色“Keeper <b>”"]);
  await checkScreen(page, "activity-zh");
});

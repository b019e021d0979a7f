// The counting page on a phone: its dialogs, taking back, and what it keeps.

import { readFileSync } from "node:fs";
import { logout } from "../../web/common/accounts/login.ts";
import { deleteOrder, saveOrder } from "../../web/common/inventory/orders.ts";
import { updateSubUser } from "../../web/common/sub-users/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { shoot } from "../support/gun.ts";
import { details, newOrder, plain, rowOf, rows } from "../support/inventory.ts";
import { button, choose } from "../support/screens.ts";

test.use({ viewport: { width: 390, height: 780 } });

const cutNetwork = (page) => page.route(/\/api\//, (route) => route.abort());
const restoreNetwork = async (page) => {
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
};

test("a double tap finds one asset, a gun counts in every dialog, and a pasted table gives its codes", async ({
  page,
  admin,
}) => {
  const departmentId = await admin.addDepartment("Finance");
  const codes = Array.from({ length: 9 }, (_, index) => `ZC-10${index}`);
  await admin.addAssets(plain(...codes).map((asset) => ({ ...asset, departmentId })));
  const id = await newOrder(admin);
  const counted = async () =>
    (await rows(admin, id)).filter(({ result }) => result !== "pending").map((row) => row.assetCoding);
  const departmentsKept = page.waitForResponse(/Department\/List/);
  await openAs(page, admin, `/inventory/count?id=${id}`, "en");
  await departmentsKept;

  await button(page, "Pending").click();
  await button(page, "Found ZC-100").dblclick({ delay: 80 });
  await expect.poll(counted).toEqual(["ZC-100"]);
  await checkScreen(page, "count-pending");
  await button(page, "Undo ZC-100").dblclick({ delay: 80 });
  await expect.poll(counted).toEqual([]);
  await button(page, "Close").focus();
  await shoot(page, "ZC-101");
  await expect(page.getByText("Found · ZC-101")).toBeVisible();
  await page.getByRole("searchbox").fill("ZC-10");
  await shoot(page, "ZC-102");
  await expect(page.getByRole("searchbox")).toHaveValue("ZC-10");
  await expect(button(page, "Found ZC-102")).toBeDisabled();
  await expect.poll(counted).toEqual(["ZC-101", "ZC-102"]);
  await button(page, "Close").click();

  await cutNetwork(page);
  await button(page, /^Say where you are/).click();
  await choose(page, "Department", "Finance");
  await page.getByLabel("Location").fill("Room 7");
  await shoot(page, "ZC-103");
  await expect(page.getByLabel("Location")).toHaveValue("Room 7");
  await expect(page.getByText("You need to be online to choose a user.")).toBeVisible();
  await checkScreen(page, "count-place");
  await button(page, "OK").click();
  await shoot(page, "ZC-104");
  await expect(page.getByText("4 / 9")).toBeVisible();
  await button(page, "Undo").click();
  await expect(page.getByText("3 / 9")).toBeVisible();
  await restoreNetwork(page);
  await expect(page.getByText("All sent")).toBeVisible();
  expect(await counted()).toEqual(["ZC-101", "ZC-102", "ZC-103"]);
  expect(await rowOf(admin, id, "ZC-103")).toMatchObject({ seenDepositSite: "Room 7", seenDeptName: "Finance" });

  await page.getByRole("textbox").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "Desk\tZC-105\nChair\tZC-106\nShelf\tX9\n");
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(page.getByText("Not in this order (1): X9")).toBeVisible();
  await checkScreen(page, "count-list");
  await button(page, "Count these 3").click();
  await page.getByRole("textbox", { name: /^Scan or type a code/ }).fill("ZC-107，ZC-108");
  await page.keyboard.press("Enter");
  await button(page, "Count these 2").click();
  await expect.poll(async () => (await details(admin, id)).counts).toMatchObject({ pending: 2, surplus: 1 });
});

test("the phone follows an order that is renamed, narrowed and deleted", async ({ page, admin }) => {
  const departments = [await admin.addDepartment("甲"), await admin.addDepartment("乙")];
  await admin.addAssets(
    departments.map((departmentId, index) => ({ code: `ZC-${index}`, name: "桌子", departmentId })),
  );
  const clerk = await admin.addSubUser({ departments });
  const id = await newOrder(admin, { counters: [clerk.id] });
  await openAs(page, clerk, `/inventory/count?id=${id}`);
  await expect(page.getByText("0 / 2")).toBeVisible();
  await admin.call(saveOrder, { id, name: "年中" });
  await admin.call(updateSubUser, {
    id: clerk.id,
    AssetAuthorizationType: 2,
    CustomAssetAuthorizationDepts: [departments[0]],
  });
  await restoreNetwork(page);
  await expect(page.getByRole("heading", { name: "年中" })).toBeVisible();
  await expect(page.getByText("0 / 1")).toBeVisible();
  await shoot(page, "ZC-1");
  await expect(page.getByRole("status")).toHaveText(/^其他部门的资产ZC-1已记下/);
  await checkScreen(page, "count-other-department");

  await cutNetwork(page);
  await shoot(page, "ZC-0");
  await admin.call(deleteOrder, { id });
  await restoreNetwork(page);
  await expect(page.getByText("该盘点单已被删除")).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await checkScreen(page, "count-gone");
  const download = page.waitForEvent("download");
  await button(page, "下载未上传的扫码").click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe("\ufeffZC-0\r\n");
  await button(page, "丢弃").click();
  await button(page.getByRole("alertdialog"), "丢弃").click();
  await expect(page.getByText("1 条待上传")).toHaveCount(0);
  await button(page, "返回").click();
  await expect(page.getByText("没有可盘点的盘点单")).toBeVisible();
});

/** Every record that the counting page has stored, as text. */
async function readKept() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open("tagstock-counting"));
  const all = (name) => result(database.transaction(name).objectStore(name).getAll());
  const records = await Promise.all([...database.objectStoreNames].map(all));
  database.close();
  return JSON.stringify(records.flat());
}

test("a phone keeps nothing after a logout, and loses no unsent scan", async ({ page, admin }) => {
  await admin.addAssets(["ZC-1", "ZC-2", "ZC-3"].map((code) => ({ code, name: "保险柜" })));
  const clerk = await admin.addSubUser();
  const id = await newOrder(admin, { counters: [clerk.id] });
  const cutScans = () => page.route(/\/api\/InventoryAsset$/, (route) => route.abort());
  await openAs(page, clerk, `/inventory/count?id=${id}`);
  await expect(page.getByText("0 / 3")).toBeVisible();
  await cutScans();
  await shoot(page, "ZC-1");
  await expect(page.getByText("1 条待上传")).toBeVisible();
  await clerk.call(logout);
  await restoreNetwork(page);
  await expect(page.getByText("本机还有 1 条扫码未上传")).toBeVisible();
  expect(await page.evaluate(readKept)).toContain("ZC-1");
  expect(await page.evaluate(readKept)).not.toMatch(/保险柜|ZC-2/);

  await openAs(page, await admin.logInAs(clerk.id), `/inventory/count?id=${id}`);
  await expect(page.getByText("1 / 3")).toBeVisible();
  await expect.poll(async () => (await details(admin, id)).counts.found).toBe(1);
  await cutScans();
  await shoot(page, "ZC-2");
  await expect(page.getByText("1 条待上传")).toBeVisible();
  await page.goto("/inventory/list");
  await page.getByRole("button", { name: /^账号/ }).click();
  await page.getByRole("menuitem", { name: "退出登录" }).click();
  await expect(page.getByRole("alertdialog")).toContainText("1 条扫码未能上传");
  await checkScreen(page, "logout-unsent");
  const download = page.waitForEvent("download");
  await button(page, "存为文件并退出").click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe("\ufeffZC-2\r\n");
  await expect(page).toHaveURL(/\/login$/);
  await expect.poll(() => page.evaluate(readKept)).toBe("[]");
});

/** Writes what release 0.1.0 kept, with the browser's own API. Dexie's version 1 is the browser's 10. */
async function keepAsReleased({ order, rows, scan }) {
  const opening = indexedDB.open("tagstock-counting", 10);
  opening.onupgradeneeded = () => {
    const orders = opening.result.createObjectStore("orders", { keyPath: "key" });
    const pages = opening.result.createObjectStore("pages", { keyPath: "number", autoIncrement: true });
    const scans = opening.result.createObjectStore("scans", { keyPath: "number", autoIncrement: true });
    orders.createIndex("userId", "userId");
    pages.createIndex("key", "key");
    scans.createIndex("key", "key");
    scans.createIndex("[key+waiting]", ["key", "waiting"]);
    orders.add(order);
    pages.add({ key: order.key, rows });
    scans.add({ key: order.key, ...scan });
  };
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  opening.result.close();
  localStorage.setItem("tagstock.counting.place", JSON.stringify({ key: order.key, depositSite: "仓库" }));
}

test("what release 0.1.0 kept on a phone opens with no network, and its scans are sent", async ({ page, admin }) => {
  const made = await admin.addAssets([...plain("ZC-1", "ZC-2"), { code: "ZC-3", name: "货架", epc: "E200 00AB" }]);
  const id = await newOrder(admin);
  const key = `${admin.id}:${id}`;
  await page.goto("/icon.svg");
  await page.evaluate(keepAsReleased, {
    order: { key, userId: admin.id, id, name: "年终", status: 2, version: 0, after: made[2].id, whole: true },
    rows: made.map(({ id, code, name, epc, location }) => ({ id, code, name, epc, location, counted: false })),
    scan: {
      id: "0123456789abcdef01234567",
      text: "ZC-1",
      place: { depositSite: "202" },
      at: Date.now(),
      waiting: 1,
      outcome: "elsewhere",
      assetId: made[0].id,
      code: "ZC-1",
      name: made[0].name,
    },
  });
  await cutNetwork(page);
  await openAs(page, admin, `/inventory/count?id=${id}`);
  await expect(page.getByText("1 / 3")).toBeVisible();
  await shoot(page, "e20000ab");
  await expect(page.getByText("2 / 3")).toBeVisible();
  await restoreNetwork(page);
  await expect(page.getByText("已全部上传")).toBeVisible();
  await expect(page.getByText("2 / 3")).toBeVisible();
  expect((await rows(admin, id)).map((row) => row.seenDepositSite)).toEqual(["202", "", "仓库"]);
});

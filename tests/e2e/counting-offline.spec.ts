import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { chromium } from "@playwright/test";
import { orderPath } from "../../web/app/inventory/paths.ts";
import { lateScans, listItems } from "../../web/common/inventory/items.ts";
import { finishOrder, orderDetails, saveOrder } from "../../web/common/inventory/orders.ts";
import { addPlace } from "../../web/common/places/api.ts";
import { placeLink } from "../../web/common/places/label.ts";
import { httpsAuthority } from "../../web/common/site/api.ts";
import { checkScreen, expect, openAs, test } from "../support/browser.ts";
import { writeVideo } from "../support/camera.ts";
import { LAUNCH_OPTIONS, OFFICE_HOST } from "../support/chromium.ts";
import { startTestServer } from "../support/server.ts";

/** The phone's way to the server. Cut, it fails the service worker's requests as well as the page's. */
async function startLink(port) {
  const sockets = new Set();
  const link = {
    up: true,
    cut: () => {
      link.up = false;
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((socket) => {
    if (!link.up) return socket.destroy();
    const onward = connect(port, "127.0.0.1");
    for (const [one, other] of [
      [socket, onward],
      [onward, socket],
    ])
      one
        .on("error", () => {})
        .on("close", () => other.destroy())
        .pipe(other);
    sockets.add(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(link, { port: server.address().port, close: () => server.close(link.cut()) });
}

/** A browser whose own certificate store holds the server's authority, as a phone's would. */
async function launchPhone(home, authority, video) {
  const store = `${home}/.pki/nssdb`;
  mkdirSync(store, { recursive: true });
  writeFileSync(`${home}/authority.crt`, authority);
  execFileSync("certutil", ["-d", `sql:${store}`, "-N", "--empty-password"]);
  execFileSync("certutil", ["-d", `sql:${store}`, "-A", "-t", "C,,", "-n", "tagstock", "-i", `${home}/authority.crt`]);
  const camera = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    `--use-file-for-fake-video-capture=${video}`,
  ];
  return chromium.launch({
    ...LAUNCH_OPTIONS,
    args: [...LAUNCH_OPTIONS.args, ...camera],
    env: { ...process.env, HOME: home },
  });
}

test("two people count one order, one of them by camera and with no signal", async ({ page: desk }, info) => {
  const server = await startTestServer("sqlite", { httpsPort: 0, httpsNames: OFFICE_HOST });
  const link = await startLink(server.https.port);
  const video = info.outputPath("labels.y4m");
  const browser = await launchPhone(info.outputPath("home"), await server.nobody.call(httpsAuthority), video);
  try {
    const admin = await server.newCompany();
    const clerk = await admin.addSubUser();
    const code = (number) => `ZC2026-000000${number}`;
    const like = { name: "液晶显示器", location: "301室", staffId: await admin.addStaff("王芳") };
    await admin.addAssets([1, 2, 3, 4, 5, 6, 7].map((number) => ({ ...like, code: code(number) })));
    const store = await admin.call(addPlace, { path: "仓库" });
    const id = await admin.call(saveOrder, { name: "年终盘点", counters: [clerk.id] });
    const order = { anlageninventurId: id };
    const origin = `https://${OFFICE_HOST}:${link.port}`;
    await expect(desk.goto(origin)).rejects.toThrow("ERR_CERT_AUTHORITY_INVALID");

    const context = await browser.newContext({
      baseURL: origin,
      viewport: { width: 390, height: 780 },
      isMobile: true,
      hasTouch: true,
    });
    const phone = await context.newPage();
    const errors = [];
    phone.on("pageerror", (error) => errors.push(error.stack));
    await openAs(phone, clerk, "/inventory/count");
    await phone.getByRole("button", { name: "年终盘点" }).click();
    await expect(phone.getByText("可离线使用")).toBeVisible();
    async function film(numbers, counted) {
      await writeVideo(video, numbers.map(code));
      await phone.getByRole("button", { name: "打开相机" }).click();
      await expect(phone.getByText(`${counted} / 7`)).toBeVisible({ timeout: 60_000 });
      if (counted === 2) await checkScreen(phone, "count-camera");
      await phone.getByRole("button", { name: "关闭相机" }).click();
    }
    await film([1, 2], 2);
    await expect(phone.getByText("已全部上传")).toBeVisible();

    link.cut();
    await context.setOffline(true);
    await phone.reload();
    await expect(phone.getByText("离线", { exact: true })).toBeVisible();
    await phone.getByRole("textbox").fill(placeLink(origin, store.id));
    await phone.keyboard.press("Enter");
    await expect(phone.getByRole("status")).toHaveText("我在这里仓库");
    await film([3, 4], 4);
    await expect(phone.getByRole("status")).toContainText("王芳账面地点：301室");
    await phone.getByRole("button", { name: "备注", exact: true }).click();
    await phone.getByRole("textbox", { name: "备注" }).fill("屏幕有裂纹");
    const picture = { name: "image.png", mimeType: "image/png", buffer: await phone.screenshot() };
    await phone.getByRole("dialog").locator("input[type=file]").setInputFiles(picture);
    await phone.getByRole("button", { name: "保存" }).click();
    await expect(phone.getByRole("status")).toContainText("1 条备注");
    await checkScreen(phone, "count-noted");
    await phone.goto("/inventory/count");
    await phone.getByRole("button", { name: /年终盘点.*待上传/ }).click();
    await expect(phone.getByText("4 / 7")).toBeVisible();
    expect((await admin.call(orderDetails, order)).counts).toMatchObject({ found: 2, elsewhere: 0 });

    const other = await desk.context().browser().newPage({ baseURL: server.url });
    await openAs(other, admin, `/inventory/count?id=${id}`);
    for (const number of [4, 5]) {
      await other.getByRole("textbox").fill(code(number));
      await other.keyboard.press("Enter");
    }
    await expect.poll(async () => (await admin.call(orderDetails, order)).counts.found).toBe(4);

    link.up = true;
    await context.setOffline(false);
    for (const each of [phone, other]) await expect(each.getByText("5 / 7")).toBeVisible();
    await expect(phone.getByText("已全部上传")).toBeVisible();
    await other.goto(orderPath(id));
    await other.getByRole("button", { name: "备注和照片 1" }).click();
    await expect(other.getByRole("dialog")).toContainText(/液晶显示器仓库.*屏幕有裂纹/);
    await expect(other.getByRole("dialog").locator("img")).toBeVisible();
    await checkScreen(other, "count-notes");
    await other.goto(`/inventory/report?id=${id}`);
    await expect(other.getByRole("row", { name: /液晶显示器.*屏幕有裂纹/ }).locator("img")).toBeVisible();
    await other.close();
    const { inventoryAssetList } = await admin.call(listItems, order);
    expect(inventoryAssetList.map(({ result, seenBy }) => [result, seenBy])).toEqual([
      ["found", clerk.email],
      ["found", clerk.email],
      ["elsewhere", clerk.email],
      ["elsewhere", clerk.email],
      ["found", admin.email],
      ["pending", ""],
      ["pending", ""],
    ]);

    link.cut();
    await phone.getByRole("textbox").fill(code(6));
    await phone.keyboard.press("Enter");
    await expect(phone.getByText("1 条待上传")).toBeVisible();
    await admin.call(finishOrder, { id });
    link.up = true;
    await expect(phone.getByRole("status")).toContainText("盘点已结束，未计入");
    expect((await admin.call(lateScans, order)).scans).toMatchObject([{ assetCoding: code(6), depositSite: "仓库" }]);
    expect(errors).toEqual([]);

    await phone.goto("/trust");
    await expect(phone.getByText(server.https.authority.fingerprint256)).toBeVisible();
    await checkScreen(phone, "trust");
  } finally {
    await browser.close();
    link.close();
    await server.close();
  }
});

// The bytes that cross the wire, with an empty cache, for the login page and then for the first preview of a label.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { chromium } from "@playwright/test";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS, OFFICE_HOST } from "../support/chromium.ts";
import { fillRegister } from "../support/register.ts";
import { startTestServer } from "../support/server.ts";
import { printTable, target } from "./measure.ts";

const MAX_BYTES = 3_000_000;

const server = await startTestServer();
let bytes = 0;
const meter = createServer((socket) => {
  const onward = connect(server.port, "127.0.0.1").on("data", ({ length }) => (bytes += length));
  socket
    .on("error", () => {})
    .pipe(onward.on("error", () => {}))
    .pipe(socket);
});
await once(meter.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch(LAUNCH_OPTIONS);
try {
  const admin = await server.newCompany();
  await fillRegister(admin.scope, 50);
  const baseURL = `http://${OFFICE_HOST}:${meter.address().port}`;
  const page = await browser.newPage({ baseURL });
  const weigh = async (visit) => {
    bytes = 0;
    await visit();
    return bytes;
  };
  const shown = (sent) => `${Math.round(sent / 1000).toLocaleString("en")} kB`;
  const login = () => page.goto("/login").then(() => page.getByRole("button", { name: "登录", exact: true }).waitFor());
  async function preview() {
    await openAs(page, admin, "/asset/print?all=true");
    await page.getByText("已逐张检查").waitFor();
    await page.locator(".preview-cell canvas").first().waitFor();
  }
  async function myAssets() {
    const { staffId } = await admin.scope.assets().select("staffId").where("staffId", ">", 0).executeTakeFirst();
    const { token } = await admin.addEmployee(staffId);
    const phone = await browser.newPage({ baseURL });
    await phone.goto(`/my#${token}`);
    await phone.getByRole("article").first().waitFor();
  }
  const forLogin = await weigh(login);
  const forPreview = await weigh(preview);
  console.log("Sent over plain HTTP, so with gzip\n");
  printTable(
    ["Visit", "Sent"],
    [
      ["The login page", shown(forLogin)],
      ["Then the first preview, with the engine and its fonts", shown(forPreview)],
      ["Both together", shown(forLogin + forPreview)],
      ["That preview again", shown(await weigh(preview))],
      ["“My assets” by a personal link, in a new browser", shown(await weigh(myAssets))],
    ],
  );
  target(forLogin + forPreview < MAX_BYTES, `under ${shown(MAX_BYTES)} from an empty cache to the first preview`);
} finally {
  await browser.close();
  meter.close();
  await server.close();
}

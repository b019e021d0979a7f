// A little of all that a company can store, and a way to see that it is all still there.
import { readFileSync } from "node:fs";
import { sql } from "kysely";
import { PNG } from "pngjs";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { saveAsset, uploadPicture } from "../../web/common/assets/api.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { uploadAttachment } from "../../web/common/attachments/api.ts";
import { savePlan } from "../../web/common/due/plans.ts";
import { completeTasks } from "../../web/common/due/records.ts";
import { sendScans } from "../../web/common/inventory/items.ts";
import { addNote } from "../../web/common/inventory/notes.ts";
import { saveOrder } from "../../web/common/inventory/orders.ts";
import { reportFault } from "../../web/common/my/faults.ts";
import { signHandOver } from "../../web/common/my/hand-overs.ts";
import { freezeBatch, reportProgress } from "../../web/common/printing/api.ts";
import { queueLabels } from "../../web/common/printing/outdated.ts";
import { makeRequest } from "../../web/common/requests/api.ts";
import { saveRules } from "../../web/common/requests/rules.ts";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { createTransaction } from "../../web/common/transactions/api.ts";
import { saveView } from "../../web/common/views/api.ts";
import { catalogue } from "../../web/server/platform/db/schema-builder.ts";
import { apiClient } from "./client.ts";
import { root } from "./command.ts";
import { startJob } from "./print-jobs.ts";
import { PASSWORD } from "./server.ts";
import { importFile } from "./sheets.ts";
import { STROKES } from "./signature.ts";

export const ODD_TEXT = "行一\n'\"\\ \u2028𠀀 =1+1";

export function pictureData() {
  const picture = new PNG({ width: 8, height: 8 });
  picture.data.fill(200);
  return PNG.sync.write(picture).toString("base64");
}

export async function storeEverything(admin) {
  await importFile(admin, [
    ["资产编码", "资产名称", "资产分类", "所属部门", "使用人", "购买日期", "购买价格", "折旧周期", "颜色"],
    ["007", "笔记本电脑", "电子设备", "研发部/一组", "员工甲", "2024-02-29", "9999999999.99", "36", "银色"],
    ["008", "会议桌", "办公家具", "行政部", "", "", "", "", ""],
  ]);
  const { id: picture } = await admin.call(uploadPicture, { fileData: pictureData() });
  const invoice = await admin.call(uploadAttachment, { file: new File([ODD_TEXT], "发票.pdf") });
  await admin.call(saveAsset, {
    assetCoding: "009",
    assetName: "照相机",
    remark: ODD_TEXT,
    picture,
    serial: "SN-9",
    depositSite: "总部/301",
    attachmentIds: [invoice.id],
  });
  const [camera, , laptop] = (await admin.call(listAssets, {})).assets;
  const holder = { affiliatedDept: laptop.affiliatedDept, affiliatedStaff: laptop.affiliatedStaff };
  const employee = await admin.addEmployee(laptop.affiliatedStaff);
  const loanId = await admin.call(createTransaction, { businessStatus: 32, AssetIds: [camera.id], ...holder });
  await employee.call(signHandOver, { id: loanId, strokes: STROKES });
  await employee.call(reportFault, { assetId: camera.id, text: "快门卡住" });
  await admin.call(saveRules, { rules: { return: { isOpen: true, steps: [{ by: "admin", above: 5000 }] } } });
  await employee.call(makeRequest, { kind: "return", assetIds: [camera.id] });
  await admin.addSubUser({ permissions: [101], departments: [laptop.affiliatedDept] });
  const content = { filter: { keyword: "电脑", affiliatedDept: laptop.affiliatedDept }, columns: ["parameter:颜色"] };
  await admin.call(saveView, { name: "研发部的电脑", isShared: true, content });
  const templateContent = readFileSync(`${root}tests/fixtures/reference.wdfx`, "utf8");
  await admin.call(saveTemplate, { templateName: "我的模板", templateContent });
  await startJob(admin, await admin.call(freezeBatch, { selection: { filter: {} } }));
  const batch = await admin.call(freezeBatch, { selection: { ids: [laptop.id] } });
  const printed = await startJob(admin, batch, { bindings: { 备注: "field:remark" } });
  await admin.call(reportProgress, { id: printed.id, confirmed: 1 });
  await admin.call(saveAsset, { id: laptop.id, remark: "标签已过时" });
  await admin.call(queueLabels, { ids: [laptop.id], reason: "outdated" });
  const yearly = { kind: "inspection", name: "年检", every: 1, unit: "year", firstDueOn: "2026-01-01" };
  const plan = await admin.call(savePlan, { ...yearly, classificationId: laptop.assetClassify });
  await admin.call(completeTasks, { tasks: [{ planId: plan.id, assetId: laptop.id }], result: "passed", cost: 80 });
  const anlageninventurId = await admin.call(saveOrder, { name: "年终盘点" });
  await admin.call(sendScans, { anlageninventurId, scans: [{ id: "1", text: "007" }, { text: "没有" }] });
  await admin.call(addNote, { anlageninventurId, id: "1", scanId: "1", text: ODD_TEXT });
}

export async function logInTo(url, email) {
  const { token } = await apiClient(url).call(login, { email, password: wirePassword(PASSWORD) });
  return apiClient(url, token);
}

/** Every row of every table, in a form that is the same from both databases. */
export async function dump({ reader }) {
  const tables = {};
  for (const { name, key } of await catalogue(reader)) {
    const { rows } = await sql`select * from ${sql.table(name)} order by ${sql.join(key.map(sql.ref))}`.execute(reader);
    const plain = (value) => (value instanceof Uint8Array ? Buffer.from(value).toString("hex") : value);
    tables[name] = rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([column, value]) => [column, plain(value)])),
    );
  }
  return tables;
}

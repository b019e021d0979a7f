// Retakes the pictures in docs/images: npx playwright test -c tests/pictures, with -g NAME for one of them.
import { AssetStatus } from "../../web/common/assets/model.ts";
import { addDays } from "../../web/common/calendar.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { savePlan } from "../../web/common/due/plans.ts";
import * as engine from "../../web/common/labels/node.ts";
import { listDepartments, saveDepartment } from "../../web/common/organization/departments.ts";
import { freezeBatch, reportProgress } from "../../web/common/printing/api.ts";
import { defaultBindings } from "../../web/common/printing/bindings.ts";
import { saveRules } from "../../web/common/requests/rules.ts";
import { readTemplate } from "../../web/common/templates/api.ts";
import { GENERAL_TEMPLATES } from "../../web/server/features/templates/general/index.ts";
import { expect } from "../support/browser.ts";
import { chooseFile, figure, nextButton } from "../support/import-page.ts";
import { assets, newOrder, rows, scan } from "../support/inventory.ts";
import { startJob } from "../support/print-jobs.ts";
import { button, tick } from "../support/screens.ts";
import { csv } from "../support/sheets.ts";
import { picture } from "./picture.ts";

async function departmentNamed(admin, name) {
  const { departments } = await admin.call(listDepartments, {});
  return departments.find(({ deptName }) => deptName === name).id;
}

picture("home", {
  height: 880,
  async show({ page, open }) {
    await open("/dashboard");
    await expect(page.locator(".breakdown")).toBeVisible();
  },
});

const LEDGER = csv([
  ["固定资产台账"],
  ["资产编号", "资产名称", "类别", "使用部门", "使用人", "购置日期", "原值"],
  ["GD-001", "笔记本电脑", "电脑设备", "审计部", "沈一鸣", "2024.3.11", "6,500.00"],
  ["GD-002", "会议桌", "办公家具", "审计部", "", "2023年6月5日", "1200元"],
  ["GD-003", "投影仪", "办公设备", "审计部", "", "2024-01-08", "待询价"],
  ["GD-004", "碎纸机", "办公设备", "审计部", "沈一鸣", "2024-05-20", "860"],
  ["合计", "", "", "", "", "", "8560"],
]);

const ENGLISH_LEDGER = csv([
  ["Fixed asset register"],
  ["Asset tag", "Asset name", "Category", "Department", "User", "Purchase date", "Cost"],
  ["GD-001", "Laptop", "Computers", "Audit", "Sam Reed", "2024.3.11", "6,500.00"],
  ["GD-002", "Meeting table", "Furniture", "Audit", "", "5 June 2023", "1200"],
  ["GD-003", "Projector", "Office equipment", "Audit", "", "2024-01-08", "ask Finance"],
  ["GD-004", "Shredder", "Office equipment", "Audit", "Sam Reed", "2024-05-20", "860"],
  ["Total", "", "", "", "", "", "8560"],
]);

picture("import", {
  async show({ page, open, say }) {
    await open("/asset/import");
    const buffer = Buffer.from(say(LEDGER, ENGLISH_LEDGER));
    await chooseFile(page, { name: say("台账.csv", "register.csv"), mimeType: "text/csv", buffer });
    await nextButton(page).click();
    await expect(figure(page, "refused")).toHaveText("1");
  },
});

picture("list", {
  prepare: ({ admin, say }) => assets(admin, { keyword: say("bjb 研发", "laptop research"), length: 3 }),
  async show({ page, open, say }, ticked) {
    await open(`/asset/list?keyword=${say("bjb 研发", "laptop research")}&sortKey=assetCoding&isASC=true`);
    for (const { assetCoding } of ticked) await tick(page, `${say("选择", "Select")} ${assetCoding}`);
  },
});

picture("asset", {
  height: 880,
  async prepare({ admin }) {
    const [borrowed] = await assets(admin, { status: AssetStatus.borrowed, length: 1 });
    return borrowed;
  },
  async show({ page, open }, { id, assetCoding }) {
    await open(`/asset/details?id=${id}`);
    await expect(page.getByRole("img", { name: assetCoding })).toBeVisible();
  },
});

picture("operation", {
  prepare: ({ admin, named }) => assets(admin, { keyword: named("数字示波器"), status: AssetStatus.idle, length: 2 }),
  async show({ page, open, say }, lent) {
    await open(`/asset/businessInfo?type=borrow&ids=${lent.map(({ id }) => id)}`);
    await expect(page.getByText(lent[0].assetCoding)).toBeVisible();
    await page.getByRole("combobox", { name: say("人员", "Person") }).fill("QH0030");
    await page.getByRole("option", { name: /QH0030/ }).click();
    await page.getByLabel(say("原因", "Reason")).fill(say("客户现场调试", "Testing at a customer's site"));
  },
});

picture("organization", {
  prepare: ({ admin, named }) => departmentNamed(admin, named("研发中心")),
  async show({ page, open }, id) {
    await open(`/organization/organization-list?department=${id}`);
    await expect(page.getByText(/^QH\d+$/).first()).toBeVisible();
  },
});

picture("printer", {
  async show({ page, open, say }) {
    await open("/print/printers");
    await button(page, say("添加打印机", "Add a printer")).click();
    await page.getByRole("dialog").getByLabel(say("型号", "Model")).selectOption("Zebra ZD421");
  },
});

picture("print", {
  prepare: async ({ desk }) => desk.plugin.addPrinter(await desk.switchOn(), {}, "Zebra ZD421"),
  async show({ page, open, say }) {
    const template = GENERAL_TEMPLATES.find(({ language }) => language === say("zh", "en"));
    await open(`/asset/print?all=true&template=${template.id}`);
    await expect(page.getByText(say("已逐张检查", "Every label is checked"))).toBeVisible();
    await expect(page.getByRole("img", { name: say("标签 2", "Label 2"), exact: true })).toBeVisible();
  },
});

picture("designer", {
  async show({ page, open, say }) {
    const template = GENERAL_TEMPLATES.find(({ name }) => name.startsWith(say("徽标二维码标签", "Logo and QR tag")));
    await open(`/editor?id=${template.id}`);
    await button(page, /^(数据|Data) ·/).click();
    await page.getByRole("radio", { name: say("公司资产", "Our assets") }).click();
    const layers = page.getByRole("list", { name: say("图层", "Layers") }).getByRole("listitem");
    await layers.filter({ hasText: say("部门]", "[Department]") }).click();
    await expect(button(page, say("检查通过", "No problems"))).toBeVisible();
  },
});

picture("outdated", {
  async prepare({ admin, say, named }) {
    const id = await departmentNamed(admin, named("测试实验室"));
    const templateID = GENERAL_TEMPLATES.find(({ language }) => language === say("zh", "en")).id;
    const template = await admin.call(readTemplate, { templateID });
    const bindings = defaultBindings((await engine.openLabel(template.templateContent)).columns);
    const batch = await admin.call(freezeBatch, { selection: { filter: { affiliatedDept: id } } });
    const job = await startJob(admin, batch, { template, bindings });
    await admin.call(reportProgress, { id: job.id, confirmed: batch.count });
    await admin.call(saveDepartment, { id, deptName: say("可靠性中心", "Reliability") });
  },
  async show({ page, open }) {
    await open("/print/outdated");
    await expect(page.getByRole("article").nth(1).getByRole("img")).toHaveCount(2);
  },
});

/** An order in which most assets are found, and two of them elsewhere. */
async function orderUnderWay({ admin, say, named }) {
  const departments = [await departmentNamed(admin, named("管理中心"))];
  const id = await newOrder(admin, { name: say("年终盘点", "Year-end count"), departments });
  const codes = (await rows(admin, id, { length: 500 })).map(({ assetCoding }) => assetCoding);
  const pending = codes.splice(-40);
  const moved = codes.splice(1, 2).map((text) => ({ text, depositSite: `${named("研发楼")}/302` }));
  await scan(admin, id, ...codes, ...moved);
  return { id, pending };
}

picture("inventory", {
  prepare: orderUnderWay,
  async show({ page, open }, { id }) {
    await open(`/inventory/details?id=${id}`);
    await expect(page.getByText(/^ZC\d+$/).first()).toBeVisible();
  },
});

picture("count", {
  width: 390,
  prepare: orderUnderWay,
  async show({ page, open, say }, { id, pending }) {
    await open(`/inventory/count?id=${id}`);
    const entry = page.getByPlaceholder(say("用扫码枪扫描，或输入编码", "Scan or type a code"));
    for (const code of pending.splice(0, 2)) {
      await entry.fill(code);
      await entry.press("Enter");
      await expect(page.locator(".count-answer")).toContainText(code);
    }
    await expect(page.getByText(say("已全部上传", "All sent"))).toBeVisible();
  },
});

picture("books", {
  async show({ page, open, say }) {
    const year = new Date().getFullYear() - 1;
    await open(`/books/reports?from=${year}-01&to=${year}-12`);
    await expect(page.getByText(say("二、累计折旧", "Accumulated depreciation"))).toBeVisible();
  },
});

picture("due", {
  async prepare({ admin, say, named }) {
    await admin.call(updateCompany, { settings: { dueTasks: true } });
    const chambers = await assets(admin, { keyword: named("恒温恒湿箱"), notScrapped: true, length: 3 });
    for (const [index, { id }] of chambers.entries()) {
      const firstDueOn = addDays(admin.scope.today(), index * 2 - 3);
      await admin.call(savePlan, {
        kind: "calibration",
        name: say("年度校准", "Yearly calibration"),
        assetId: id,
        every: 12,
        unit: "month",
        firstDueOn,
      });
    }
  },
  async show({ page, open, say }) {
    await open("/due");
    await expect(page.getByText(say("年度校准", "Yearly calibration")).first()).toBeVisible();
  },
});

picture("approval", {
  async prepare({ admin }) {
    await admin.call(updateCompany, { settings: { myAssets: true } });
    const steps = [{ by: "manager" }, { by: "admin", above: 5000 }];
    await admin.call(saveRules, { rules: { receive: { isOpen: true, steps } } });
  },
  async show({ page, open, say }) {
    await open("/requests/rules");
    await expect(page.getByRole("combobox", { name: say("第 2 步", "Step 2") })).toBeVisible();
  },
});

picture("my-assets", {
  width: 390,
  async prepare({ admin }) {
    const [borrowed] = await assets(admin, { status: AssetStatus.borrowed, length: 1 });
    return admin.addEmployee(borrowed.affiliatedStaff);
  },
  async show({ page, say }, { token }) {
    await page.goto("/icon.svg");
    await page.evaluate(
      (language) => localStorage.setItem("tagstock.language", JSON.stringify(language)),
      say("zh", "en"),
    );
    await page.goto(`/my#${token}`);
    await expect(page.getByRole("article").first()).toBeVisible();
  },
});

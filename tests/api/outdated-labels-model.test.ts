// Random work on a small register. After each step, the stored state must agree with every label worked out anew.
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { deleteAsset, restoreAssets, saveAsset } from "../../web/common/assets/api.ts";
import { applyBulkEdit, undoBulkEdit } from "../../web/common/assets/bulk.ts";
import { moveParameters } from "../../web/common/assets/field-parameters.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { ParameterType, saveClassification } from "../../web/common/classifications/api.ts";
import { updateCompany } from "../../web/common/company/api.ts";
import { moveDepartment, saveDepartment } from "../../web/common/organization/departments.ts";
import { saveStaff } from "../../web/common/organization/staff.ts";
import { mergeDepartments, movePeople } from "../../web/common/people/actions.ts";
import { changePlace } from "../../web/common/places/api.ts";
import { freezeBatch, reportProgress, reprintJob } from "../../web/common/printing/api.ts";
import { rowMaker } from "../../web/common/printing/bindings.ts";
import { LABEL_FIELD_KEYS } from "../../web/common/printing/fields.ts";
import { createTransaction, deleteTransaction } from "../../web/common/transactions/api.ts";
import { TransactionKind } from "../../web/common/transactions/kinds.ts";
import { startJob } from "../support/print-jobs.ts";
import { startTestServer } from "../support/server.ts";
import { importFile } from "../support/sheets.ts";

const SEED = Number(process.env.OUTDATED_SEED ?? 19);
const LEAST_TURNS = Number(process.env.OUTDATED_TURNS ?? 0);
const MOST_TURNS = LEAST_TURNS + 200;
const ASSETS = 16;
const ROOMS = ["东楼/101", "东楼/102", "西楼/101"];

/** Most labels show one thing, so that no other change hides a missed one. */
const LAYOUTS = [
  ["field:department"],
  ["field:departmentPath"],
  ["field:topDepartment"],
  ["field:user"],
  ["field:jobNumber"],
  ["field:classification"],
  ["field:location"],
  ["field:company"],
  ["field:link"],
  ["field:parent"],
  ["field:netValue"],
  ["parameter:内存"],
  ["parameter:厂商"],
  ["field:name", "field:status", "blank"],
  LABEL_FIELD_KEYS.filter((key) => key !== "netValue").map((key) => `field:${key}`),
];

async function newWorld(server) {
  const admin = await server.newCompany("青禾");
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 20 * MOST_TURNS });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  const top = await admin.addDepartment("研发");
  const departments = [top, await admin.addDepartment("一组", top), await admin.addDepartment("市场")];
  const people = [await admin.addStaff("甲", top), await admin.addStaff("乙", top)];
  const memory = { name: "内存", type: ParameterType.text };
  const category = await admin.call(saveClassification, { name: "电脑", attributes: [memory] });
  const rows = await admin.addAssets(
    Array.from({ length: ASSETS }, (_, at) => ({
      code: `A${at}`,
      name: "主机",
      departmentId: departments[at % 2],
      staffId: people[at % 2],
      classificationId: category,
      location: ROOMS[at % 3],
      priceFen: 600_000,
      boughtOn: `${new Date().getFullYear() - 1}-01-10`,
      lifeMonths: 60,
      manufacturer: "远峰",
      attributes: JSON.stringify({ 内存: "8G" }),
    })),
  );
  const ids = rows.map(({ id }) => id);
  await admin.call(saveAsset, { id: ids[9], parentId: ids[15] });
  await admin.call(saveAsset, { id: ids[6], parentId: ids[15] });
  const company = { companyName: "青禾", publicAddress: "", language: "zh" };
  return { admin, pick, departments, people, category, ids, company, undos: [], onPaper: new Map() };
}

const liveAssets = async ({ admin }) => (await admin.call(listAssets, { length: 50 })).assets;
const labelOf = ({ company }, bindings, asset) => JSON.stringify(rowMaker(bindings, company)(asset));

/** Each asset keeps its layout, so that every layout is in use at every step. */
async function freeze(world, asset) {
  const assetId = asset.id;
  const sources = LAYOUTS[world.ids.indexOf(assetId) % LAYOUTS.length];
  const bindings = Object.fromEntries(sources.map((source, at) => [`列${at}`, source]));
  const batch = await world.admin.call(freezeBatch, { selection: { ids: [assetId] } });
  const { id } = await startJob(world.admin, batch, { bindings });
  return { id, assetId, bindings, label: labelOf(world, bindings, asset) };
}

async function confirm(world, job) {
  await world.admin.call(reportProgress, { id: job.id, confirmed: 1 });
  world.onPaper.set(job.assetId, job);
}

/** Few values to choose from, so that they often change back. The server may refuse a step, which changes nothing. */
const STEPS = {
  edit: ({ admin, pick, ids, departments, people, category }) =>
    admin.send(saveAsset, {
      id: pick([pick(ids), ids[14]]),
      ...pick([
        { assetName: pick(["主机", "工作站"]) },
        { affiliatedDept: pick(departments), affiliatedStaff: pick(people) },
        { assetClassify: pick([category, null]) },
        { buyPrice: pick([6000, 7000]) },
        { attributeValues: { 内存: pick(["8G", "16G"]) } },
        { remark: pick(["", "有划痕"]) },
      ]),
    }),
  editWhole: ({ admin, pick, ids }) =>
    admin.send(saveAsset, { id: ids[15], assetCoding: pick(["A15", "B15"]), depositSite: pick(ROOMS) }),
  async operation({ admin, pick, ids, departments, people, undos }) {
    const terms = { affiliatedDept: pick(departments), affiliatedStaff: pick(people), depositSite: pick(ROOMS) };
    const AssetIds = ids.filter(() => pick([true, false]));
    const made = await admin.send(createTransaction, { businessStatus: TransactionKind.alter, AssetIds, ...terms });
    if (made.http === 200) undos.push([deleteTransaction, { id: made.resultInfo }]);
  },
  async bulkEdit({ admin, pick, ids, undos }) {
    const set = pick([
      { depositSite: pick(ROOMS) },
      { supplier: pick(["华东", "华南"]) },
      { lossCycle: pick([36, 60]) },
    ]);
    const made = await admin.send(applyBulkEdit, { selection: { ids }, set, treatment: "correct" });
    if (made.http === 200) undos.push([undoBulkEdit, { id: made.resultInfo.id }]);
  },
  undo: ({ admin, undos }) => undos.length > 0 && admin.send(...undos.pop()),
  importAssets: ({ admin, pick }) => importFile(admin, `编码,名称\nA13,${pick(["主机", "工作站"])}`, { update: true }),
  async binAndRestore(world) {
    const { admin, pick, ids } = world;
    const id = pick([ids[15], pick(ids)]);
    await admin.send(deleteAsset, { id });
    await expectAgreement(world, "bin");
    await STEPS.renameDepartment(world);
    await admin.send(restoreAssets, { ids: [id] });
  },
  async renameDepartment(world) {
    const { admin, pick } = world;
    const { affiliatedDept } = pick(await liveAssets(world));
    await admin.send(saveDepartment, { id: affiliatedDept, deptName: pick(["研发", "一组", "中心"]) });
  },
  moveDepartment: ({ admin, pick, departments }) =>
    admin.send(moveDepartment, { id: pick(departments), affiliatedDept: pick(departments) }),
  async mergeDepartment({ admin, pick, departments }) {
    const ending = departments.shift();
    departments.push(await admin.addDepartment(`新${ending}`));
    await admin.send(mergeDepartments, { id: ending, intoId: pick(departments) });
  },
  renamePerson: ({ admin, pick, people }) =>
    admin.send(saveStaff, { id: pick(people), staffName: pick(["甲", "乙"]), jobNumber: pick(["", "07"]) }),
  movePeople: ({ admin, pick, people, departments }) =>
    admin.send(movePeople, { staffIds: [pick(people)], affiliatedDept: pick(departments), withAssets: true }),
  async changePlace(world) {
    const { admin, pick } = world;
    const change = pick([
      { kind: "rename", to: pick(["101", "103"]) },
      { kind: "move", to: pick(["东楼", "北楼"]) },
      { kind: "merge", to: pick(ROOMS) },
    ]);
    const { placeId } = (await liveAssets(world)).find(({ id }) => id === world.ids[6]);
    await admin.send(changePlace, { id: placeId, ...change });
  },
  changeCategory: ({ admin, pick, category }) =>
    admin.send(saveClassification, {
      id: category,
      name: pick(["电脑", "设备"]),
      depreciationMethod: pick([null, "doubleDeclining"]),
      treatment: "correct",
    }),
  async renameParameter(world) {
    const [formerName, name] = world.isMemoryRenamed ? ["RAM", "内存"] : ["内存", "RAM"];
    const attributes = [{ name, formerName, type: ParameterType.text }];
    await world.admin.call(saveClassification, { id: world.category, name: "电脑", attributes });
    world.isMemoryRenamed = !world.isMemoryRenamed;
  },
  moveParameter: ({ admin }) => admin.call(moveParameters, { moves: [{ name: "厂商", field: "manufacturer" }] }),
  async changeCompany({ admin, pick, company }) {
    company.companyName = pick(["青禾", "青禾集团"]);
    company.publicAddress = pick(["", "https://assets.example"]);
    const { companyName, publicAddress } = company;
    await admin.call(updateCompany, { companyName, settings: { publicAddress } });
  },
  async printOutdated(world) {
    const { assets } = await world.admin.call(listAssets, { labelOutdated: true });
    for (const asset of assets) await confirm(world, await freeze(world, asset));
  },
  async confirmLate(world) {
    const job = await freeze(
      world,
      (await liveAssets(world)).find(({ id }) => id === world.ids[13]),
    );
    await world.admin.call(saveAsset, { id: world.ids[13], assetName: world.pick(["主机", "工作站"]) });
    await confirm(world, job);
  },
  async reprintOldJob(world) {
    const old = world.pick(world.firstJobs);
    const { id } = await world.admin.call(reprintJob, { id: old.id, key: randomUUID(), from: 1, to: 1, again: true });
    await confirm(world, { ...old, id });
  },
};

/** Answers with the outdated assets' ids. */
async function expectAgreement(world, step) {
  const assets = await liveAssets(world);
  const differs = (asset) => {
    const job = world.onPaper.get(asset.id);
    return job.label !== labelOf(world, job.bindings, asset);
  };
  const codesOf = (some) => some.map(({ assetCoding }) => assetCoding);
  const expected = assets.filter(differs);
  const listed = await world.admin.call(listAssets, { labelOutdated: true, length: 50 });
  expect(codesOf(listed.assets), `after ${step}`).toEqual(codesOf(expected));
  expect(codesOf(assets.filter(({ labelOutdated }) => labelOutdated))).toEqual(codesOf(expected));
  return expected.map(({ id }) => id);
}

// The other tests of outdated labels run on SQLite.
test("outdated labels are those that a plain recomputation finds", async () => {
  const server = await startTestServer(process.env.OUTDATED_DATABASE ?? "postgres");
  onTestFinished(() => server.close());
  const world = await newWorld(server);
  for (const asset of await liveAssets(world)) await confirm(world, await freeze(world, asset));
  world.firstJobs = [...world.onPaper.values()];
  let outdated = await expectAgreement(world, "the first print");
  expect(outdated).toEqual([]);
  // A step that is always refused, or never touches a label, would test nothing. So each is tried until it does.
  const untested = new Set(Object.keys(STEPS));
  for (let turn = 0; turn < MOST_TURNS && (untested.size > 0 || turn < LEAST_TURNS); turn++) {
    const choices = turn % 4 > 0 && untested.size > 0 ? [...untested] : Object.keys(STEPS);
    // A label that is outdated already hides the next change.
    const step = turn % 8 === 7 ? "printOutdated" : world.pick(choices);
    await STEPS[step](world);
    const before = outdated;
    outdated = await expectAgreement(world, `${step} in turn ${turn}`);
    if (String(before) !== String(outdated)) untested.delete(step);
  }
  expect([...untested]).toEqual([]);
});

// Limits that one request reaches, and the next one passes.
import { setTimeout as delay } from "node:timers/promises";
import { login } from "../../../web/common/accounts/login.ts";
import { wirePassword } from "../../../web/common/accounts/password.ts";
import { resolveSelection, saveAsset, uploadPicture } from "../../../web/common/assets/api.ts";
import { applyBulkEdit } from "../../../web/common/assets/bulk.ts";
import { listAssets, searchAssets } from "../../../web/common/assets/query.ts";
import { bookAssets } from "../../../web/common/books/reports.ts";
import { updateCompany } from "../../../web/common/company/api.ts";
import { savePlan } from "../../../web/common/due/plans.ts";
import { completeTasks } from "../../../web/common/due/records.ts";
import { uploadFontFile } from "../../../web/common/fonts/api.ts";
import { previewImport, uploadSheet } from "../../../web/common/import/api.ts";
import { sendScans } from "../../../web/common/inventory/items.ts";
import { LIMITS } from "../../../web/common/limits.ts";
import { saveChannel } from "../../../web/common/messages/channels.ts";
import { saveDepartment } from "../../../web/common/organization/departments.ts";
import { mergeDepartments } from "../../../web/common/people/actions.ts";
import { addPlace, changePlace, suggestPlaces } from "../../../web/common/places/api.ts";
import { createJob } from "../../../web/common/printing/api.ts";
import { sharePrinter } from "../../../web/common/printing/sharing/api.ts";
import { makeRequest } from "../../../web/common/requests/api.ts";
import { saveRules } from "../../../web/common/requests/rules.ts";
import { createTransaction } from "../../../web/common/transactions/api.ts";
import { TransactionKind } from "../../../web/common/transactions/kinds.ts";
import { saveView } from "../../../web/common/views/api.ts";
import { findOrMakePlaces } from "../../../web/server/features/assets/store/placing.ts";
import { fontNamed } from "../../support/fonts.ts";
import { newOrder } from "../../support/inventory.ts";
import { jobRequest } from "../../support/print-jobs.ts";
import { startReceiver, webhookTo } from "../../support/receivers.ts";
import { PASSWORD } from "../../support/server.ts";
import { upload } from "../../support/sheets.ts";
import { share, sharingOf } from "../../support/stations.ts";
import { jpeg, parameters } from "./requests.ts";
import { atOnce, inOrder, json, multipart, numbered, send } from "./send.ts";

/** `request(size, user, prepared)` gives an endpoint and its content: for the limit, and then for one more. */
export function edge(limit, refusal, name, request, prepare = () => {}) {
  return {
    name: `${name}, and one more`,
    covers: [limit],
    expected: ["done", refusal],
    async prepare(user) {
      const prepared = await prepare(user);
      const at = await request(LIMITS[limit], user, prepared);
      return inOrder(user, at, await request(LIMITS[limit] + 1, user, prepared));
    },
  };
}

function padded(input, bytes) {
  const { type, body } = json(input);
  return { type, body: Buffer.concat([body, Buffer.alloc(bytes - body.length, " ")]) };
}

const csvOf = (bytes) => Buffer.concat([Buffer.from("资产编码,资产名称\nA1,"), Buffer.alloc(bytes, "a")], bytes);
const nested = (levels) => (levels === 0 ? 0 : [nested(levels - 1)]);
const assetWith = (attributeValues, code) => [
  saveAsset,
  json({ assetCoding: `A${code}`, assetName: "桌", attributeValues }),
];
const font = (number) => multipart("a.ttf", fontNamed(`Font number ${number + 10}`));

async function addAssets(user, count, more) {
  const ids = [];
  for (let from = 0; from < count; from += 250) {
    const assets = numbered(Math.min(250, count - from), (at) => ({ code: `A${from + at}`, name: "桌", ...more }));
    for (const { id } of await user.addAssets(assets)) ids.push(id);
  }
  return ids;
}

/** Assets that are scrapped only with a colleague's approval. */
async function assetsToAskFor(user, count) {
  const staffId = await user.addStaff("审批人");
  await user.addSubUser({ staffId });
  await user.call(saveRules, { rules: { scrap: { steps: [{ by: "person", id: staffId }] } } });
  return addAssets(user, count);
}

const FULL_ASSET = 16_000;
/** Parameters of so many characters as JSON. */
const parametersOf = (length) => ({
  ...parameters(4, 3900),
  last: "v".repeat(length - JSON.stringify({ ...parameters(4, 3900), last: "" }).length),
});

const viewOf = (name, codes = "A1") => ({ name, isShared: true, content: { filter: { codes }, columns: [] } });
const VIEW_FRAME = JSON.stringify({ version: 1, ...viewOf("", "").content }).length;

const planOf = (name, target) => ({
  kind: "inspection",
  name,
  every: 1,
  unit: "day",
  firstDueOn: "2026-01-01",
  ...target,
});

/** Adds so many plans, each for an asset of its own, and answers with their tasks. */
async function addPlans(user, count) {
  const assetIds = await addAssets(user, count);
  return user.scope.write(async (tx) => {
    const firstId = await tx.newIds(count);
    const rest = { repeat: "afterDone", instructions: "", createdOn: tx.today(), datesVersion: 0 };
    const plans = assetIds.map((assetId, at) => planOf("Daily", { id: firstId + at, assetId, ...rest }));
    await tx.insert("duePlans", plans);
    return plans.map(({ id, assetId }) => ({ planId: id, assetId }));
  });
}

export const EDGE_CASES = [
  edge(
    "plans",
    "tooManyPlans",
    "The 10,000th recurring plan",
    (count, _user, [{ assetId }]) => [savePlan, json(planOf(`Plan ${count}`, { assetId }))],
    (user) => addPlans(user, LIMITS.plans - 1),
  ),
  edge(
    "plansOfOne",
    "tooManyPlansForOne",
    "A category's 10th plan",
    (count, _user, target) => [savePlan, json(planOf(`Plan ${count}`, target))],
    async (user) => {
      const target = { classificationId: await user.addClassification("Pumps") };
      for (let count = 1; count < LIMITS.plansOfOne; count++)
        await user.call(savePlan, planOf(`Plan ${count}`, target));
      return target;
    },
  ),
  edge(
    "tasksAtOnce",
    "invalid",
    "Recording 1,000 tasks of as many plans",
    (count, _user, tasks) => [completeTasks, json({ tasks: tasks.slice(0, count), result: "passed" })],
    (user) => addPlans(user, LIMITS.tasksAtOnce + 1),
  ),
  edge("pastedCharacters", "invalid", "A pasted list of 100,000 characters", (length) => [
    searchAssets,
    json({
      codes: numbered(length, (at) => `${at} a${at},b${at}`)
        .join("\n")
        .slice(0, length - 1)
        .concat("x"),
      length: 50,
    }),
  ]),
  edge("parameterFilters", "invalid", "20 filters on parameters", (count) => [
    searchAssets,
    json({ parameters: JSON.stringify(numbered(count, (at) => ({ name: `p${at}`, contains: "a" }))), length: 50 }),
  ]),
  edge(
    "views",
    "tooManyViews",
    "The 100th shared view",
    (count) => [saveView, json(viewOf(`View ${count}`))],
    async (user) => {
      for (let count = 1; count < LIMITS.views; count++) await user.call(saveView, viewOf(`View ${count}`));
    },
  ),
  edge(
    "sharedPrinters",
    "tooManySharedPrinters",
    "The 50th shared printer",
    (count) => [sharePrinter, json(sharingOf(`Printer ${count}`))],
    async (user) => {
      for (let count = 1; count < LIMITS.sharedPrinters; count++) await share(user, `Printer ${count}`);
    },
  ),
  edge(
    "channels",
    "tooManyChannels",
    "The 20th channel",
    (_count, _user, webhook) => [saveChannel, json(webhook)],
    async (user) => {
      const webhook = webhookTo((await startReceiver()).url);
      for (let count = 1; count < LIMITS.channels; count++) await user.call(saveChannel, webhook);
      return webhook;
    },
  ),
  edge(
    "queuedJobs",
    "queueFull",
    "The 100th job in a shared printer's queue",
    (_count, _user, request) => [createJob, json(request())],
    async (user) => {
      const destination = await share(user);
      const request = () => jobRequest(null, { runs: [[1, 1]], destination });
      for (let count = 1; count < LIMITS.queuedJobs; count++) await user.call(createJob, request());
      return request;
    },
  ),
  edge(
    "requestAssets",
    "tooManyInRequest",
    "A request to scrap 1,000 assets",
    (count, _user, ids) => [makeRequest, json({ kind: "scrap", assetIds: ids.slice(0, count) })],
    (user) => assetsToAskFor(user, LIMITS.requestAssets + 1),
  ),
  edge(
    "openRequests",
    "tooManyRequests",
    "The 100th waiting request",
    (count, _user, ids) => [makeRequest, json({ kind: "scrap", assetIds: [ids[count - 1]] })],
    async (user) => {
      const ids = await assetsToAskFor(user, LIMITS.openRequests + 1);
      for (const id of ids.slice(0, -2)) await user.call(makeRequest, { kind: "scrap", assetIds: [id] });
      return ids;
    },
  ),
  edge("viewBytes", "viewTooLarge", "A view of 16,384 bytes", (bytes) => [
    saveView,
    json(viewOf(`View ${bytes}`, "A".repeat(bytes - VIEW_FRAME))),
  ]),
  edge("publicBodyBytes", "tooLarge", "A login of 16,384 bytes", (bytes, { email }) => [
    login,
    padded({ email, password: wirePassword(PASSWORD) }, bytes),
  ]),
  edge("bodyBytes", "tooLarge", "A body of 1,048,576 bytes", (bytes) => [
    saveAsset,
    padded({ assetCoding: "A1", assetName: "桌" }, bytes),
  ]),
  edge("jsonDepth", "nestedTooDeeply", "JSON of 32 levels", (levels) => [
    resolveSelection,
    json({ selection: { filter: {} }, x: nested(levels - 1) }),
  ]),
  edge("listLength", "invalid", "A list of 5,000 items", (count) => [
    resolveSelection,
    json({ selection: { filter: {} }, x: Array(count).fill("a") }),
  ]),
  edge(
    "base64Bytes",
    "base64TooLarge",
    "A file of 5,242,880 bytes as base64",
    (bytes) => [previewImport, json(upload(csvOf(bytes)))],
    (user) => user.call(updateCompany, { settings: { importLimitMb: 10 } }),
  ),
  edge("defaultImportBytes", "importTooLarge", "An upload of 2,097,152 bytes", (bytes) => [
    uploadSheet,
    multipart("a.csv", csvOf(bytes)),
  ]),
  edge("pictureSide", "tooManyPixels", "A picture with a side of 20,000 pixels", async (side) => [
    uploadPicture,
    await jpeg(side, 1000),
  ]),
  edge("parameters", "parametersTooLarge", "An asset with 200 parameters", (count) =>
    assetWith(parameters(count, 1), count),
  ),
  edge("parameterCharacters", "parametersTooLarge", "A parameter of 4,000 characters", (length) =>
    assetWith(parameters(1, length), length),
  ),
  edge("parameterBytes", "parametersTooLong", "Parameters of 16,384 bytes", (bytes) =>
    assetWith(parametersOf(bytes), bytes),
  ),
  edge(
    "bulkAssets",
    "tooManyToEdit",
    "A bulk edit of 10,000 assets",
    (count, _, ids) => [applyBulkEdit, json({ selection: { ids: ids.slice(0, count) }, set: { supplier: "联想" } })],
    (user) => addAssets(user, LIMITS.bulkAssets + 1),
  ),
  edge(
    "bulkAssets",
    "mergeTooLarge",
    "A merge of a department with 10,000 assets",
    // The second department has a person of its own, and so is over by one once the first is merged into it.
    (size, _, [first, second, third]) => [
      mergeDepartments,
      json(size === LIMITS.bulkAssets ? { id: first, intoId: second } : { id: second, intoId: third }),
    ],
    async (user) => {
      const ids = [await user.addDepartment("一"), await user.addDepartment("二"), await user.addDepartment("三")];
      await addAssets(user, LIMITS.bulkAssets, { departmentId: ids[0] });
      await user.addStaff("王芳", ids[1]);
      return ids;
    },
  ),
  edge(
    "bulkCharacters",
    "tooMuchToEdit",
    "A bulk edit with 10,000,000 characters",
    (size, _, ids) => {
      // Each asset has 4,000 before and after the edit, so the second request is over by one asset.
      const selection = { ids: ids.slice(0, Math.ceil(size / 8000)) };
      return [applyBulkEdit, json({ selection, set: { remark: String(size).padEnd(3998, "b") } })];
    },
    (user) => addAssets(user, LIMITS.bulkCharacters / 8000 + 1, { remark: "a".repeat(3998) }),
  ),
  edge("printLabels", "wrongTotal", "A job of 1,000,000 labels", (labels) => [
    createJob,
    json(jobRequest(null, { runs: [[labels, 1]] })),
  ]),
  edge(
    "fonts",
    "tooManyFonts",
    "A company's 40th font",
    (number) => [uploadFontFile, font(number)],
    async (user) => {
      for (let number = 1; number < LIMITS.fonts; number++) await send(user, uploadFontFile, font(number));
    },
  ),
  edge(
    "departmentDepth",
    "tooDeep",
    "A department on level 20",
    (level, _, chain) => [saveDepartment, json({ deptName: "末", affiliatedDept: chain[level - 2] })],
    async (user) => {
      const chain = [];
      while (chain.length < LIMITS.departmentDepth) chain.push(await user.addDepartment("科", chain.at(-1)));
      return chain;
    },
  ),
  edge("placeDepth", "placeTooDeep", "A place moved to level 8", async (level, user) => {
    const { id } = await user.call(addPlace, { path: `房间${level}` });
    return [changePlace, json({ id, kind: "move", to: "区/".repeat(level - 1) })];
  }),
  edge("placesAtOnce", "tooManyPlacesAtOnce", "Renaming a site of 10,000 places", async (count, user) => {
    const site = `厂${count}`;
    const rooms = numbered(count - 1, (at) => `${site}/${at}`);
    await user.scope.write((tx) => findOrMakePlaces(tx, rooms));
    const { named } = await user.call(suggestPlaces, { text: site });
    return [changePlace, json({ id: named.id, kind: "rename", to: `新${site}` })];
  }),
  edge(
    "scans",
    "invalid",
    "500 scans",
    (count, _, anlageninventurId) => [
      sendScans,
      json({ anlageninventurId, scans: numbered(count, (at) => ({ text: `A${at}` })) }),
    ],
    (user) => addAssets(user, LIMITS.scans).then(() => newOrder(user)),
  ),
  edge(
    "transactionCharacters",
    "tooMuchText",
    "An operation on 3,125 assets with 16,000 characters each",
    (characters, _, ids) => [
      createTransaction,
      json({
        businessStatus: TransactionKind.alter,
        AssetIds: ids.slice(0, Math.ceil(characters / FULL_ASSET)),
        depositSite: "三楼",
      }),
    ],
    (user) =>
      addAssets(user, LIMITS.transactionCharacters / FULL_ASSET + 1, {
        attributes: JSON.stringify(parametersOf(FULL_ASSET)),
      }),
  ),
  {
    name: "20 pictures that wait behind a large one, and one more",
    covers: ["waitingFiles"],
    expected: [...Array(LIMITS.waitingFiles + 1).fill("done"), "tooMuchWaiting"],
    async prepare(user) {
      const large = await jpeg(5000, 5000, true);
      const small = await jpeg(8, 8);
      return async () => {
        const first = send(user, uploadPicture, large);
        await delay(100);
        const rest = await atOnce(LIMITS.waitingFiles + 1, () => send(user, uploadPicture, small));
        return [await first, ...rest.sort()];
      };
    },
  },
  {
    name: "The 5,000 assets of a report on paper, and a page of one more",
    covers: ["listLength"],
    expected: ["done", "done", "invalid"],
    async prepare(user) {
      await addAssets(user, LIMITS.printedReportRows + 1, {
        priceFen: 120_000,
        boughtOn: "2024-01-05",
        lifeMonths: 120,
      });
      const page = (endpoint, length) => [endpoint, { query: `?length=${length}` }];
      return inOrder(
        user,
        page(bookAssets, LIMITS.printedReportRows),
        page(listAssets, LIMITS.listLength),
        page(listAssets, LIMITS.listLength + 1),
      );
    },
  },
];

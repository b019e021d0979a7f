// Writes that grow with the register. One large company is filled once, and sends them all.
import { moveParameters, previewParameterMoves } from "../../../web/common/assets/field-parameters.ts";
import { closeMonth, reopenMonth } from "../../../web/common/books/closing.ts";
import { applyDefaults } from "../../../web/common/books/defaults.ts";
import { saveClassification } from "../../../web/common/classifications/api.ts";
import { deleteOrder, finishOrder, saveOrder } from "../../../web/common/inventory/orders.ts";
import { LIMITS } from "../../../web/common/limits.ts";
import { changePlace, suggestPlaces } from "../../../web/common/places/api.ts";
import { createJob, freezeBatch, reportProgress } from "../../../web/common/printing/api.ts";
import { jobRequest } from "../../support/print-jobs.ts";
import { inOrder, json, numbered, send } from "./send.ts";

const IN_CATEGORY = 100_000;
const BATCH = 2000;

let large = null;

async function fill(user) {
  const category = await user.call(saveClassification, { name: "设备" });
  const ids = [];
  while (ids.length <= LIMITS.printAssets) {
    const assets = numbered(Math.min(BATCH, LIMITS.printAssets + 1 - ids.length), (at) => ({
      code: `ZC${String(ids.length + at).padStart(6, "0")}`,
      name: "台式电脑",
      location: `${ids.length < IN_CATEGORY ? "总部" : "分厂"}/${at % 40} 楼`,
      classificationId: ids.length < IN_CATEGORY ? category : null,
      boughtOn: "2024-01-05",
      priceFen: 500_000 + at,
      lifeMonths: 120,
      attributes: ids.length < IN_CATEGORY ? JSON.stringify({ SN: `PF${ids.length + at}` }) : "{}",
    }));
    for (const { id } of await user.addAssets(assets)) ids.push(id);
  }
  return { user, category, ids };
}

function inLargeCompany(prepare) {
  return async (user) => {
    large ??= await fill(user);
    return prepare(large);
  };
}

async function latestId({ scope }, table) {
  return (await scope.select(table).select("id").orderBy("id", "desc").executeTakeFirstOrThrow()).id;
}

export const REGISTER_CASES = [
  {
    name: "The serial numbers of 100,000 assets move from a parameter into their field",
    expected: ["done"],
    prepare: inLargeCompany(({ user }) => async () => {
      const moves = [{ name: "SN", field: "serial" }];
      const { assetCount } = await user.call(previewParameterMoves, { moves });
      let moved = 0;
      for (let after = 0; after !== null; ) {
        const step = await user.call(moveParameters, { moves, after });
        moved += step.done;
        after = step.after;
      }
      return [moved === assetCount && moved === IN_CATEGORY ? "done" : `${moved} of ${assetCount} moved`];
    }),
  },
  {
    name: "A stock-take of 100,000 assets is made, finished and deleted",
    expected: ["done", "done", "done"],
    prepare: inLargeCompany(({ user, category }) => async () => {
      const made = await send(user, saveOrder, json({ name: "年终", classifications: [category] }));
      const id = await latestId(user, "inventoryOrders");
      return [made, ...(await inOrder(user, [finishOrder, json({ id })], [deleteOrder, { query: `?id=${id}` }])())];
    }),
  },
  {
    name: "A month of 200,000 assets is closed and reopened",
    expected: ["done", "done"],
    prepare: inLargeCompany(({ user }) => {
      const month = "2024-06";
      return inOrder(user, [closeMonth, json({ month })], [reopenMonth, json({ month, reason: "补记" })]);
    }),
  },
  {
    name: "A category of 100,000 assets gets a new method, and gives them its residual rate",
    expected: ["done", "done"],
    prepare: inLargeCompany(({ user, category }) => {
      const fields = { id: category, name: "设备", depreciationMethod: "sumOfYears", residualRate: 5 };
      return inOrder(
        user,
        [saveClassification, json({ ...fields, treatment: "change" })],
        [applyDefaults, json({ assetClassify: category })],
      );
    }),
  },
  {
    name: "A site of 100,000 assets is renamed",
    expected: ["done"],
    prepare: inLargeCompany(async ({ user }) => {
      const { named } = await user.call(suggestPlaces, { text: "总部" });
      return inOrder(user, [changePlace, json({ id: named.id, kind: "rename", to: "新总部" })]);
    }),
  },
  {
    name: "A batch that writes 4,001 RFID tags; one of 4,000, its job, and the report of all its labels",
    covers: ["tagAssets"],
    expected: ["tooManyTags", "done", "done", "done"],
    prepare: inLargeCompany(({ user, ids }) => async () => {
      const freeze = (count) => [freezeBatch, json({ selection: { ids: ids.slice(0, count) }, writesTags: true })];
      const outcomes = await inOrder(user, freeze(LIMITS.tagAssets + 1), freeze(LIMITS.tagAssets))();
      const batch = { id: await latestId(user, "printBatches"), count: LIMITS.tagAssets };
      const destination = { via: "plugin", printerId: "desk", printerName: "Desk" };
      outcomes.push(await send(user, createJob, json(jobRequest(batch, { destination }))));
      const progress = { id: await latestId(user, "printJobs"), confirmed: batch.count };
      return [...outcomes, await send(user, reportProgress, json(progress))];
    }),
  },
  {
    name: "A print batch of 200,001 assets; one of 200,000, its job, and the job's cancellation",
    covers: ["printAssets"],
    expected: ["tooManyAssets", "done", "done", "done"],
    prepare: inLargeCompany(({ user, ids }) => async () => {
      const freeze = (except) => [freezeBatch, json({ selection: { filter: {}, except } })];
      const outcomes = await inOrder(user, freeze([]), freeze([ids[0]]))();
      const batch = { id: await latestId(user, "printBatches"), count: LIMITS.printAssets };
      const runs = numbered(batch.count / 10, (at) => [10, 1 + (at % 2)]).flat();
      const destination = { via: "plugin", printerId: "desk", printerName: "Desk" };
      outcomes.push(await send(user, createJob, json(jobRequest(batch, { destination, runs }))));
      const cancel = { id: await latestId(user, "printJobs"), confirmed: 0, cancelled: true };
      return [...outcomes, await send(user, reportProgress, json(cancel))];
    }),
  },
];

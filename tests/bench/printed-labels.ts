// Gives three of five assets a printed label, and makes one of ten of those outdated. It works on a register that is
// filled already, and goes on where an earlier run has stopped.
import { sql } from "kysely";
import { showsOf, storedLook, valuesReader } from "../../web/common/printing/shown.ts";
import { currentAssets, readCompany } from "../../web/server/features/assets/labels/current.ts";
import { checkLabels } from "../../web/server/features/assets/labels/outdated.ts";
import { addToQueue } from "../../web/server/features/assets/labels/queue.ts";
import { updateAssets } from "../../web/server/features/assets/store/index.ts";

const BATCH = 8192;
const FORM_ID = 1;
const bindings = { 编码: "field:code", 名称: "field:name", 部门: "field:department", 使用人: "field:user" };
const shows = showsOf({ bindings, language: "zh" }, {});
const FORM = {
  id: FORM_ID,
  shows: JSON.stringify(shows),
  look: JSON.stringify(storedLook.parse({ version: 1, dpi: 203, now: "2026-03-01T09:30:00", bindings, fonts: [] })),
  templateName: "",
  templateHash: "",
  valuation: null,
};

async function printSome(tx, rows) {
  const updates = rows.map((before) => ({ before, patch: { printedAt: tx.now } }));
  await updateAssets(tx, updates, { kind: "print", sourceId: FORM_ID });
  const valuesOf = valuesReader(shows, await readCompany(tx));
  const labels = (await currentAssets(tx, rows, [shows])).map((asset, page) => ({
    assetId: asset.id,
    formId: FORM_ID,
    page,
    shown: JSON.stringify(valuesOf(page % 10 === 0 ? { ...asset, DeptName: "原部门" } : asset)),
  }));
  await tx.insert("printedLabels", labels);
  const outdated = await checkLabels(tx, rows);
  await addToQueue(tx, outdated.ids(0, 20), "outdated");
}

/** Answers with whether there was anything to do. */
export async function addPrintedLabels(scope) {
  const last = await scope.select("printedLabels").select("assetId").orderBy("assetId", "desc").limit(1).execute();
  const start = last[0]?.assetId ?? 0;
  const chosen = scope.assets().selectAll().where(sql`id % 5`, "<", 3).orderBy("id").limit(BATCH);
  await scope.write((tx) => tx.insert("labelForms", [FORM], "on conflict do nothing"));
  let after = start;
  while (true) {
    const rows = await chosen.where("id", ">", after).execute();
    if (rows.length === 0) return after > start;
    if (after === start) console.error("marking assets as printed");
    await scope.write((tx) => printSome(tx, rows));
    after = rows.at(-1).id;
  }
}

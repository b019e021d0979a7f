import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { LIMITS } from "../../../common/limits.ts";
import { toFen } from "../../../common/money.ts";
import {
  allTransactions,
  createTransaction,
  deleteTransaction,
  listTransactions,
  previewTransaction,
  readCost,
  slipLines,
  type Transaction,
  transactionAssets,
  transactionChanges,
  transactionDetails,
  transactionErrors,
  transactionVersion,
} from "../../../common/transactions/api.ts";
import { KINDS } from "../../../common/transactions/kinds.ts";
import { countOf } from "../../platform/db/count.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { requireAsset } from "../assets/checks.ts";
import { pageOfRecords } from "../assets/details.ts";
import { presentAssets } from "../assets/query/present.ts";
import { namedIds, readAssets, selectedIds } from "../assets/query/select.ts";
import { seenRevisions, withRevisions } from "../assets/revisions.ts";
import { partIdsOf } from "../assets/store/part-tree.ts";
import { departmentOf } from "../organization/lists.ts";
import { commitTransaction, type NewTransaction } from "./apply.ts";
import { visibleLines } from "./lines.ts";
import { stillOut } from "./loans.ts";
import { pageOfTransactions, presentTransactions, requireTransaction } from "./read.ts";
import { pageOfAssets, pageOfSlip } from "./read-lines.ts";
import { readReceipt } from "./read-receipts.ts";
import { receiptRoutes } from "./receipts.ts";
import { commitUndo } from "./undo.ts";
import { readVersion } from "./version.ts";

const timeOf = (moment: string | undefined): number | undefined => (moment ? Date.parse(moment) : undefined);

async function fromWire(scope: Scope, input: z.output<typeof createTransaction.input>): Promise<NewTransaction> {
  const { status, businessStatus: kind = status, reason, administrator, operator, remark } = input;
  if (kind === undefined) throw transactionErrors.kindRequired();
  const ids = input.assetNumbers?.length ? input.assetNumbers : (input.AssetIds ?? []);
  const cost = readCost(input.repairCost);
  return {
    kind,
    assetIds: await namedIds(scope, input.selection ?? { ids }),
    stayingIds: input.stayingIds,
    at: timeOf(input.operationTime ?? input.createTime),
    departmentId: departmentOf(scope, input.affiliatedDept),
    staffId: input.affiliatedStaff === 0 ? null : input.affiliatedStaff,
    location: input.depositSite === null ? "" : input.depositSite,
    costFen: cost && toFen(cost),
    dueAt: timeOf(input.planReturnTime),
    condition: input.assetState,
    reason,
    administrator,
    operator,
    remark,
    attachmentIds: input.attachmentIds,
  };
}

async function countOtherParts(scope: Scope, ids: readonly number[]): Promise<number> {
  const named = new Set(ids);
  const others = (await partIdsOf(scope, ids)).filter((id) => !named.has(id));
  return countOf(scope.assets().where(scope.among("id", others)).where("status", "<>", AssetStatus.scrapped));
}

async function preview(
  scope: Scope,
  { businessStatus, selection, location, length }: z.output<typeof previewTransaction.input>,
): Promise<OutputOf<typeof previewTransaction>> {
  const ids = await selectedIds(scope, selection);
  if (ids.length > LIMITS.transactionAssets) throw transactionErrors.tooManyAssets({ limit: LIMITS.transactionAssets });
  const rows = await scope.assets().select(["id", "status", "parentId"]).where(scope.among("id", ids)).execute();
  const unfitIds = rows.filter(({ status }) => !KINDS[businessStatus].from.includes(status)).map(({ id }) => id);
  const shown = [...new Set([...unfitIds, ...ids])].slice(location, location + length);
  return {
    ...(await withRevisions(scope, ids)),
    unfitIds,
    partCount: await countOtherParts(scope, ids),
    links: rows.flatMap(({ id, parentId }) => (parentId === null ? [] : { id, parentId })),
    repairedCount: rows.filter(({ status }) => status === AssetStatus.maintenance).length,
    assets: await presentAssets(scope, await readAssets(scope, shown)),
  };
}

export const transactions: Feature = {
  routes: [
    ...[listTransactions, allTransactions].map((list) =>
      route(list, ({ input, scope }) => scope.snapshot((view) => pageOfTransactions(view, input))),
    ),
    route(transactionDetails, ({ input, scope }) =>
      scope.snapshot(async (view) => {
        const row = await requireTransaction(view, input.businessId);
        const [transaction] = await presentTransactions(view, [row], input.brief);
        const open = await withRevisions(view, await stillOut(view, row));
        const receipt = await readReceipt(view, row.id);
        return { ...(transaction as Transaction), openAssetIds: open.ids, openRevisions: open.revisions, receipt };
      }),
    ),
    route(transactionAssets, ({ input, scope }) => scope.snapshot((view) => pageOfAssets(view, input))),
    route(slipLines, ({ input, scope }) => scope.snapshot((view) => pageOfSlip(view, input))),
    route(transactionChanges, async ({ input, scope }) => {
      const { businessId, assetId } = input;
      let query = scope.select("assetChanges");
      if (assetId) query = query.where("assetId", "=", (await requireAsset(scope, assetId)).id);
      if (businessId) {
        await requireTransaction(scope, businessId);
        const members = visibleLines(scope).select("assetId").where("transactionId", "=", businessId);
        query = query.where("sourceId", "=", businessId).where("assetId", "in", members);
      }
      return pageOfRecords(scope, query, input);
    }),
    route(transactionVersion, async ({ scope }) => ({ version: await readVersion(scope) })),
    route(previewTransaction, ({ input, scope }) => scope.snapshot((view) => preview(view, input))),
    route(createTransaction, async ({ input, scope }) => {
      const transaction = await fromWire(scope, input);
      return commitTransaction(scope, transaction, seenRevisions(input.selection ?? {}));
    }),
    route(deleteTransaction, ({ input, scope }) => commitUndo(scope, input.id)),
    ...receiptRoutes,
  ],
};

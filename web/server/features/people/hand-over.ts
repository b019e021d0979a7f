// A leaver's assets go back or to a colleague, by ordinary operations, in the transaction that marks them as left.
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { AssetStatus } from "../../../common/assets/model.ts";
import { peopleErrors as errors, type handOverAssets } from "../../../common/people/actions.ts";
import { transactionErrors } from "../../../common/transactions/api.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import type { Committed } from "../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { logActivity } from "../../platform/writes/activity.ts";
import { heldBy } from "../assets/held.ts";
import { holdings } from "../assets/holdings.ts";
import { refuseChanged, seenRevisions } from "../assets/revisions.ts";
import { commitPlanned } from "../assets/store/planned.ts";
import { requirePerson } from "../organization/lists.ts";
import { saveStaff } from "../organization/staff.ts";
import { type NewTransaction, planNewTransaction, saveTransaction } from "../transactions/apply.ts";
import { askAsClerk } from "./asking.ts";

type Input = z.output<typeof handOverAssets.input>;
type Output = OutputOf<typeof handOverAssets>;

/** Answers with the ids of all that the person holds in the user's scope. */
async function requireHeld(scope: Scope, { id, returned, given }: Input): Promise<number[]> {
  const { name } = await requirePerson(scope, id);
  await refuseChanged(scope, new Map([...seenRevisions(returned ?? {}), ...seenRevisions(given ?? {})]));
  const held = await heldBy(scope, [id]).where(scope.inScope("departmentId")).select(["id", "status"]).execute();
  const statuses = new Map(held.map((asset) => [asset.id, asset.status]));
  const others = [...(returned?.ids ?? []), ...(given?.ids ?? [])].filter((assetId) => !statuses.has(assetId));
  if (others.length > 0) throw errors.notHeld({ name, count: others.length });
  if (returned?.ids.some((assetId) => statuses.get(assetId) === AssetStatus.maintenance))
    throw errors.returnEndsRepair();
  return [...statuses.keys()];
}

async function markLeft(tx: WriteScope, { id, revision, hasLeft }: Input): Promise<void> {
  const { name } = await requirePerson(tx, id);
  if (hasLeft) await saveStaff(tx, { id, revision, staffName: name, hasLeft }, holdings);
}

/** The person leaves at once, and holds the assets until the requests are approved. */
async function askForHandOver(tx: WriteScope, input: Input): Promise<Output> {
  const { returned, given, affiliatedStaff, operator } = input;
  const terms = { operator, stayingIds: await requireHeld(tx, input) };
  const recipient = { affiliatedStaff, affiliatedDept: input.affiliatedDept || undefined };
  const returning = await askAsClerk(tx, { ...terms, kind: "return", assetIds: returned?.ids ?? [] });
  const giving = await askAsClerk(tx, { ...terms, ...recipient, kind: "alter", assetIds: given?.ids ?? [] });
  await markLeft(tx, input);
  return {
    returnId: returning.businessId,
    giveId: giving.businessId,
    requests: [...returning.requests, ...giving.requests],
  };
}

export async function commitHandOver(scope: RootScope, input: Input): Promise<Committed<Output>> {
  const { id, hasLeft, affiliatedStaff, affiliatedDept, operator } = input;
  const returnedIds = [...new Set(input.returned?.ids)];
  const givenIds = [...new Set(input.given?.ids)];
  const assetIds = [...returnedIds, ...givenIds];
  if (new Set(assetIds).size < assetIds.length) throw errors.handedOverTwice();
  if (assetIds.length === 0 && !hasLeft) throw errors.nothingToHandOver();
  if (givenIds.length > 0 && !affiliatedStaff) throw transactionErrors.personRequired();
  if (givenIds.length > 0 && affiliatedStaff === id) throw errors.givenToLeaver();
  if (input.asRequests) return scope.commit((tx) => askForHandOver(tx, input));

  return commitPlanned(scope, assetIds, {
    async plan(view) {
      // Each asset goes where the preview said, so none follows the one that it is a part of.
      const stayingIds = await requireHeld(view, input);
      const planOf = async (operation: NewTransaction) =>
        operation.assetIds.length > 0
          ? planNewTransaction(scope, view, { ...operation, operator, stayingIds })
          : undefined;
      const recipient = { staffId: affiliatedStaff, departmentId: affiliatedDept || undefined };
      return {
        returning: await planOf({ kind: TransactionKind.return, assetIds: returnedIds }),
        giving: await planOf({ kind: TransactionKind.alter, assetIds: givenIds, ...recipient }),
      };
    },
    async save(tx, { returning, giving }) {
      const { name } = await requirePerson(tx, id);
      const returnId = returning ? await saveTransaction(tx, returning) : null;
      const giveId = giving ? await saveTransaction(tx, giving) : null;
      await markLeft(tx, input);
      if (assetIds.length > 0) {
        const text = {
          zh: `交接“${name}”的资产：归还 ${returnedIds.length} 项，移交 ${givenIds.length} 项`,
          en: `Handed over the assets of “${name}”: ${returnedIds.length} returned, ${givenIds.length} given to a colleague`,
        };
        await logActivity(tx, "staff.handOver", text, { subject: { id, revision: "" } });
      }
      return { returnId, giveId, requests: [] };
    },
  });
}

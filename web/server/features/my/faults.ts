// Fault reports, as their sender and those who repair things see them.
import { sql } from "kysely";
import type { z } from "zod";
import type { OutputOf } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import { LIMITS } from "../../../common/limits.ts";
import { worded } from "../../../common/messages/content.ts";
import { myFaults, reportFault, uploadFaultPhoto } from "../../../common/my/faults.ts";
import {
  closeFault,
  FAULTS_PATH,
  type FaultState,
  faultErrors,
  listFaults,
  MAY_HANDLE_FAULTS,
  MY_FAULTS_PATH,
  type OwnFault,
} from "../../../common/transactions/faults.ts";
import { TransactionKind } from "../../../common/transactions/kinds.ts";
import { countOf } from "../../platform/db/count.ts";
import type { UploadLimit } from "../../platform/http/multipart.ts";
import { type Route, route, uploadRoute } from "../../platform/http/route.ts";
import { Audience } from "../../platform/messages/audience.ts";
import { announce, notify } from "../../platform/messages/notify.ts";
import type { Query, Scope, WriteScope } from "../../platform/scope/scope.ts";
import { heldByCaller } from "../assets/held.ts";
import { keepFile } from "../attachments/files.ts";
import { attachFiles, attachmentsOf } from "../attachments/links.ts";
import type { Owner } from "../attachments/owners.ts";
import { SIGNATURE_BYTES, startsLikePicture } from "../attachments/signatures.ts";
import { nameOfPerson, personOf, requireMyAssets } from "../organization/employee.ts";
import { quoted } from "../transactions/receipts.ts";
import type { FaultRow } from "../transactions/tables.ts";

const REPORTED = { zh: "{{name}} 报修：{{asset}}", en: "{{name}} reports a fault of {{asset}}" };
const CLOSED = { zh: "您对 {{asset}} 的报修已处理", en: "Your fault report on {{asset}} has been closed" };

type ReadFault = FaultRow & { closingKind: TransactionKind | null };

/** A report goes with its asset. One whose asset has been purged is seen only by those who see everything. */
export function visibleFaults(scope: Scope): Query<"faults"> {
  const faults = scope.select("faults");
  if (!scope.actor.departments) return faults;
  const own = scope.assets("both").select("assets.id").where("assets.id", "=", sql<number>`faults."assetId"`);
  return faults.where(({ exists }) => exists(own));
}

function readPage(
  faults: Query<"faults">,
  { location, length }: { location: number; length: number },
): Promise<ReadFault[]> {
  const kind = sql<TransactionKind | null>`(select kind from transactions where transactions.id = "transactionId")`;
  const page = faults.selectAll().select(kind.as("closingKind")).orderBy("id", "desc");
  return page.limit(length).offset(location).execute();
}

function stateOf({ closedAt, closingKind }: ReadFault): FaultState {
  if (closedAt === null) return "open";
  if (closingKind === null) return "closed";
  return closingKind === TransactionKind.scrap ? "scrapped" : "repair";
}

function presentOwn(row: ReadFault): OwnFault {
  const { id, assetId, code, name, text, reply, repliedBy } = row;
  const createTime = new Date(row.createdAt).toISOString();
  return { id, assetId, code, name, text, createTime, state: stateOf(row), reply, repliedBy };
}

async function readFaults(
  scope: Scope,
  input: z.output<typeof listFaults.input>,
): Promise<OutputOf<typeof listFaults>> {
  const faults = input.open ? visibleFaults(scope).where("closedAt", "is", null) : visibleFaults(scope);
  const rows = await readPage(faults, input);
  const ids = rows.map(({ id }) => id);
  const assetIds = rows.map(({ assetId }) => assetId);
  const photosOf = await attachmentsOf(scope, ids);
  const assets = await scope.assets().select(["id", "status"]).where(scope.among("id", assetIds)).execute();
  const statuses = new Map(assets.map(({ id, status }) => [id, status]));
  return {
    total: await countOf(faults),
    faults: rows.map((row) => ({
      ...presentOwn(row),
      staffId: row.staffId,
      staffName: row.staffName,
      photos: photosOf(row.id),
      businessId: row.transactionId,
      assetStatus: statuses.get(row.assetId) ?? null,
    })),
  };
}

async function report(
  tx: WriteScope,
  { assetId, text, photoIds }: z.output<typeof reportFault.input>,
): Promise<number> {
  requireMyAssets(tx);
  const staffId = personOf(tx);
  const held = heldByCaller(tx).select(["code", "name", "departmentId"]);
  const asset = await held.where("assets.id", "=", assetId).executeTakeFirst();
  if (!asset) throw faultErrors.notYours();
  const open = tx.select("faults").where("staffId", "=", staffId).where("closedAt", "is", null);
  if ((await countOf(open)) >= LIMITS.openFaults) throw faultErrors.tooManyFaults();

  const id = await tx.newId();
  const staffName = await nameOfPerson(tx);
  const { code, name } = asset;
  const unanswered = { closedAt: null, transactionId: null, reply: "", repliedBy: "" };
  await tx.insert("faults", [{ id, assetId, code, name, staffId, staffName, text, createdAt: tx.now, ...unanswered }]);
  await attachFiles(tx, [id], photoIds);
  const content = {
    title: worded(REPORTED, { name: staffName, asset: `${code} ${name}` }),
    lines: quoted(text),
    link: FAULTS_PATH,
  };
  const audience = await Audience.read(tx);
  await notify(tx, "fault.report", audience.who(MAY_HANDLE_FAULTS, asset.departmentId), content);
  await announce(tx, "faults", content);
  return id;
}

async function close(tx: WriteScope, { id, reply }: z.output<typeof closeFault.input>): Promise<null> {
  const fault = await visibleFaults(tx).selectAll().where("id", "=", id).executeTakeFirst();
  if (!fault) throw apiErrors.notFound();
  if (fault.closedAt !== null) throw faultErrors.faultClosed({ name: fault.repliedBy });
  await tx
    .update("faults")
    .set({ closedAt: tx.now, reply, repliedBy: tx.actor.userName })
    .where("id", "=", id)
    .execute();
  await notify(tx, "fault.close", [{ staffId: fault.staffId }], {
    title: worded(CLOSED, { asset: `${fault.code} ${fault.name}` }),
    lines: quoted(reply),
    link: MY_FAULTS_PATH,
  });
  return null;
}

/** Whoever handles a report may look at its photos, and nobody may change them. */
export const faultPhotos: Owner = {
  async rights(scope, ids) {
    scope.require(MAY_HANDLE_FAULTS);
    const visible = await countOf(visibleFaults(scope).where(scope.among("id", ids)));
    if (visible < new Set(ids).size) throw apiErrors.notFound();
    return "see";
  },
  record: () => Promise.resolve(),
};

function photoLimit(scope: Scope): UploadLimit {
  requireMyAssets(scope);
  personOf(scope);
  return { bytes: LIMITS.faultPhotoBytes, refusal: faultErrors.photoTooLarge() };
}

export const faultRoutes: Route[] = [
  uploadRoute(uploadFaultPhoto, photoLimit, async ({ scope, file, caller }) => {
    if (!startsLikePicture(await file.read(0, SIGNATURE_BYTES))) throw faultErrors.notAPhoto({ name: file.name });
    // Whoever repairs it must see the photo, also without the permission for prices.
    return keepFile(scope, file, caller, false);
  }),
  route(reportFault, ({ scope, input }) => scope.commit((tx) => report(tx, input))),
  route(myFaults, async ({ scope, input }) => {
    const own = scope.select("faults").where("staffId", "=", scope.actor.staffId ?? 0);
    return { total: await countOf(own), faults: (await readPage(own, input)).map(presentOwn) };
  }),
  route(listFaults, ({ scope, input }) => scope.snapshot((view) => readFaults(view, input))),
  route(closeFault, ({ scope, input }) => scope.commit((tx) => close(tx, input))),
];

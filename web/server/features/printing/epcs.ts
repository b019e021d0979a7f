// Which EPC an asset's tag gets. `tagWrites` remembers every EPC that went to a printer, and for which asset, so that
// none is written for a second one, whatever has become of the first.
import { type EpcProblem, generatedEpc, readEpc } from "../../../common/printing/epc.ts";
import type { LabelAsset } from "../../../common/printing/fields.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { TagWriteRow } from "./tables.ts";

export type Tag = Pick<TagWriteRow, "assetId" | "epc">;

/** The writes that have happened, or still may: all but those beyond the final count of a cancelled job. */
export function possibleWrites(scope: Scope, epcs?: readonly string[]): Promise<Tag[]> {
  const writes = scope.db
    .selectFrom("tagWrites")
    .leftJoin("printJobs", "printJobs.id", "tagWrites.jobId")
    .select(["tagWrites.epc", "tagWrites.assetId"])
    .where("tagWrites.companyId", "=", scope.companyId)
    .where(({ or, eb, ref }) =>
      or([
        eb("printJobs.id", "is", null),
        eb("printJobs.status", "!=", "cancelled"),
        eb("tagWrites.label", "<", ref("printJobs.confirmed")),
      ]),
    );
  return (epcs ? writes.where(scope.among("tagWrites.epc", epcs)) : writes).execute();
}

/** The assets that a reader would find by these EPCs, whoever may see them, those in the bin included. */
async function holdersOf(scope: Scope, epcs: readonly string[]): Promise<Tag[]> {
  const aliases = epcs.map((epc) => epc.toLowerCase());
  const rows = await scope
    .select("assetAliases")
    .select(["alias", "assetId"])
    .where(scope.among("alias", aliases))
    .execute();
  return rows.map(({ alias, assetId }) => ({ epc: alias.toUpperCase(), assetId }));
}

/** Makes the function that tells whether a tag's EPC is that of another asset in `known`. */
function clashesWith(known: readonly Tag[]): (tag: Tag) => boolean {
  const assetsOfEpc = new Map<string, Set<number>>();
  for (const { epc, assetId } of known) assetsOfEpc.set(epc, (assetsOfEpc.get(epc) ?? new Set<number>()).add(assetId));
  return ({ epc, assetId }) => {
    const assets = assetsOfEpc.get(epc);
    return assets !== undefined && (assets.size > 1 || !assets.has(assetId));
  };
}

/** By asset, why its tag must not be written. */
export async function findClashes(scope: Scope, tags: readonly Tag[]): Promise<Map<number, EpcProblem>> {
  const epcs = tags.map(({ epc }) => epc);
  const isDoubled = clashesWith([...(await holdersOf(scope, epcs)), ...tags]);
  const wasWritten = clashesWith(await possibleWrites(scope, epcs));
  const clashes = new Map<number, EpcProblem>();
  for (const tag of tags) {
    if (isDoubled(tag)) clashes.set(tag.assetId, "doubledEpc");
    else if (wasWritten(tag)) clashes.set(tag.assetId, "writtenEpc");
  }
  return clashes;
}

/** The rows of a batch that writes tags. A label shows the EPC that its tag gets, and no TID, which is not known yet. */
export async function withTags(scope: Scope, assets: readonly LabelAsset[]): Promise<LabelAsset[]> {
  const { createdAt } = await scope.company().select("createdAt").executeTakeFirstOrThrow();
  const owner = { gs1Prefix: scope.actor.settings.gs1Prefix, createdAt };
  const epcOf = ({ id, EPC }: LabelAsset): string | undefined => (EPC === "" ? generatedEpc(owner, id) : readEpc(EPC));
  const tags = assets.flatMap((asset) => {
    const epc = asset.id !== 0 && epcOf(asset);
    return epc ? { assetId: asset.id, epc } : [];
  });
  const clashes = await findClashes(scope, tags);
  return assets.map((asset) => {
    // A divider is no asset, and its tag stays blank.
    if (asset.id === 0) return asset;
    const epc = epcOf(asset);
    const tagProblem = epc ? clashes.get(asset.id) : "badEpc";
    return { ...asset, EPC: epc ?? asset.EPC, TID: "", tagEpc: tagProblem ? undefined : epc, tagProblem };
  });
}

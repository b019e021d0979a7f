// Reads the change records back from the newest, for a few pages at most, so its cost does not grow with the register.
import { type RecentEntry, recentActivity } from "../../../common/dashboard/today.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import type { AssetChangeRow } from "../assets/tables.ts";

const MOST_ENTRIES = 8;
const PAGE = 200;
const MOST_PAGES = 4;
const FIRST_LOOK = 20;

const COLUMNS = ["id", "assetId", "kind", "sourceId", "userName", "at"] as const;
type Change = Pick<AssetChangeRow, (typeof COLUMNS)[number]>;

/** The same for the records of one act. */
const actOf = ({ kind, sourceId, userName, at }: Change): string => `${kind} ${sourceId ?? `${userName} ${at}`}`;

function pageBefore(scope: Scope, end: number): Promise<Change[]> {
  // Ids tell the company, and so the primary key alone serves the query.
  const ofCompany = scope.db.selectFrom("assetChanges").where("id", ">=", scope.firstId).where("id", "<", end);
  return ofCompany.select(COLUMNS).orderBy("id", "desc").limit(PAGE).execute();
}

/** An act that fills a whole page, such as an import, is skipped to about its start. */
async function endOfNextPage(scope: Scope, page: readonly Change[], oldest: Change): Promise<number> {
  const { sourceId } = oldest;
  if (sourceId === null || page.some((change) => change.sourceId !== sourceId)) return oldest.id;
  const ofSource = scope.db.selectFrom("assetChanges").select("id").where("sourceId", "=", sourceId);
  const first = await ofSource.orderBy("assetId").limit(1).executeTakeFirstOrThrow();
  return Math.min(first.id, oldest.id);
}

async function addEntries(scope: Scope, changes: readonly Change[], entries: Map<string, RecentEntry>): Promise<void> {
  // An entry that is known to have several assets can learn no more.
  const page = changes.filter((change) => !entries.get(actOf(change))?.hasOthers);
  if (page.length === 0) return;
  const ids = page.map(({ assetId }) => assetId);
  const visible = await scope.assets().select(["id", "code", "name"]).where(scope.among("id", ids)).execute();
  const assets = new Map(visible.map((asset) => [asset.id, asset]));
  for (const change of page) {
    const { id, assetId, kind, userName, at } = change;
    const asset = assets.get(assetId);
    if (!asset) continue;
    const known = entries.get(actOf(change));
    if (known) {
      known.hasOthers ||= known.assetId !== assetId;
      continue;
    }
    entries.set(actOf(change), {
      id,
      assetId,
      kind,
      userName,
      createTime: new Date(at).toISOString(),
      assetCoding: asset.code,
      assetName: asset.name,
      hasOthers: false,
    });
  }
}

async function recentEntries(scope: Scope): Promise<RecentEntry[]> {
  const entries = new Map<string, RecentEntry>();
  let end = scope.endId;
  for (let pages = 0; pages < MOST_PAGES && entries.size < MOST_ENTRIES; pages++) {
    const page = await pageBefore(scope, end);
    const oldest = page.at(-1);
    if (!oldest) break;
    // The first few records mostly settle an act of many assets, and the rest need no look at theirs.
    await addEntries(scope, page.slice(0, FIRST_LOOK), entries);
    await addEntries(scope, page.slice(FIRST_LOOK), entries);
    end = await endOfNextPage(scope, page, oldest);
  }
  return [...entries.values()].slice(0, MOST_ENTRIES);
}

export const recentRoute = route(recentActivity, ({ scope }) =>
  scope.snapshot(async (view) => ({ entries: await recentEntries(view) })),
);

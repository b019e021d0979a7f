// Goes through all of a company's assets in batches, and gives each with the versions that answer for its months:
// the closed ones for closed months, and the asset as it is now for open ones.
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { Book, isSameSource, methodOf } from "../../../common/books/book.ts";
import { monthNumber } from "../../../common/books/months.ts";
import type { Version } from "../../../common/books/trace.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Scope } from "../../platform/scope/scope.ts";
import { type BookState, type Methods, readMethods } from "../assets/book-state.ts";
import { type ClosedVersion, type IdWindow, type Packed, readClosed, readLive, unpack } from "./sources.ts";
import type { NamedSource } from "./tables.ts";

/** Few enough that other requests are served between batches, and that memory does not follow the register. */
const BATCH = 4000;

export interface History {
  readonly id: number;
  readonly versions: readonly Version[];
  /** As it is now, if it is in the register and was read. */
  readonly live?: NamedSource;
  readonly lastClosed?: ClosedVersion;
}

export interface ScanOptions {
  /** The months that will be asked for. The month before `from` gives the opening figures. */
  readonly from: string;
  readonly to: string;
  readonly withNames?: boolean;
  /** Also gives the closed version of assets that are not known to have changed since. */
  readonly comparesAll?: boolean;
  readonly ids?: Partial<IdWindow>;
}

function versionsOf(state: BookState, closed: readonly ClosedVersion[], live?: NamedSource | "unread"): Version[] {
  const versions: Version[] = closed.map(({ month, source, isDeleted }) => ({
    since: month === state.firstClosed ? -Infinity : monthNumber(month),
    book: isDeleted ? null : new Book(source, state.timing),
  }));
  if (versions[0]?.since !== -Infinity) versions.unshift({ since: -Infinity, book: null });
  if (live === "unread") return versions;
  const firstOpen = monthNumber(state.closedThrough ?? "") + 1;
  const last = versions.at(-1)?.book;
  // To delete what has left the books in a closed month only tidies the register.
  const isUnchanged = live ? last && isSameSource(last.source, live) : !last || last.exit < firstOpen;
  if (isUnchanged && live && last) return [...versions, ...renamed(last, live, firstOpen)];
  return isUnchanged ? versions : [...versions, { since: firstOpen, book: live ? new Book(live, state.timing) : null }];
}

/** Open months show today's code and name. */
function renamed(closed: Book, live: NamedSource, since: number): Version[] {
  const { code, name } = closed.source as NamedSource;
  const isSame = live.code === "" || (live.code === code && live.name === name);
  return isSame ? [] : [{ since, book: new Book(live, closed.timing) }];
}

interface Batch {
  readonly histories: Iterable<History>;
  readonly last: number;
}

const idOf = (each: Packed | number): number => (typeof each === "number" ? each : each[0]);

/** Which closed versions a scan needs: none, those of assets that have changed since the close, or all. */
type Needed = "none" | "changed" | "all";

function versionsNeeded(closedThrough: string | null, { from, comparesAll }: ScanOptions): Needed {
  const monthsSinceClose = closedThrough === null ? Infinity : monthNumber(from) - monthNumber(closedThrough);
  if (monthsSinceClose > 1) return "none";
  return monthsSinceClose === 1 && !comparesAll ? "changed" : "all";
}

class Scan {
  readonly #needs: Needed;
  readonly #needsLive: boolean;
  readonly #closedThrough: string;

  constructor(
    private readonly scope: Scope,
    private readonly state: BookState,
    private readonly options: ScanOptions,
    private readonly methods: Methods,
  ) {
    const { closedThrough, firstClosed } = state;
    this.#needs = versionsNeeded(closedThrough, options);
    this.#needsLive = options.to > (closedThrough ?? "");
    const lastNeeded = options.to > (firstClosed ?? "") ? options.to : firstClosed;
    this.#closedThrough = (this.#needsLive ? closedThrough : lastNeeded) ?? "";
  }

  /** The assets of the first part of the window, and where that part ends. */
  async batch({ after, last }: IdWindow): Promise<Batch> {
    const window = { after, last };
    // Deleted assets and earlier versions are not among the live ones, but must not make a batch large either.
    if (this.#needs === "all") {
      const beyond = this.#idsIn("closedAssets", window).offset(BATCH).limit(1);
      window.last = (await beyond.executeTakeFirst())?.id ?? last;
    }
    let live = this.#needsLive ? await readLive(this.scope, window, BATCH, this.options.withNames ?? false) : [];
    if (live.length === BATCH) window.last = live.at(-1)?.[0] ?? window.last;
    const noted = this.#needs === "changed" ? await this.#idsIn("unclosedAssets", window).limit(BATCH).execute() : [];
    if (noted.length === BATCH) {
      window.last = noted.at(-1)?.id ?? window.last;
      live = live.filter((row) => row[0] <= window.last);
    }
    const compared = await this.#compared(
      window,
      live.map((row) => row[0]),
      idsOf(noted),
    );
    return { histories: this.#histories(live, compared), last: window.last };
  }

  #idsIn(table: "closedAssets" | "unclosedAssets", { after, last }: IdWindow) {
    const ids = this.scope.select(table as "unclosedAssets").select("id");
    return ids.where("id", ">", after).where("id", "<=", last).orderBy("id");
  }

  /** The closed versions of the assets that need them. One that was never closed has an empty list. */
  async #compared(window: IdWindow, liveIds: number[], notedIds: number[]): Promise<Map<number, ClosedVersion[]>> {
    if (this.#needs === "none") return new Map();
    const isAll = this.#needs === "all";
    const ids = isAll ? liveIds : [...notedIds, ...liveIds.filter((id) => id >= this.state.newFrom)];
    if (!isAll && ids.length === 0) return new Map();
    const condition = isAll ? sql`id > ${window.after} and id <= ${window.last}` : this.scope.among("id", ids);
    const closed = await readClosed(this.scope, condition.$castTo<boolean>(), this.#closedThrough);
    for (const id of ids) if (!closed.has(id)) closed.set(id, []);
    return closed;
  }

  /** Each is made only when it is asked for: thousands at once would keep the garbage collector busy. */
  *#histories(live: readonly Packed[], compared: ReadonlyMap<number, ClosedVersion[]>): Generator<History> {
    const { state } = this;
    const liveIds = new Set(compared.size > 0 ? live.map((row) => row[0]) : []);
    const gone = [...compared.keys()].filter((id) => !liveIds.has(id));
    const all = gone.length === 0 ? live : [...live, ...gone].sort((a, b) => idOf(a) - idOf(b));
    for (const each of all) {
      const id = idOf(each);
      const asset = typeof each === "number" ? undefined : unpack(each);
      if (asset)
        asset.depreciationMethod = methodOf(asset.depreciationMethod, this.methods.get(asset.classificationId));
      const closed = compared.get(id);
      const versions = closed
        ? versionsOf(state, closed, this.#needsLive ? asset : "unread")
        : [{ since: -Infinity, book: new Book(asset as NamedSource, state.timing) }];
      yield { id, versions, live: asset, lastClosed: closed?.at(-1) };
    }
  }
}

/** In the order of their ids, whatever the user's departments. `scope` must be a snapshot. */
export async function* scanAssets(
  scope: Scope,
  state: BookState,
  options: ScanOptions,
): AsyncGenerator<Iterable<History>> {
  const scan = new Scan(scope, state, options, await readMethods(scope));
  const { after: first = 0, last = scope.endId } = options.ids ?? {};
  let next: Promise<Batch> | undefined = scan.batch({ after: first, last });
  try {
    while (next) {
      const batch: Batch = await next;
      // The database reads the next batch while the caller works on this one. A failure shows when it is awaited.
      next = batch.last < last ? scan.batch({ after: batch.last, last }) : undefined;
      next?.catch(() => {});
      await setImmediate();
      yield batch.histories;
    }
  } finally {
    // No query may outlive the snapshot.
    await Promise.allSettled([next]);
  }
}

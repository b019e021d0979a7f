// Unsaved work, written to the browser's database at every change. A draft belongs to one user, one browser tab and
// one record. It lasts until it is saved or discarded, or the user logs out.
import { Dexie, type Table } from "dexie";
import { z } from "zod";
import { newRequestKey } from "./request-keys.ts";
import { isTabOpen, tab } from "./tab.ts";
import { language } from "./text.ts";
import { showWarning } from "./toasts.tsx";

const NO_STORAGE = {
  zh: "浏览器无法保存草稿，请及时保存。",
  en: "The browser cannot keep a draft, so save your work often.",
};

/** What one form or editor keeps. A draft of another version, or one that fails the schema, is never opened. */
export interface DraftKind<T> {
  readonly name: string;
  readonly version: number;
  readonly schema: z.ZodType<T>;
}

export interface DraftContent<T> {
  /** Tells the user which work this is. */
  readonly title: string;
  /** Every try to save the draft sends this key, so that it is saved only once. */
  readonly requestKey: string;
  readonly value: T;
}

export interface Draft<T> extends DraftContent<T> {
  readonly record: string;
  readonly tabId: string;
  readonly changedAt: number;
}

const storedDraft = z.object({
  userId: z.number(),
  kind: z.string(),
  record: z.string(),
  tabId: z.string(),
  version: z.number(),
  title: z.string(),
  requestKey: z.string(),
  changedAt: z.number(),
  value: z.unknown(),
});
type Row = z.output<typeof storedDraft>;
type RowKey = [userId: number, kind: string, record: string, tabId: string];

const database = new Dexie("tagstock-drafts");
database.version(1).stores({ drafts: "[userId+kind+record+tabId], tabId" });
const rows: Table<Row, RowKey> = database.table("drafts");

const rowsUnder = (...start: (string | number)[]) =>
  rows.where("[userId+kind+record+tabId]").between(start, [...start, Dexie.maxKey]);

let queue: Promise<unknown> = Promise.resolve();

/** Reads and writes take turns, so that a read sees every change made before it. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** The latest change of each draft that is still to be written. Null deletes the draft. */
const unwritten = new Map<string, Row | null>();
let hasWarned = false;

/** Of several changes that wait for their turn, only the last is written. */
async function write(key: RowKey, row: Row | null): Promise<void> {
  const name = JSON.stringify(key);
  unwritten.set(name, row);
  try {
    await inTurn(async () => {
      const latest = unwritten.get(name);
      unwritten.delete(name);
      if (latest) await rows.put(latest);
      else if (latest === null) await rows.delete(key);
    });
  } catch {
    if (row === null || hasWarned) return;
    hasWarned = true;
    showWarning(NO_STORAGE[language.get()]);
  }
}

/** A copy is other work from now on, so it has a request key of its own. */
async function copyDraftsOf(tabId: string): Promise<void> {
  const inherited = await rows.where({ tabId }).toArray();
  await rows.bulkPut(inherited.map((row) => ({ ...row, tabId: tab.id, requestKey: newRequestKey() })));
}

const { copyOf } = tab;
if (copyOf) void inTurn(() => copyDraftsOf(copyOf));

export const isOfThisTab = ({ tabId }: Draft<unknown>): boolean => tabId === tab.id;

/** This tab's own draft, or else the newest that a closed tab left. An open tab's draft is never taken. */
export function draftToResume<T>(newestFirst: readonly Draft<T>[]): Draft<T> | undefined {
  return newestFirst.find(isOfThisTab) ?? newestFirst.find(({ tabId }) => !isTabOpen(tabId));
}

/** One user's drafts of one kind. */
export class Drafts<T> {
  constructor(
    private readonly kind: DraftKind<T>,
    private readonly userId: number,
  ) {}

  /** Those of every tab, newest first; none where the browser gives no storage. */
  async list(record?: string): Promise<Draft<T>[]> {
    const { name, version, schema } = this.kind;
    const start = record === undefined ? [this.userId, name] : [this.userId, name, record];
    const found = await inTurn(() => rowsUnder(...start).toArray()).catch(() => []);
    const readable = storedDraft.extend({ version: z.literal(version), value: schema });
    const drafts = found.flatMap((row) => readable.safeParse(row).data ?? []) as Draft<T>[];
    return drafts.sort((a, b) => b.changedAt - a.changedAt);
  }

  /** The draft to go on with when this tab opens the record. */
  async resume(record: string): Promise<Draft<T> | undefined> {
    const draft = draftToResume(await this.list(record));
    return draft && this.takeOver(draft);
  }

  /** Makes a draft this tab's own, as that of `record`. A tab that is still open keeps its copy. */
  async takeOver(draft: Draft<T>, record = draft.record): Promise<Draft<T>> {
    if (isOfThisTab(draft)) return draft;
    const isCopy = isTabOpen(draft.tabId);
    const taken = { ...draft, record, tabId: tab.id, requestKey: isCopy ? newRequestKey() : draft.requestKey };
    try {
      await this.add(taken);
    } catch {
      // With no room for a copy, the draft also stays where it is.
      return taken;
    }
    if (!isCopy) await this.remove(draft);
    return taken;
  }

  /** Writes this tab's draft of the record. The user is warned if the browser cannot keep it. */
  keep(record: string, content: DraftContent<T>): Promise<void> {
    const draft = { ...content, record, tabId: tab.id, changedAt: Date.now() };
    return write(this.#keyOf(draft), this.#rowOf(draft));
  }

  /** Ends this tab's draft of the record. */
  discard(record: string): Promise<void> {
    return this.remove({ record, tabId: tab.id });
  }

  /** Stores a draft of any tab as it is, and rejects if that fails. */
  async add(draft: Draft<T>): Promise<void> {
    await inTurn(() => rows.put(this.#rowOf(draft)));
  }

  remove(draft: Pick<Draft<T>, "record" | "tabId">): Promise<void> {
    return write(this.#keyOf(draft), null);
  }

  #keyOf({ record, tabId }: Pick<Draft<T>, "record" | "tabId">): RowKey {
    return [this.userId, this.kind.name, record, tabId];
  }

  #rowOf(draft: Draft<T>): Row {
    return { ...draft, userId: this.userId, kind: this.kind.name, version: this.kind.version };
  }
}

/** Of every kind and tab. */
export async function draftTitles(userId: number): Promise<string[]> {
  const found = await inTurn(() => rowsUnder(userId).toArray());
  return found.flatMap((row) => storedDraft.safeParse(row).data?.title ?? []);
}

export async function discardAllDrafts(userId: number): Promise<void> {
  await inTurn(() => rowsUnder(userId).delete());
}

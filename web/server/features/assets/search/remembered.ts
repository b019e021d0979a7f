// The parts of the index that most requests read are remembered, decoded, until a write reaches their assets.
import { sql } from "kysely";
import { BLOCK, blockOf } from "../../../../common/assets/search/bits.ts";
import type { Database } from "../../../platform/db/database.ts";
import { Memory } from "../../../platform/scope/memory.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { IdRange } from "../store/hidden.ts";
import { EVERY_SPAN, readVersions, SPAN } from "../store/versions.ts";

/** Roughly what an entry takes beside its value. */
const ENTRY_BYTES = 400;

export interface RegisterState {
  /** The ids of a running import. Its assets come to light with no write to them. */
  readonly hidden?: IdRange;
  /** Differs after any write to the company's assets. */
  readonly version: string;
}

async function readState(scope: Scope): Promise<RegisterState> {
  const { rows } = await sql<IdRange & { writes: string | null }>`
    select "hiddenFrom" as "from", "hiddenTo" as "to",
      (select cast(sum(version) as text) from "assetVersions" where "companyId" = companies.id) as writes
    from companies where id = ${scope.companyId}`.execute(scope.db);
  const { from = 0, to = 0, writes } = rows[0] ?? {};
  return { hidden: from === 0 ? undefined : { from, to }, version: `${writes} ${from}` };
}

export const registerState = (scope: Scope): Promise<RegisterState> => scope.once(readState);

/** For the version of so many ids from `first`: it changes when a running import's assets among them come to light. */
export function hiddenMark(hidden: IdRange | undefined, first: number, count: number): number {
  return hidden && hidden.from < first + count && hidden.to >= first ? hidden.from : 0;
}

/** A memory for each database, of so many bytes for all of its companies together. */
export class Remembered<Value> {
  readonly #memories = new WeakMap<Database, Memory<Value>>();

  constructor(
    private readonly mostBytes: number,
    private readonly bytesOf: (value: Value) => number,
  ) {}

  /** Only a snapshot has one. A transaction raises its versions amid its writes, and may yet be rolled back. */
  memoryOf({ snapshotOf: database }: Scope): Memory<Value> | undefined {
    if (!database) return undefined;
    const memory =
      this.#memories.get(database) ?? new Memory<Value>(this.mostBytes, (value) => ENTRY_BYTES + this.bytesOf(value));
    this.#memories.set(database, memory);
    return memory;
  }

  /** What `read` gives, which runs again after any write to the company's assets. It must not depend on the user. */
  async untilWrite(scope: Scope, name: string, read: () => Promise<Value>): Promise<Value> {
    const memory = this.memoryOf(scope);
    if (!memory) return read();
    const key = `${scope.companyId} ${name}`;
    const { version } = await registerState(scope);
    return memory.get(key, version) ?? memory.keep(key, version, await read());
  }
}

async function readWritesByBlock(scope: Scope): Promise<Map<number, number>> {
  const writes = new Map<number, number>();
  for (const [span, version] of await readVersions(scope)) {
    const block = span === EVERY_SPAN ? EVERY_SPAN : blockOf(span * SPAN);
    writes.set(block, (writes.get(block) ?? 0) + version);
  }
  return writes;
}

const writesByBlock = new Remembered<Map<number, number>>(2 ** 20, ({ size }) => size * 40);

/** Gives each block's version, which differs after any write to the assets of that block. */
export async function blockVersions(scope: Scope): Promise<(block: number) => string> {
  const { hidden } = await registerState(scope);
  const writes = await writesByBlock.untilWrite(scope, "blocks", () => readWritesByBlock(scope));
  return (block) => `${writes.get(block)} ${writes.get(EVERY_SPAN)} ${hiddenMark(hidden, block * BLOCK, BLOCK)}`;
}

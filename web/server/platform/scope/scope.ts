// The one way to a company's rows: every query starts here, already limited to the company and the user's departments.

import {
  type DeleteQueryBuilder,
  type DeleteResult,
  type RawBuilder,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
  type UpdateQueryBuilder,
  type UpdateResult,
} from "kysely";
import { apiErrors } from "../../../common/api/errors.ts";
import { type Access, allows, seesPrices } from "../../../common/api/permissions.ts";
import { Clock } from "../../../common/clock.ts";
import { among, insertMany, unplanned } from "../db/bulk.ts";
import { type Database, isDiskFull } from "../db/database.ts";
import type { Db, Dialect, OwnedTable, Tables } from "../db/schema.ts";
import type { Actor } from "./actor.ts";
import { type Answer, type AnswerKeeper, Committed } from "./commit.ts";
import { DepartmentTree } from "./department-tree.ts";
import { noteWrite, raiseNamesVersion } from "./names-version.ts";

/** A company's ids start at its own id times this, so they never meet another company's. */
export const IDS_PER_COMPANY = 10_000_000_000;

export type Query<T extends keyof Tables> = SelectQueryBuilder<Tables, T, Record<never, never>>;
/** Assets are read through `assets()`, which also applies the department scope. */
type PlainTable = Exclude<OwnedTable, "assets">;

const IS_IN = {
  live: sql<SqlBool>`assets."deletedAt" is null`,
  binned: sql<SqlBool>`assets."deletedAt" is not null`,
  both: sql<SqlBool>`1 = 1`,
};
type Which = keyof typeof IS_IN;

/** Reads. A function that takes this works both in and outside a transaction. */
export class Scope {
  /** Set in a snapshot alone, whose reads are of one moment and all committed. */
  readonly snapshotOf?: Database;
  private departmentIds?: ReadonlySet<number>;

  constructor(
    /** For joins and raw SQL, which must name the company themselves. */
    readonly db: Db,
    readonly dialect: Dialect,
    readonly actor: Actor,
  ) {}

  get companyId(): number {
    return this.actor.companyId;
  }

  /** The company's ids are from this one on, and below `endId`. */
  get firstId(): number {
    return this.companyId * IDS_PER_COMPANY;
  }

  get endId(): number {
    return this.firstId + IDS_PER_COMPANY;
  }

  /** The company's calendar and wall clock. The server's own time zone counts for nothing. */
  get clock(): Clock {
    return Clock.of(this.actor.settings.timeZone);
  }

  /** The ISO code of the currency that all of the company's amounts are in. */
  get currency(): string {
    return this.actor.settings.currency;
  }

  today(): string {
    return this.clock.today();
  }

  /** The company's calendar day on which this moment falls. */
  dayOf(moment: number): string {
    return this.clock.dayOf(moment);
  }

  select<T extends PlainTable>(table: T): Query<T> {
    return this.db.selectFrom(table as "users").where(this.owns(table)) as unknown as Query<T>;
  }

  /** The company's own row. `actor` has a copy of some of it, from when the request began. */
  company(): Query<"companies"> {
    return this.db.selectFrom("companies").where("id", "=", this.companyId);
  }

  /** The assets that the user may see: by default those not in the recycle bin. */
  assets(which: Which = "live"): Query<"assets"> {
    return this.companyAssets(which).where(this.inScope("assets.departmentId"));
  }

  /** The whole company's assets, whatever the user's departments: for checks such as "is this in use?". */
  companyAssets(which: Which = "live"): Query<"assets"> {
    const visible = this.db.selectFrom("assets").where(this.owns("assets")).where(this.isNotHidden());
    return visible.where(IS_IN[which]);
  }

  /**
   * `assets()` with these ids, found by the ids alone. Until PostgreSQL has analysed a company's new assets, it would
   * go through all of the company's assets for each list.
   */
  assetsWithIds(ids: readonly number[], which: Which = "live"): Query<"assets"> {
    const conditions = [this.owns("assets"), this.isNotHidden(), IS_IN[which], this.inScope("assets.departmentId")];
    const isVisible = sql<SqlBool>`${sql.join(conditions, sql` and `)}`;
    return this.db.selectFrom("assets").where(this.among("assets.id", ids)).where(unplanned(isVisible));
  }

  /** Reads that must agree with each other. Inside a snapshot or a transaction they do already. */
  snapshot<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
    return work(this);
  }

  /** `read(this)`. In a snapshot, where nothing can change, it runs only once. */
  once<T>(read: (scope: Scope) => Promise<T>): Promise<T> {
    return read(this);
  }

  /** For a figure of the whole company that the user is not told. */
  wholeCompany(): Scope {
    return new Scope(this.db, this.dialect, { ...this.actor, departments: null });
  }

  /** The same reads with other rights. */
  as(rights: Partial<Actor>): Scope {
    return new Scope(this.db, this.dialect, { ...this.actor, ...rights });
  }

  /** Whether the department in this column is one of the user's. */
  inScope(column: string): RawBuilder<SqlBool> {
    return this.actor.departments ? this.among(column, this.actor.departments) : sql`1 = 1`;
  }

  coversDepartment(id: number | null): boolean {
    if (this.actor.departments === null) return true;
    this.departmentIds ??= new Set(this.actor.departments);
    return id !== null && this.departmentIds.has(id);
  }

  among(column: string, values: readonly (number | string)[]): RawBuilder<SqlBool> {
    return among(this.dialect, column, values);
  }

  departmentTree(): Promise<DepartmentTree> {
    return DepartmentTree.read(this.db, this.companyId);
  }

  /** Answers lose their amounts by themselves (common/api/prices.ts). This is for text, files and stored copies. */
  get seesPrices(): boolean {
    return seesPrices(this.actor);
  }

  require(access: Access): void {
    if (!allows(this.actor, access)) throw apiErrors.forbidden();
  }

  /** The range of an unfinished import is read by the same statement, so no read can see half of one. */
  private isNotHidden(): RawBuilder<SqlBool> {
    const end = (column: string): RawBuilder<number> =>
      sql`(select ${sql.ref(column)} from companies where companies.id = ${this.companyId})`;
    return sql`assets.id not between ${end("hiddenFrom")} and ${end("hiddenTo")}`;
  }

  protected owns(table: OwnedTable): RawBuilder<SqlBool> {
    return sql`${sql.ref(`${table}.companyId`)} = ${this.companyId}`;
  }
}

/** For a long read. It reads the departments once, however many batches need them. */
class ViewScope extends Scope {
  #tree?: Promise<DepartmentTree>;

  override departmentTree(): Promise<DepartmentTree> {
    this.#tree ??= super.departmentTree();
    return this.#tree;
  }
}

class SnapshotScope extends ViewScope {
  readonly #results = new Map<unknown, Promise<unknown>>();

  constructor(
    db: Db,
    override readonly snapshotOf: Database,
    actor: Actor,
  ) {
    super(db, snapshotOf.dialect, actor);
  }

  override once<T>(read: (scope: Scope) => Promise<T>): Promise<T> {
    if (!this.#results.has(read)) this.#results.set(read, read(this));
    return this.#results.get(read) as Promise<T>;
  }
}

/** Inside a transaction. A company's transactions run one at a time, so what it has read stays true until it ends. */
export class WriteScope extends Scope {
  readonly now = Date.now();

  /** The day of `now`, so that a write which runs past midnight has one date. */
  override today(): string {
    return this.dayOf(this.now);
  }

  /** The same transaction with other rights. */
  override as(rights: Partial<Actor>): WriteScope {
    return Object.assign(new WriteScope(this.db, this.dialect, { ...this.actor, ...rights }), { now: this.now });
  }

  /** The first of so many consecutive new ids. */
  async newIds(count: number): Promise<number> {
    const { nextId } = await this.db
      .updateTable("companies")
      .set({ nextId: sql`"nextId" + ${count}` })
      .where("id", "=", this.companyId)
      .returning("nextId")
      .executeTakeFirstOrThrow();
    return nextId - count;
  }

  newId(): Promise<number> {
    return this.newIds(1);
  }

  /** Any number of rows. For `suffix`, see `insertMany`. */
  insert<T extends OwnedTable>(table: T, rows: readonly Omit<Tables[T], "companyId">[], suffix = ""): Promise<void> {
    return insertMany(this, table, rows, suffix, { companyId: this.companyId });
  }

  update<T extends PlainTable>(table: T): UpdateQueryBuilder<Tables, T, T, UpdateResult> {
    this.noteWrite(table);
    const query = this.db.updateTable(table as "users").where(this.owns(table));
    return query as unknown as UpdateQueryBuilder<Tables, T, T, UpdateResult>;
  }

  delete<T extends PlainTable>(table: T): DeleteQueryBuilder<Tables, T, DeleteResult> {
    this.noteWrite(table);
    const query = this.db.deleteFrom(table as "users").where(this.owns(table));
    return query as unknown as DeleteQueryBuilder<Tables, T, DeleteResult>;
  }

  async updateCompany(fields: Partial<Tables["companies"]>): Promise<void> {
    await this.db.updateTable("companies").set(fields).where("id", "=", this.companyId).execute();
  }

  /** Raw SQL on people or places must call this itself. */
  noteWrite(table: string): void {
    noteWrite(this.db, table);
  }
}

/** Makes the company's other transactions wait until this one ends. SQLite has one writer anyway. */
export async function lockCompany(db: Db, dialect: Dialect, companyId: number): Promise<void> {
  if (dialect === "sqlite") return;
  await db.selectFrom("companies").select("id").where("id", "=", companyId).forNoKeyUpdate().execute();
}

/** What a request or a command starts from. */
export class RootScope extends Scope {
  constructor(
    readonly database: Database,
    actor: Actor,
    private readonly keeper?: AnswerKeeper,
  ) {
    super(database.readerOf(actor.companyId), database.dialect, actor);
  }

  /**
   * One transaction. Keep it short, use only `tx` inside it, and wait for nothing but the database.
   * A route uses it only for what comes before or after its `commit`.
   */
  write<T>(work: (tx: WriteScope) => Promise<T>): Promise<T> {
    return this.database.write(async (db) => {
      await lockCompany(db, this.dialect, this.companyId);
      await this.keeper?.stopIfAnswered(db);
      const tx = new WriteScope(db, this.dialect, this.actor);
      const result = await work(tx);
      await raiseNamesVersion(tx);
      return result;
    }, this.companyId);
  }

  /** Runs `step` in one transaction after another, while it answers that there is more to do and the server runs. */
  async writeInSteps(step: (tx: WriteScope) => Promise<boolean>, stopping?: AbortSignal): Promise<void> {
    let hasMore = true;
    while (hasMore && !stopping?.aborted) hasMore = await this.write(step);
  }

  /** For writes that follow the commit. The request's own scope begins no transaction once its answer is stored. */
  afterAnswer(): RootScope {
    return new RootScope(this.database, this.actor);
  }

  /** The transaction that decides a request. Its result is the answer, which a repeat of the request gets too. */
  commit<T extends Answer>(work: (tx: WriteScope) => Promise<T>): Promise<Committed<T>> {
    return this.commitInSteps(work);
  }

  /** For long work: runs `step` in one transaction after another, until it gives the answer. */
  async commitInSteps<T extends Answer>(step: (tx: WriteScope) => Promise<T | undefined>): Promise<Committed<T>> {
    for (;;) {
      const answer = await this.write(async (tx) => {
        const result = await step(tx);
        if (result !== undefined) await this.keeper?.keep(tx.db, result);
        return result;
      });
      if (answer !== undefined) return new Committed(answer);
    }
  }

  /** For a route that goes on after its commit, and then has a better answer. */
  async amend<T extends Answer>(first: Committed<T>, answer: T): Promise<Committed<T>> {
    const { keeper } = this;
    try {
      if (keeper) await this.write((tx) => keeper.keep(tx.db, answer));
      return new Committed(answer);
    } catch (error) {
      // The write itself is saved, so it must not be reported as failed.
      if (isDiskFull(error)) return first;
      throw error;
    }
  }

  override snapshot<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
    return this.database.snapshot((db) => work(new SnapshotScope(db, this.database, this.actor)), this.companyId);
  }

  /** For a read in many batches that must hold no connection between them, such as one that waits for its client. */
  view(): Scope {
    return new ViewScope(this.db, this.dialect, this.actor);
  }
}

// A Kysely dialect over SQLite connections in worker threads, handed out first come, first served.
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { workerPath } from "../paths.ts";
import { type PackedRows, unpackRows } from "./sqlite-rows.ts";

export interface SqliteOptions {
  path: string;
  readOnly: boolean;
}
export interface SqliteRequest {
  sql: string;
  /** With `PackedColumns` as the only one, the statement runs once for each of its rows. */
  parameters: readonly unknown[];
  /** It was sent before the answer to the one before it came, and must not run if that one failed. */
  isSequel?: boolean;
}

/** As a query's only parameter: statements to run in turn. Each is made and sent while those before it run. */
export class Statements {
  constructor(readonly requests: Iterable<SqliteRequest>) {}
}

export interface SqliteAnswer {
  rows?: PackedRows;
  changes?: number;
  error?: { message: string; code?: string };
}

/** What such a thread makes is short-lived, and the usual room for it would cost 48 MB for each connection. */
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

/** In milliseconds, for each connection beyond the first. Most queries end sooner than a new thread would start. */
const WAIT_BEFORE_GROWING = 10;

/**
 * The system gets the memory of a long result back only when its thread ends. So a connection that has given one is
 * replaced, once so many milliseconds have passed without another.
 */
const REST_BEFORE_RENEWAL = 1000;
const SLICES_OF_LONG_RESULT = 4;

class ThreadConnection implements DatabaseConnection {
  readonly #worker: Worker;
  readonly #waiting: ((answer: SqliteAnswer) => void)[] = [];
  readonly #exited: Promise<void>;
  failure?: SqliteAnswer;
  longResultAt?: number;

  constructor(options: SqliteOptions) {
    this.#worker = new Worker(workerPath("sqlite"), { workerData: options, execArgv: [], resourceLimits });
    this.#worker.on("message", (answer: SqliteAnswer) => this.#waiting.shift()?.(answer));
    this.#worker.on("error", ({ message, code }: Error & { code?: string }) => {
      this.failure = { error: { message: message ?? String(code), code } };
      for (const settle of this.#waiting.splice(0)) settle(this.failure);
    });
    this.#exited = new Promise((resolve) => this.#worker.once("exit", () => resolve()));
  }

  async executeQuery<R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> {
    const [first] = parameters;
    const { rows, changes, error } = await (first instanceof Statements
      ? this.#askInTurn(first)
      : this.#ask({ sql, parameters }));
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    if (rows && rows.slices.length >= SLICES_OF_LONG_RESULT) this.longResultAt = performance.now();
    return {
      rows: rows ? ((await unpackRows(rows)) as R[]) : [],
      numAffectedRows: changes === undefined ? undefined : BigInt(changes),
    };
  }

  streamQuery<R>(): AsyncIterableIterator<QueryResult<R>> {
    throw new Error("Read large results in pages.");
  }

  close(): Promise<void> {
    this.#worker.postMessage(null);
    return this.#exited;
  }

  async #ask(request: SqliteRequest): Promise<SqliteAnswer> {
    if (this.failure) return this.failure;
    this.#worker.postMessage(request);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  async #askInTurn({ requests }: Statements): Promise<SqliteAnswer> {
    const answers: Promise<SqliteAnswer>[] = [];
    for (const request of requests) {
      if (answers.length > 0) await setImmediate();
      const answer = this.#ask({ ...request, isSequel: answers.length > 0 });
      // Its failure is met below.
      answer.catch(() => {});
      answers.push(answer);
    }
    return (await Promise.all(answers)).at(-1) ?? {};
  }
}

class ThreadDriver implements Driver {
  readonly #open = new Set<ThreadConnection>();
  readonly #idle: ThreadConnection[] = [];
  readonly #queue: ((connection: ThreadConnection) => void)[] = [];
  #isClosed = false;
  #renewal?: NodeJS.Timeout;

  constructor(
    private readonly options: SqliteOptions,
    private readonly size: number,
  ) {}

  async init(): Promise<void> {}

  async acquireConnection(): Promise<ThreadConnection> {
    const connection = this.#idle.pop() ?? (this.#open.size === 0 ? this.#connect() : undefined);
    if (connection) return connection;
    return new Promise((resolve) => {
      this.#queue.push(resolve);
      const wait = WAIT_BEFORE_GROWING * (this.#open.size - 1);
      if (this.#open.size < this.size) setTimeout(() => this.#growFor(resolve), wait);
    });
  }

  async releaseConnection(connection: ThreadConnection): Promise<void> {
    const next = this.#queue.shift();
    if (connection.failure) {
      this.#open.delete(connection);
      next?.(this.#connect());
    } else if (next) next(connection);
    else this.#idle.push(connection);
    if (connection.longResultAt !== undefined) this.#planRenewal();
  }

  async beginTransaction(connection: ThreadConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(this.options.readOnly ? "begin" : "begin immediate"));
  }

  async commitTransaction(connection: ThreadConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("commit"));
  }

  async rollbackTransaction(connection: ThreadConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("rollback"));
  }

  async destroy(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open].map((connection) => connection.close()));
  }

  #growFor(waiter: (connection: ThreadConnection) => void): void {
    if (this.#open.size < this.size && this.#queue.includes(waiter)) void this.#addConnection();
  }

  /** It joins once it has read the schema, so a waiter still gets any other that is free sooner. */
  async #addConnection(): Promise<void> {
    if (this.#isClosed) return;
    const connection = this.#connect();
    // Its first user meets any failure.
    await connection.executeQuery(CompiledQuery.raw("select 1 from sqlite_schema limit 1")).catch(() => {});
    await this.releaseConnection(connection);
  }

  #planRenewal(): void {
    // Two writers would wait for each other's lock, and the one cannot be spared meanwhile.
    if (this.options.readOnly) this.#renewal ??= setTimeout(() => this.#renewOne(), REST_BEFORE_RENEWAL).unref();
  }

  /** One at a time, so that the others go on answering. */
  async #renewOne(): Promise<void> {
    const restedSince = performance.now() - REST_BEFORE_RENEWAL;
    const due = this.#idle.find(({ longResultAt }) => longResultAt !== undefined && longResultAt <= restedSince);
    if (due && !this.#isClosed) {
      this.#idle.splice(this.#idle.indexOf(due), 1);
      await Promise.all([due.close(), this.#addConnection()]);
      this.#open.delete(due);
    }
    this.#renewal = undefined;
    if (!this.#isClosed && this.#idle.some(({ longResultAt }) => longResultAt !== undefined)) this.#planRenewal();
  }

  #connect(): ThreadConnection {
    const connection = new ThreadConnection(this.options);
    this.#open.add(connection);
    return connection;
  }
}

export function sqliteDialect(options: SqliteOptions, connections: number): Dialect {
  return {
    createDriver: () => new ThreadDriver(options, connections),
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

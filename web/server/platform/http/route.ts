import type { X509Certificate } from "node:crypto";
import type { FastifyBaseLogger, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Endpoint, OutputOf, ReadingEndpoint } from "../../../common/api/endpoint.ts";
import type { Language } from "../../../common/language.ts";
import type { Database } from "../db/database.ts";
import type { Committed } from "../scope/commit.ts";
import type { PublicScope } from "../scope/public.ts";
import type { RootScope } from "../scope/scope.ts";
import type { Settings } from "../settings/index.ts";
import type { Caller } from "../work/turns.ts";
import type { ReceivedFile, UploadLimit } from "./multipart.ts";

/** What lasts as long as the process. */
export interface Services {
  readonly settings: Settings;
  readonly database: Database;
  readonly log: FastifyBaseLogger;
  /** Set once HTTPS is listening. `authority` is the certificate of the one we made, if we did. */
  https?: { readonly port: number; readonly authority?: X509Certificate };
  /** Writes a line to the operator's terminal. */
  readonly say: (line: string) => void;
  /** Aborted when the server begins to shut down. */
  readonly stopping: AbortSignal;
  /** Work that outlives its request. A failure is logged; shutdown waits for it, so it must heed `stopping`. */
  background(work: () => Promise<unknown>): void;
}

export interface Context<E extends Endpoint> {
  readonly input: z.output<E["input"]>;
  /** Access has been checked already. */
  readonly scope: E["access"] extends "public" ? PublicScope : RootScope;
  readonly language: Language;
  readonly server: Services;
  readonly request: FastifyRequest;
  /** For heavy work, which takes turns and stops when the caller leaves. */
  readonly caller: Caller;
  readonly file: E extends { file: "multipart" } ? ReceivedFile : undefined;
}

/** A `resultInfo` too large to hold in memory: the fields of `head`, and a list under `key` that comes in batches. */
export class JsonStream {
  constructor(
    readonly head: object,
    readonly key: string,
    readonly batches: AsyncIterable<readonly unknown[]>,
  ) {}
}

/** A `resultInfo` that is JSON already. It is parsed only to take its amounts out. */
export class JsonBytes {
  constructor(readonly bytes: Buffer) {}
}

interface AnyContext extends Omit<Context<Endpoint>, "scope" | "file"> {
  readonly scope: PublicScope | RootScope;
  readonly file: ReceivedFile | undefined;
}

export interface Route {
  readonly endpoint: Endpoint;
  readonly handle: (context: AnyContext) => Promise<unknown>;
  readonly uploadLimit?: (scope: RootScope) => UploadLimit;
}

/** A write must answer with what `scope.commit` gives, so that no route can forget its request key. */
type Result<E extends Endpoint> = E extends ReadingEndpoint
  ? OutputOf<E> | JsonStream | JsonBytes
  : Committed<OutputOf<E>>;

export function route<E extends Endpoint>(endpoint: E, handle: (context: Context<E>) => Promise<Result<E>>): Route {
  return { endpoint, handle: handle as Route["handle"] };
}

/** For a call that takes a file as multipart. One over the limit is refused by its length, before it is read. */
export function uploadRoute<E extends Endpoint & { file: "multipart" }>(
  endpoint: E,
  uploadLimit: (scope: RootScope) => UploadLimit,
  handle: (context: Context<E>) => Promise<Result<E>>,
): Route {
  return { ...route(endpoint, handle), uploadLimit };
}

export interface Feature {
  readonly routes: readonly Route[];
  /** Runs at start-up and then every minute, on every server: it must be cheap, and safe to run twice at once. */
  readonly upkeep?: (server: Services) => Promise<void>;
}

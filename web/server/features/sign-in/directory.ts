// The server's side of directory.worker.ts.
import { AppError } from "../../../common/api/errors.ts";
import { LIMITS } from "../../../common/limits.ts";
import { providerErrors } from "../../../common/sign-in/errors.ts";
import type { LdapSettings } from "../../../common/sign-in/providers.ts";
import type { Settings } from "../../platform/settings/index.ts";
import { type Caller, Turns } from "../../platform/work/turns.ts";
import { FILE_WORK, Workers } from "../../platform/work/workers.ts";
import type { DirectoryTasks } from "./directory.worker.ts";
import type { DirectoryPerson } from "./entries.ts";
import type { WithSecret } from "./providers.ts";
import { providerAddresses } from "./reach.ts";

/** Apart, so that a sync keeps nobody from signing in. */
const lookups = new Workers<DirectoryTasks>("directory", { ...FILE_WORK, seconds: LIMITS.outsideSeconds }, new Turns());
const lists = new Workers<DirectoryTasks>("directory", { ...FILE_WORK, seconds: LIMITS.importSeconds }, new Turns());

/** The workers' own refusals speak of files. */
const REASONS = new Map([
  ["workTooLong", { zh: "它未能及时应答。", en: "It did not answer in time." }],
  ["workTooLarge", { zh: "它的应答过大或已损坏。", en: "Its answer is too large, or damaged." }],
  ["tooMuchWaiting", { zh: "等待它的请求过多。", en: "Too many requests are waiting for it." }],
]);

function reworded(error: unknown): never {
  const reason = error instanceof AppError && REASONS.get(error.code);
  throw reason ? providerErrors.directoryFailed({ reason }) : error;
}

export interface DirectoryCalls {
  check(): Promise<void>;
  find(name: string): Promise<DirectoryPerson | null>;
  accepts(dn: string, password: string): Promise<boolean>;
  list(knownIds: string[]): Promise<DirectoryPerson[]>;
}

export async function askDirectory(
  settings: Settings,
  caller: Caller,
  directory: WithSecret<LdapSettings>,
): Promise<DirectoryCalls> {
  const { protocol, hostname } = new URL(directory.url);
  const ips = await providerAddresses(settings, hostname, protocol === "ldaps:" || directory.startTls);
  const target = { ...directory, ips };
  return {
    check: () => lookups.run(caller, "check", target).catch(reworded),
    find: (name) => lookups.run(caller, "find", target, name).catch(reworded),
    accepts: (dn, password) => lookups.run(caller, "accepts", target, dn, password).catch(reworded),
    list: (knownIds) => lists.run(caller, "list", target, knownIds).catch(reworded),
  };
}

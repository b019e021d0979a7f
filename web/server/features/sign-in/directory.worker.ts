// Talks to a company's directory. Any company can name a server, and a malformed answer can make the library loop or
// grow without end, so this runs in a process of its own.
import {
  AndFilter,
  type Client,
  EqualityFilter,
  type Filter,
  FilterParser,
  OrFilter,
  type SearchOptions,
} from "ldapts";
import { batchesOf } from "../../../common/batches.ts";
import { LIMITS } from "../../../common/limits.ts";
import { providerErrors as errors } from "../../../common/sign-in/errors.ts";
import { serveTasks } from "../../platform/work/tasks.ts";
import { type DirectoryPerson, personOf, wantedAttributes } from "./entries.ts";
import { acceptsPassword, asServiceAccount, type Target } from "./ldap-connection.ts";

/** Active Directory gives 1,000 at most, and OpenLDAP 500 unless told otherwise. */
const PAGE_SIZE = 500;
const IDS_AT_ONCE = 100;

/** With `anyOf`, only those of the staff who match one of them. Values in a filter object need no escaping. */
function searchFor(target: Target, anyOf?: Filter[]): SearchOptions {
  const staff = FilterParser.parseString(target.filter);
  return {
    scope: "sub",
    filter: anyOf ? new AndFilter({ filters: [staff, new OrFilter({ filters: anyOf })] }) : staff,
    attributes: wantedAttributes(target),
    explicitBufferAttributes: [target.attributes.id],
  };
}

async function search(client: Client, target: Target, options: SearchOptions): Promise<DirectoryPerson[]> {
  const { searchEntries } = await client.search(target.baseDn, options);
  return searchEntries.map((entry) => personOf(entry, target));
}

async function readEveryone(client: Client, target: Target): Promise<Map<string, DirectoryPerson>> {
  const people = new Map<string, DirectoryPerson>();
  const pages = client.searchPaginated(target.baseDn, { ...searchFor(target), paged: { pageSize: PAGE_SIZE } });
  for await (const { searchEntries } of pages) {
    for (const entry of searchEntries) {
      const person = personOf(entry, target);
      if (people.has(person.id)) throw errors.idRepeated({ attribute: target.attributes.id, dn: person.dn });
      people.set(person.id, person);
    }
    if (people.size > LIMITS.staffSheetPeople) throw errors.directoryTooLarge({ limit: LIMITS.staffSheetPeople });
  }
  return people;
}

/** Some directories let people edit their own entry, and so claim a colleague's address. */
async function sharesEmail(client: Client, target: Target, { email }: DirectoryPerson): Promise<boolean> {
  if (email === "") return false;
  const sameEmail = new EqualityFilter({ attribute: target.attributes.email, value: email });
  return (await search(client, target, { ...searchFor(target, [sameEmail]), sizeLimit: 2 })).length > 1;
}

const tasks = {
  /** Whether anyone can be read with these settings. */
  check: (target: Target): Promise<void> =>
    asServiceAccount(target, async (client) => {
      const [person] = await search(client, target, { ...searchFor(target), sizeLimit: 1 });
      if (!person) throw errors.directoryEmpty();
      if (person.login === "") throw errors.attributeMissing({ dn: person.dn, attribute: target.attributes.login });
    }),

  /**
   * The one person with this login name or e-mail address. Windows users write `DOMAIN\name`.
   * The answer has no address if another entry has the same.
   */
  find: (target: Target, typed: string): Promise<DirectoryPerson | null> =>
    asServiceAccount(target, async (client) => {
      const value = typed.slice(typed.indexOf("\\") + 1);
      const { login, email } = target.attributes;
      const anyOf = [login, email].filter(Boolean).map((attribute) => new EqualityFilter({ attribute, value }));
      const [first = null, second] = await search(client, target, { ...searchFor(target, anyOf), sizeLimit: 2 });
      if (!first || second) return null;
      return (await sharesEmail(client, target, first)) ? { ...first, email: "" } : first;
    }),

  accepts: acceptsPassword,

  /** All of the staff, or an error. Nobody counts as gone because a list ended early: `knownIds` are asked for again. */
  list: (target: Target, knownIds: string[]): Promise<DirectoryPerson[]> =>
    asServiceAccount(target, async (client) => {
      const people = await readEveryone(client, target);
      if (people.size === 0) throw errors.directoryEmpty();
      const missing = knownIds.filter((id) => !people.has(id));
      const attribute = target.attributes.id;
      for (const ids of batchesOf(missing, IDS_AT_ONCE)) {
        const anyOf = ids.map((id) => new EqualityFilter({ attribute, value: Buffer.from(id, "hex") }));
        for (const person of await search(client, target, searchFor(target, anyOf))) people.set(person.id, person);
      }
      return [...people.values()];
    }),
};
export type DirectoryTasks = typeof tasks;

serveTasks(tasks);

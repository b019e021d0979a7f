import { wirePassword } from "../../web/common/accounts/password.ts";
import { AssetScope } from "../../web/common/api/permissions.ts";
import { DAY } from "../../web/common/calendar.ts";
import { machineTimeZone } from "../../web/common/machine-time-zone.ts";
import { saveCompany } from "../../web/server/features/accounts/companies.ts";
import { hashPassword } from "../../web/server/features/accounts/passwords.ts";
import { startSession } from "../../web/server/features/accounts/sessions.ts";
import { insertAssets } from "../../web/server/features/assets/store/index.ts";
import { issueLink } from "../../web/server/features/organization/personal-links.ts";
import { scopeOfUser } from "../../web/server/platform/scope/open.ts";
import { PublicScope } from "../../web/server/platform/scope/public.ts";
import { readSettings } from "../../web/server/platform/settings/index.ts";
import { startServer } from "../../web/server/server.ts";
import { apiClient } from "./client.ts";
import { freePort } from "./ports.ts";
import { newStorage } from "./storage.ts";

export const PASSWORD = "correct horse 1";
/** By dialect: the empty databases that global-setup.ts has migrated. Without them, a server migrates its own. */
const MIGRATED = JSON.parse(process.env.TEST_MIGRATED ?? "{}");
let accounts = 0;
/** Hashing is slow on purpose, so all companies share one hash. */
let passwordHash = null;

/** For two servers that must get the same addresses. */
export function numberAccountsFrom(number) {
  accounts = number;
}

/** A logged-in user: `call` and `send` go over HTTP, `scope` straight to the database. */
async function logIn(url, scope, email) {
  return { ...apiClient(url, await scope.write(startSession)), scope, email, id: scope.actor.userId };
}

/** Opens "My assets" in the company, and gives this person's personal link as a client. */
export async function employeeLink(scope, url, staffId) {
  const { token } = await scope.write(async (tx) => {
    const company = tx.db.selectFrom("companies").select("settings").where("id", "=", tx.companyId);
    const stored = JSON.parse((await company.executeTakeFirstOrThrow()).settings);
    const settings = JSON.stringify({ ...stored, myAssets: true });
    await tx.db.updateTable("companies").set({ settings }).where("id", "=", tx.companyId).execute();
    return issueLink(tx, staffId);
  });
  return { ...apiClient(url, token), url, staffId };
}

/** A company's admin, with short cuts that put rows in place for a test about something else. */
export async function newCompany(database, url, name = "青禾科技") {
  const email = `admin${++accounts}@example.com`;
  passwordHash ??= hashPassword(wirePassword(PASSWORD));
  const company = { name, email, timeZone: machineTimeZone(), passwordHash: await passwordHash };
  const { answer } = await saveCompany(new PublicScope(database), company);
  const scope = await scopeOfUser(database, answer.userId);
  const add = (table, row) =>
    scope.write(async (tx) => {
      const id = await tx.newId();
      await tx.insert(table, [{ id, ...row }]);
      return id;
    });
  const addStaff = (name, departmentId = null, more = {}) =>
    add("staff", { name, departmentId, jobNumber: "", position: "", hasLeft: 0, ...more });

  return {
    ...(await logIn(url, scope, email)),
    addStaff,
    addEmployee: (staffId) => employeeLink(scope, url, staffId),
    addDepartment: (name, parentId = null) => add("departments", { name, parentId }),
    addClassification: (name) => add("classifications", { name, parameters: "[]" }),
    addAssets: (assets) => scope.write((tx) => insertAssets(tx, assets, { kind: "create" })),
    logInAs: async (userId) => logIn(url, await scopeOfUser(database, userId)),
    /** Changes the role of a sub-user that `addSubUser` made. */
    setPermissions: ({ email: name }, permissions) =>
      scope.write((tx) =>
        tx
          .update("roles")
          .set({ permissions: JSON.stringify(permissions) })
          .where("name", "=", name)
          .execute(),
      ),
    /** What a new sub-user needs: a role that can only look, at everything. */
    async viewerRights() {
      const role = await scope.select("roles").select("id").orderBy("id").executeTakeFirstOrThrow();
      return { roleId: role.id, AssetAuthorizationType: AssetScope.all };
    },
    /** `departments` gives a custom scope, `staffId` the scope of that person's department. */
    async addSubUser({ permissions = [], departments, staffId } = {}) {
      const email = `clerk${++accounts}@example.com`;
      const admin = await scope.select("users").selectAll().where("isAdmin", "=", 1).executeTakeFirstOrThrow();
      const { id: _, ...like } = admin;
      const id = await add("users", {
        ...like,
        name: email,
        email,
        phone: null,
        isAdmin: 0,
        staffId,
        roleId: await add("roles", { name: email, permissions: JSON.stringify(permissions) }),
        assetScope: departments ? AssetScope.custom : staffId ? AssetScope.ownDepartment : AssetScope.all,
        scopeDepartments: JSON.stringify(departments ?? []),
      });
      return logIn(url, await scopeOfUser(database, id), email);
    },
  };
}

/**
 * The real server, in this process, on a free port and an empty database. `terminal` collects what it says. Its first
 * upkeep is over, and no other comes by the clock: a test that needs one calls the feature's `upkeep`.
 */
export async function startTestServer(dialect = "sqlite", settings = {}) {
  const storage = await newStorage(dialect, undefined, MIGRATED[dialect]);
  const terminal = [];
  const plugins = { pluginAddress: `http://127.0.0.1:${await freePort()}`, vendorPluginAddresses: "" };
  const server = await startServer(
    readSettings(
      { port: 0, backupDays: 0, allowInternal: "127.0.0.1", ...storage.settings, ...plugins, ...settings },
      {},
    ),
    (line) => terminal.push(line),
    DAY,
  );
  await server.whenIdle();
  const url = `http://127.0.0.1:${server.port}`;
  return {
    ...server,
    url,
    storage,
    terminal,
    nobody: apiClient(url),
    newCompany: (name) => newCompany(server.database, url, name),
    async close() {
      await server.close();
      await storage.remove();
    },
  };
}

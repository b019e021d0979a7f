import { sql } from "kysely";
import { ALL_PERMISSIONS } from "../../../web/common/api/permissions.ts";
import { toFen } from "../../../web/common/money.ts";
import { createTransaction } from "../../../web/common/transactions/api.ts";
import { TransactionKind } from "../../../web/common/transactions/kinds.ts";
import { hashToken, startSession } from "../../../web/server/features/accounts/sessions.ts";
import { apiClient } from "../../support/client.ts";

export const SECRET = "secret7q";
export const SHARED = "shared7q";

function nameMakers() {
  let names = 0;
  const unique = (text = "name") => `${text}-${++names}`;
  return {
    /** A name for a request to carry. */
    unique,
    /** A name for something in `department`: neither a stranger nor an outsider may see it. */
    secret: (text = "name") => unique(`${SECRET}-${text}`),
    /** A name for something that the whole company sees, and no stranger. */
    shared: (text = "name") => unique(`${SHARED}-${text}`),
  };
}

/** An earlier rule may have ended the login. */
async function loggedInAgain(server, user) {
  return { ...user, ...apiClient(server.url, await user.scope.write(startSession)) };
}

/** A link that was good until a moment ago. */
async function expiredLink(admin, staffId) {
  const link = await admin.addEmployee(staffId);
  await admin.scope.write((tx) =>
    tx.update("personalLinks").set({ expiresAt: tx.now }).where("tokenHash", "=", hashToken(link.token)).execute(),
  );
  return link;
}

/** Called on a world, whose `staff` and `asset` it takes. */
function handToEmployee() {
  const { admin, asset, department, staff } = this;
  const holder = { affiliatedDept: department, affiliatedStaff: staff };
  return admin.call(createTransaction, { businessStatus: TransactionKind.receive, AssetIds: [asset.id], ...holder });
}

/** The two companies that all rules share. A rule that states an amount takes it from `price`. */
export async function foundCompanies(server, price = 1234.56) {
  const names = nameMakers();
  const { secret, shared } = names;
  const admin = await server.newCompany(shared("company"));
  const elsewhere = await admin.addDepartment("Elsewhere");
  const department = await admin.addDepartment(secret("department"));
  return {
    ...names,
    price,
    admin,
    elsewhere,
    outsider: await admin.addSubUser({ permissions: ALL_PERMISSIONS, departments: [elsewhere] }),
    /** Sees every department. Each test takes from her the permissions that it is about. */
    powerless: await admin.addSubUser(),
    stranger: await server.newCompany("Another company"),
    department,
    classification: await admin.addClassification(shared("classification")),
  };
}

/** One more person in the department, and an idle asset (a whole row) that has a price and has expired. */
export async function addSecrets({ admin, department, classification, secret, price }) {
  const staff = await admin.addStaff(secret("person"), department);
  const fields = { priceFen: toFen(price), boughtOn: "2020-01-15", lifeMonths: 12, location: secret("room") };
  const place = { departmentId: department, classificationId: classification };
  const [asset] = await admin.addAssets([{ code: secret("code"), name: secret("asset"), ...place, ...fields }]);
  return { staff, asset };
}

/**
 * What a rule's `input` gets: `server`; the users `admin`, `insider` and `caller` (whichever of them makes the rightful
 * call); the ids `department`, `classification` and `staff`; the row `asset`; `price`; and `secret`, `shared` and `unique`.
 * `staff` and `asset` are the rule's own to change or delete. `employee` is the personal link of `staff`, and
 * `handToEmployee()` gives her `asset`. Where a rule needs an employee, `colleague` is another person's link.
 */
export async function worldFor(server, companies, { needs, also = [], by }) {
  const admin = await loggedInAgain(server, companies.admin);
  // An earlier rule may have opened a channel, whose sending would change rows in the background.
  await admin.scope.write((tx) => tx.update("channels").set({ isPaused: 1 }).execute());
  const needed = Array.isArray(needs) ? needs : [];
  const insider = await admin.addSubUser({
    permissions: [...needed.slice(0, 1), ...also],
    departments: [companies.department],
  });
  const { staff, asset } = await addSecrets(companies);
  const employee = await admin.addEmployee(staff);
  const callers = { public: server.nobody, admin, employee };
  const colleagueId =
    needs === "employee" && (await admin.addStaff(companies.unique("colleague"), companies.department));
  return {
    ...companies,
    staff,
    asset,
    employee,
    handToEmployee,
    colleague: colleagueId && (await admin.addEmployee(colleagueId)),
    expired: await expiredLink(admin, staff),
    server,
    admin,
    insider,
    caller: callers[by ?? needs] ?? insider,
    stranger: await loggedInAgain(server, companies.stranger),
  };
}

const ROW_END = "\u001e";

/** SQL for a table's rows as one text, each like a JSON object with a comma after every field. */
function rowsAsText(dialect, { name, columns }) {
  if (dialect === "postgres") return `string_agg(row_to_json("${name}")::text || ',', '${ROW_END}')`;
  const fields = columns.map((column) => `'"${column.name}":' || quote("${column.name}") || ','`);
  return `group_concat(${fields.join(" || ")}, '${ROW_END}')`;
}

/** A function that reads every row that the company owns, from whatever tables there are, in one query. */
export async function companyReader({ database }, companyId) {
  const tables = await database.reader.introspection.getTables();
  const owned = tables.filter(({ columns }) => columns.some(({ name }) => name === "companyId"));
  const selects = owned.map(
    (table) =>
      `select '${table.name}', ${rowsAsText(database.dialect, table)} from "${table.name}" where "companyId" = ${companyId}`,
  );
  const company = `select 'companies' as name, name || settings as content from companies where id = ${companyId}`;
  return readerOf(database, [company, ...selects]);
}

/** The same for every row of every table, but for the servers' heartbeats. A font's file and the like count by their length. */
export async function databaseReader({ database }) {
  const tables = (await database.reader.introspection.getTables()).filter(({ name }) => name !== "servers");
  const brief = ({ name, dataType }) => (/blob|bytea/i.test(dataType) ? `length("${name}") as "${name}"` : `"${name}"`);
  const selects = tables.map((table) => {
    const rows = `(select ${table.columns.map(brief).join(", ")} from "${table.name}") as "${table.name}"`;
    return `select '${table.name}' as name, ${rowsAsText(database.dialect, table)} as content from ${rows}`;
  });
  return readerOf(database, selects);
}

function readerOf({ reader }, selects) {
  const query = sql.raw(selects.join(" union all "));
  return async () => new Map((await query.execute(reader)).rows.map(({ name, content }) => [name, content]));
}

/** The rows of one reading that the other lacks. */
export function rowsOnlyIn(reading, other) {
  const changed = [...reading].filter(([table, content]) => content !== other.get(table));
  return changed.flatMap(([table, content]) => {
    const known = new Set(other.get(table)?.split(ROW_END));
    return (content?.split(ROW_END) ?? []).filter((row) => !known.has(row)).map((row) => `${table} ${row}`);
  });
}

// Two servers hold the same company but for its amounts. A user who may do everything except see prices must get the
// same answer from both, on every route: then nothing that she can ask depends on a price.
// New routes come in through their rules, new inputs through their schemas, and new amounts as columns named …Fen.
import { sql } from "kysely";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { isWrite } from "../../../web/common/api/endpoint.ts";
import { ALL_PERMISSIONS, Permission } from "../../../web/common/api/permissions.ts";
import { saveAsset } from "../../../web/common/assets/api.ts";
import { listAssets } from "../../../web/common/assets/query.ts";
import { numberAccountsFrom, startTestServer } from "../../support/server.ts";
import { nameOf, RULES } from "./all-rules.ts";
import { foundCompanies, worldFor } from "./world.ts";

const ALL_BUT_PRICES = ALL_PERMISSIONS.filter((flag) => flag !== Permission.seePrices);
/** In one twin every amount is below this and rises with the ids. In the other it is above and falls, or is blank. */
const BETWEEN = 5000;
const TWINS = [
  { price: 1234.56, fenOf: (id) => `120000 + ${id} % 100000` },
  { price: 98_765.43, fenOf: (id) => `9900000 - ${id} % 100000`, hasBlanks: true },
];

beforeAll(async () => {
  // Moments are part of many answers, and of revisions.
  vi.useFakeTimers({ toFake: ["Date"] });
  for (const twin of TWINS) {
    numberAccountsFrom(1_000_000);
    twin.server = await startTestServer();
    twin.companies = await foundCompanies(twin.server, twin.price);
    twin.tables = await twin.server.database.reader.introspection.getTables();
  }
});
afterAll(async () => {
  vi.useRealTimers();
  for (const { server } of TWINS) await server?.close();
});

/** Fills every amount of every table, whatever feature it belongs to. A row's first one stays its largest. */
function setAmounts({ server, tables, fenOf, hasBlanks }) {
  return server.database.write(async (db) => {
    for (const { name, columns } of tables) {
      const amounts = columns.filter((column) => /(^f|F)en$/.test(column.name));
      if (amounts.length === 0) continue;
      const key = ["assetId", "id"].find((each) => columns.some((column) => column.name === each)) ?? "companyId";
      const fen = fenOf(`"${key}"`);
      const values = amounts.map((column, index) => {
        const amount = `(${fen}) / ${index === 0 ? 1 : 20}`;
        return `"${column.name}" = ${hasBlanks && column.isNullable ? `iif("${key}" % 5 = 0, null, ${amount})` : amount}`;
      });
      await sql.raw(`update "${name}" set ${values.join(", ")}`).execute(db);
    }
  });
}

/** Values for a field that would tell the twins apart if the call compared, filtered or sorted by an amount. */
function probesOf(schema, writes) {
  if (schema.anyOf) return schema.anyOf.flatMap((each) => probesOf(each, writes));
  if (schema.enum) return writes ? [] : schema.enum;
  if (schema.type === "number" || schema.type === "integer") return [0, BETWEEN];
  if (writes) return [];
  return { boolean: [true], string: [String(TWINS[0].price).slice(0, 3)] }[schema.type] ?? [];
}

/** The rule's own request, and then the same with each probe in each field that it leaves out. */
function requestsFor(endpoint, input) {
  const { properties = {} } = z.toJSONSchema(endpoint.input, { io: "output", unrepresentable: "any" });
  const leftOut = Object.entries(properties).filter(([field]) => !(field in input));
  const probes = leftOut.flatMap(([field, schema]) =>
    probesOf(schema, isWrite(endpoint)).map((value) => ({ [field]: value })),
  );
  return [{}, ...probes].map((probe) => ({ probe, input: { ...input, ...probe } }));
}

/** Random ids and tokens differ anyway, and so do the moments that another thread reads from its own clock. */
const NOISE =
  /"(token|ticket|secret)":"[^"]*"|\b[A-Z2-7]{32}\b|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z/gi;

function contentOf({ http, error, message, resultInfo, bytes }) {
  return JSON.stringify({ http, error, message, resultInfo, bytes: bytes?.toString("base64") }).replace(NOISE, "");
}

async function settled({ server }) {
  const busy = server.database.reader.selectFrom("imports").select("id").where("runner", "is not", null);
  while ((await busy.execute()).length > 0) await new Promise((resolve) => setTimeout(resolve, 10));
}

/** The user makes what the rule needs while she still sees prices, and asks once she has lost that permission. */
async function answersIn(twin, rule, index, permissions = ALL_BUT_PRICES) {
  numberAccountsFrom(1_000_100 + 100 * index);
  const world = await worldFor(twin.server, twin.companies, { needs: "user", also: ALL_PERMISSIONS });
  const { admin, caller, asset } = world;
  const amounts = { buyPrice: twin.price + 1, surplusValue: twin.price / 10 };
  await admin.call(saveAsset, { id: asset.id, ...amounts, attributeValues: { 月折旧额: twin.price / 2, 颜色: "红" } });
  const input = await rule.input(world);
  await setAmounts(twin);
  await admin.setPermissions(caller, permissions);
  const sender = rule.needs === "employee" && !rule.by ? world.employee : caller;
  const answers = [];
  for (const request of requestsFor(rule.endpoint, input)) {
    answers.push(`${JSON.stringify(request.probe)} ${contentOf(await sender.send(rule.endpoint, request.input))}`);
    if (isWrite(rule.endpoint)) await settled(twin);
  }
  return answers;
}

/** routes.test.ts shows that the others refuse her outright, or take no login. */
function isOpenToHer({ needs, also = [] }) {
  if (also.includes(Permission.seePrices)) return false;
  if (needs === "employee") return true;
  return needs === "user" || (Array.isArray(needs) && needs.some((flag) => flag !== Permission.seePrices));
}

const OPEN = RULES.filter(isOpenToHer);

test.each(OPEN.map((rule, index) => [`${rule.file} ${nameOf(rule)}`, rule, index]))("%s", async (_, rule, index) => {
  const [first, second] = [await answersIn(TWINS[0], rule, index), await answersIn(TWINS[1], rule, index)];
  expect(first).toEqual(second);
  expect(first[0]).toMatch(/^\{\} \{"http":(200|403)/);
  expect(first.join("\n")).not.toContain('"http":500');
});

test("with the permission, the twins can be told apart", async () => {
  const rule = { endpoint: listAssets, input: () => ({ length: 2 }) };
  const [first, second] = [
    await answersIn(TWINS[0], rule, OPEN.length, ALL_PERMISSIONS),
    await answersIn(TWINS[1], rule, OPEN.length, ALL_PERMISSIONS),
  ];
  expect(first[0]).not.toEqual(second[0]);
  expect(first.filter((answer) => answer.startsWith('{"sortKey":"buyPrice"} {"http":200'))).toHaveLength(1);
});

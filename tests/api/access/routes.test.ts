// Every route of the server, called by everyone who must not get through, and then by someone who may.

import { beforeAll, expect, test } from "vitest";
import { ALL_PERMISSIONS } from "../../../web/common/api/permissions.ts";
import { ROUTES } from "../../../web/server/features.ts";
import { IDS_PER_COMPANY } from "../../../web/server/platform/scope/scope.ts";
import { onBothDatabases } from "../../support/databases.ts";
import { nameOf, RULES } from "./all-rules.ts";
import { addSecrets, companyReader, foundCompanies, rowsOnlyIn, SECRET, SHARED, worldFor } from "./world.ts";

test("every route has a rule, and every rule a route", () => {
  const ruled = RULES.map(nameOf);
  const served = ROUTES.map(nameOf);
  expect(served.filter((name) => !ruled.includes(name))).toEqual([]);
  expect(ruled.filter((name) => !served.includes(name))).toEqual([]);
});

const contentOf = ({ bytes, resultInfo, message }) =>
  bytes ? bytes.toString("latin1") : JSON.stringify([resultInfo, message]);

/** The marks of hidden things in an answer. What the request itself said is no news. */
function leaksIn(answer, input, marks) {
  const pattern = new RegExp(marks.join("|"), "gi");
  const said = JSON.stringify(input).toLowerCase();
  return (contentOf(answer).match(pattern) ?? []).filter((found) => !said.includes(found.toLowerCase()));
}

/** Each is a set of permissions without which the call is refused, whatever others the user has. */
function lacksOf({ needs, also = [] }) {
  const ways = { employee: [], user: [], admin: [[]] }[needs] ?? [needs];
  return [...ways, ...also.map((flag) => [flag])];
}

function intrudersOf(rule, world) {
  const named = (mark) => `${mark}-[a-z]+-\\d+`;
  const anyId = `\\b${world.admin.scope.companyId}\\d{${Math.log10(IDS_PER_COMPANY)}}\\b`;
  const company = [named(SECRET), named(SHARED), anyId];
  const department = [named(SECRET), ...[world.department, world.staff, world.asset.id].map((id) => `\\b${id}\\b`)];
  const personal = [
    `${SECRET}-(person|code|asset|room)-\\d+`,
    ...[world.staff, world.asset.id].map((id) => `\\b${id}\\b`),
  ];
  const intruder = (who, expected, marks) => ({ who, client: world[who] ?? world.server.nobody, expected, marks });
  if (rule.needs === "public") return [];
  const outsider = rule.needs === "admin" ? "refused" : rule.outsider;
  const link =
    rule.needs === "employee"
      ? intruder("colleague", rule.colleague, rule.colleague === "allowed" ? personal : department)
      : intruder("employee", 403, company);
  return [
    intruder("nobody", 401, company),
    intruder("expired", 401, company),
    ...(link.expected === "unasked" ? [] : [link]),
    intruder("stranger", rule.stranger, company),
    ...lacksOf(rule).map((lacks) => ({ ...intruder("powerless", 403, company), lacks })),
    ...(outsider === "allowed" ? [] : [intruder("outsider", outsider, department)]),
  ];
}

function statusesFor(expected) {
  if (typeof expected === "number") return [expected];
  const refusals = [400, 403, 404, 409];
  return expected === "refused" ? refusals : [200, ...refusals];
}

function declareRules(server) {
  let companies = null;
  let readCompany = null;
  beforeAll(async () => {
    companies = await foundCompanies(server);
    readCompany = await companyReader(server, companies.admin.scope.companyId);
  });

  test.each(RULES.map((rule) => [`${rule.file} ${nameOf(rule)}`, rule]))("%s", async (_, rule) => {
    const { endpoint, compare = (resultInfo) => resultInfo } = rule;
    const gist = ({ http, bytes, resultInfo }) => (http === 200 ? (bytes ?? compare(resultInfo)) : http);
    const world = await worldFor(server, companies, rule);
    const input = await rule.input(world);

    const before = await readCompany();
    const blind = [];
    for (const { who, client, expected, marks, lacks } of intrudersOf(rule, world)) {
      if (lacks)
        await world.admin.setPermissions(
          client,
          ALL_PERMISSIONS.filter((flag) => !lacks.includes(flag)),
        );
      const answer = await client.send(endpoint, input);
      expect(statusesFor(expected), `${who}: ${contentOf(answer).slice(0, 300)}`).toContain(answer.http);
      expect(leaksIn(answer, input, marks), `what ${who} learnt`).toEqual([]);
      if (expected === "blind" && rule.reads) blind.push({ who, client, seen: gist(answer) });
    }
    await world.admin.setPermissions(world.powerless, []);
    const after = await readCompany();
    // A blind write that found nothing to change is still logged, under the outsider's name.
    const ownTrace = (row) => rule.outsider === "blind" && row.includes(`"userId":${world.outsider.id},`);
    expect(rowsOnlyIn(before, after), "rows changed or gone").toEqual([]);
    expect(
      rowsOnlyIn(after, before).filter((row) => !ownTrace(row)),
      "new rows",
    ).toEqual([]);

    const rightful = await world.caller.send(endpoint, input);
    expect(rightful.http, `the rightful caller: ${rightful.message}`).toBe(200);
    if (!rightful.bytes) endpoint.output.parse(rightful.resultInfo);
    if (world.caller === world.employee) expect(contentOf(rightful)).not.toContain(String(world.price));
    if (rule.needs === "public") expect(leaksIn(rightful, input, [SECRET, SHARED])).toEqual([]);

    if (blind.length > 0) await rule.input({ ...world, ...(await addSecrets(companies)) });
    for (const { who, client, seen } of blind) {
      expect(seen, `${who} sees what the rightful caller sees`).not.toEqual(gist(rightful));
      expect(gist(await client.send(endpoint, input)), `${who}'s answer follows hidden data`).toEqual(seen);
    }
  });
}

// With HTTPS on, so that there is a certificate to fetch.
onBothDatabases("access", declareRules, { httpsPort: 0 });

import { randomBytes, scryptSync } from "node:crypto";
import { expect, test } from "vitest";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { addMonths } from "../../web/common/calendar.ts";
import { assetStatistics } from "../../web/common/dashboard/api.ts";
import { listTransactions } from "../../web/common/transactions/api.ts";
import { passwordMatches } from "../../web/server/features/accounts/passwords.ts";
import { MIGRATIONS } from "../../web/server/migrations/index.ts";
import { openDatabase } from "../../web/server/open-database.ts";
import { insertMany } from "../../web/server/platform/db/bulk.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { dayOf } from "../support/days.ts";
import { newStorage } from "../support/storage.ts";

test("serve --demo makes one company with a past, and prints a login that works", async ({ onTestFinished }) => {
  const storage = await newStorage();
  onTestFinished(() => storage.remove());
  const visits = [];
  const passwords = [];
  for (const language of ["en", "zh"]) {
    const server = await serveProcess([...storage.flags, "--demo", "--language", language]);
    try {
      const [, email, password] = /Demo login: (\S+) +password: (\S+)/.exec(server.output());
      const { token } = await apiClient(server.url).call(login, { email, password: wirePassword(password) });
      for (const earlier of passwords) {
        const attempt = await apiClient(server.url).send(login, { email, password: wirePassword(earlier) });
        expect(attempt.error).toBe("wrongPassword");
      }
      passwords.push(password);
      const { call } = apiClient(server.url, token);
      const range = {
        beginStorageDate: addMonths(dayOf(Date.now()), -50),
        endStorageDate: addMonths(dayOf(Date.now()), -6),
      };
      const all = await call(assetStatistics);
      const some = await call(assetStatistics, range);
      const listed = async (filter) => (await call(listAssets, { ...range, ...filter, length: 0 })).filterAssetCount;
      expect([some.totalCount, some.counts[6]]).toEqual([await listed({}), await listed({ expired: true })]);
      expect(some.totalCount).toBeLessThan(all.totalCount);
      expect(all.totalCount).toBeGreaterThan(2000);
      expect([1, 2, 3, 4, 5, 6].filter((code) => all.counts[code] === 0)).toEqual([]);
      expect(all.overdueCount).toBeGreaterThan(0);
      const everything = JSON.stringify([await call(listAssets), await call(listTransactions, { length: 500 })]);
      expect(everything.match(/\p{sc=Han}+/gu), "it stays in the language of its first start").toBeNull();
      visits.push([all.totalCount, (await call(listTransactions, { length: 0 })).filterBusinessCount]);
    } finally {
      await server.stop();
    }
  }
  expect(visits[1]).toEqual(visits[0]);
});

test.for([
  ["tagstock-demo", false],
  ["her own password", true],
])(
  "an upgrade from 0.1.0 with the demo's password %s lets it log in: %s",
  async ([typed, works], { onTestFinished }) => {
    const { settings, remove } = await newStorage();
    onTestFinished(remove);
    const password = wirePassword(typed);
    const salt = randomBytes(16);
    const key = scryptSync(password, salt, 32, { N: 1024, r: 8, p: 1 });
    const passwordHash = `scrypt$1024$8$1$${salt.toString("base64")}$${key.toString("base64")}`;
    const old = await openDatabase(settings, { accounts: MIGRATIONS.accounts });
    const add = (table, row) => insertMany({ db: old.writer, dialect: "sqlite" }, table, [{ ...row, createdAt: 0 }]);
    await add("companies", { id: 1, name: "演示", settings: "{}", nextId: 2, hiddenFrom: 0, hiddenTo: 0 });
    const rights = { isAdmin: 1, enabled: 1, assetScope: 0, scopeDepartments: "[]" };
    await add("users", { id: 1, companyId: 1, name: "演示", email: "demo@example.com", passwordHash, ...rights });
    await add("sessions", { tokenHash: "a", companyId: 1, userId: 1, expiresAt: Date.now() + 60_000 });
    await old.close();

    const database = await openDatabase(settings);
    onTestFinished(() => database.close());
    const user = await database.reader.selectFrom("users").selectAll().executeTakeFirstOrThrow();
    expect(await passwordMatches(password, user.passwordHash)).toBe(works);
    expect(await database.reader.selectFrom("sessions").selectAll().execute()).toHaveLength(works ? 1 : 0);
  },
);

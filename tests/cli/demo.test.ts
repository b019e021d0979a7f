import { expect, test } from "vitest";
import { login } from "../../web/common/accounts/login.ts";
import { wirePassword } from "../../web/common/accounts/password.ts";
import { listAssets } from "../../web/common/assets/query.ts";
import { addMonths } from "../../web/common/calendar.ts";
import { assetStatistics } from "../../web/common/dashboard/api.ts";
import { listTransactions } from "../../web/common/transactions/api.ts";
import { apiClient } from "../support/client.ts";
import { serveProcess } from "../support/command.ts";
import { dayOf } from "../support/days.ts";
import { newStorage } from "../support/storage.ts";

test("serve --demo makes one company with a past, and prints a login that works", async ({ onTestFinished }) => {
  const storage = await newStorage();
  onTestFinished(() => storage.remove());
  const visits = [];
  for (const _ of ["first", "again"]) {
    const server = await serveProcess([...storage.flags, "--demo"]);
    try {
      const [, email, password] = /Demo login: (\S+) +password: (\S+)/.exec(server.output());
      const { token } = await apiClient(server.url).call(login, { email, password: wirePassword(password) });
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
      visits.push([all.totalCount, (await call(listTransactions, { length: 0 })).filterBusinessCount]);
    } finally {
      await server.stop();
    }
  }
  expect(visits[1]).toEqual(visits[0]);
}, 120_000);

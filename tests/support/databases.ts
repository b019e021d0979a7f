import { afterAll, beforeAll, describe } from "vitest";
import { startTestServer } from "./server.ts";
import { DATABASES } from "./storage.ts";

/** Declares the tests once for each database. They share a server, so each makes its own company. */
export function onBothDatabases(title, declare, settings = {}) {
  describe.each(DATABASES)(`${title} (%s)`, (dialect) => {
    const server = { dialect };
    beforeAll(async () => void Object.assign(server, await startTestServer(dialect, settings)));
    afterAll(() => server.close?.());
    declare(server);
  });
}

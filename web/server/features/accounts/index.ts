import type { Feature, Services } from "../../platform/http/route.ts";
import { companyRoute } from "./company-settings.ts";
import { loginRoutes } from "./login.ts";
import { registrationRoutes } from "./registration.ts";
import { userCenterRoutes } from "./user-center.ts";

async function dropExpired({ database }: Services): Promise<void> {
  const now = Date.now();
  for (const table of ["sessions", "loginTickets", "verificationCodes", "rateLimits"] as const) {
    const expired = database.reader.selectFrom(table).select("expiresAt").where("expiresAt", "<=", now).limit(1);
    if (!(await expired.executeTakeFirst())) continue;
    await database.write((db) => db.deleteFrom(table).where("expiresAt", "<=", now).execute());
  }
}

export const accounts: Feature = {
  routes: [...loginRoutes, ...registrationRoutes, ...userCenterRoutes, companyRoute],
  upkeep: dropExpired,
};

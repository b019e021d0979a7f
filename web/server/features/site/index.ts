import { apiErrors } from "../../../common/api/errors.ts";
import { health, httpsAuthority, httpsInfo } from "../../../common/site/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { version } from "../../platform/paths.ts";

export const site: Feature = {
  routes: [
    route(health, async ({ server: { database } }) => {
      await database.reader.selectFrom("companies").select("id").limit(1).execute();
      return { version, database: database.dialect };
    }),
    route(httpsInfo, async ({ server: { https } }) => ({
      port: https?.port ?? null,
      fingerprint: https?.authority?.fingerprint256 ?? null,
    })),
    route(httpsAuthority, async ({ server: { https } }) => {
      if (!https?.authority) throw apiErrors.notFound();
      // With this type and no file name, an iPhone offers to install it.
      return { bytes: https.authority.raw, type: "application/x-x509-ca-cert" };
    }),
  ],
};

import { driverFile, listDrivers } from "../../../../web/common/drivers/api.ts";
import { rule } from "../rule.ts";

export const rules = [
  rule(listDrivers, { needs: "public" }),
  rule(driverFile, {
    needs: "public",
    input: async ({ admin }) => ({ platform: (await admin.call(listDrivers, {}))[0].platform }),
  }),
];

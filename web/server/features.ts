import { accounts } from "./accounts/index.ts";
import { activity } from "./activity/index.ts";
import { assets } from "./assets/index.ts";
import { classifications } from "./classifications/index.ts";
import { dashboard } from "./dashboard/index.ts";
import { depreciation } from "./depreciation/index.ts";
import { drivers } from "./drivers/index.ts";
import { exporting } from "./export/index.ts";
import { fonts } from "./fonts/index.ts";
import type { Feature } from "./http/route.ts";
import { imports } from "./import/index.ts";
import { inventory } from "./inventory/index.ts";
import { organization } from "./organization/index.ts";
import { printing } from "./printing/index.ts";
import { roles } from "./roles/index.ts";
import { shop } from "./shop/index.ts";
import { site } from "./site/index.ts";
import { subUsers } from "./sub-users/index.ts";
import { templates } from "./templates/index.ts";
import { tokens } from "./tokens/index.ts";
import { transactions } from "./transactions/index.ts";

// biome-ignore format: one feature a line
export const FEATURES: readonly Feature[] = [
  site,
  accounts,
  organization,
  roles,
  subUsers,
  tokens,
  activity,
  shop,
  assets,
  classifications,
  transactions,
  dashboard,
  fonts,
  imports,
  exporting,
  templates,
  printing,
  inventory,
  drivers,
  depreciation,
];

export const ROUTES = FEATURES.flatMap((feature) => feature.routes);

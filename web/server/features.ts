import { accounts } from "./accounts/index.ts";
import { assets } from "./assets/index.ts";
import { fonts } from "./fonts/index.ts";
import type { Feature } from "./http/route.ts";
import { printing } from "./printing/index.ts";
import { organization } from "./organization/index.ts";
import { site } from "./site/index.ts";
import { templates } from "./templates/index.ts";

// biome-ignore format: one feature a line
export const FEATURES: readonly Feature[] = [
  site,
  accounts,
  organization,
  assets,
  fonts,
  templates,
  printing,
];

export const ROUTES = FEATURES.flatMap((feature) => feature.routes);

import type { Feature } from "../http/route.ts";
import { listRoute } from "./query/list.ts";

export const assets: Feature = { routes: [listRoute] };

import {
  decideRequest,
  listRequests,
  makeRequest,
  requestDetails,
  withdrawRequest,
} from "../../../common/requests/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { ask } from "./ask.ts";
import { offerRoutes } from "./offers.ts";
import { decide, withdraw } from "./progress.ts";
import { pageOfRequests, readDetails } from "./read.ts";
import { ruleRoutes } from "./rules.ts";
import { attendToRequests } from "./upkeep.ts";

export const requests: Feature = {
  routes: [
    route(makeRequest, ({ scope, input }) => scope.commit((tx) => ask(tx, input))),
    route(decideRequest, ({ scope, input }) => scope.commit((tx) => decide(tx, input))),
    route(withdrawRequest, ({ scope, input }) => scope.commit((tx) => withdraw(tx, input.id))),
    route(listRequests, ({ scope, input }) => scope.snapshot((view) => pageOfRequests(view, input))),
    route(requestDetails, ({ scope, input, language }) =>
      scope.snapshot((view) => readDetails(view, input.id, language)),
    ),
    ...offerRoutes,
    ...ruleRoutes,
  ],
  upkeep: attendToRequests,
};

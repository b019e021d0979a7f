import * as api from "../../../common/places/api.ts";
import { type Feature, route } from "../../platform/http/route.ts";
import { addPlace, changePlace, deletePlace, previewChange } from "./change.ts";
import { historyOf } from "./history.ts";
import { detailsOf, labelsAfter, pageOfPlaces, suggest } from "./read.ts";
import { finishRewriting, rewriteSome } from "./rewrite.ts";

export const places: Feature = {
  routes: [
    route(api.listPlaces, ({ input, scope }) => scope.snapshot((view) => pageOfPlaces(view, input))),
    route(api.suggestPlaces, ({ input, scope }) => suggest(scope, input.text)),
    route(api.placeLabels, ({ input, scope }) => labelsAfter(scope, input.after)),
    route(api.placeDetails, ({ input, scope }) => scope.snapshot((view) => detailsOf(view, input.id))),
    route(api.placeHistory, ({ input, scope, language }) => scope.snapshot((view) => historyOf(view, input, language))),
    route(api.addPlace, ({ input, scope }) => scope.commit((tx) => addPlace(tx, input))),
    route(api.deletePlace, ({ input, scope }) => scope.commit((tx) => deletePlace(tx, input))),
    route(api.previewPlaceChange, ({ input, scope }) => scope.snapshot((view) => previewChange(view, input))),
    route(api.changePlace, async ({ input, scope, server }) => {
      const changed = await scope.commit((tx) => changePlace(tx, input));
      await scope.afterAnswer().writeInSteps(rewriteSome, server.stopping);
      return changed;
    }),
  ],
  upkeep: finishRewriting,
};

import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { AssetSelection } from "../../../common/assets/query.ts";
import { freezeBatch, freezePlaces, type PrintBatch, type WalkChoice } from "../../../common/printing/api.ts";
import { call } from "../../core/api.ts";
import { queryClient } from "../../core/queries.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { catchUpAll } from "../jobs/record.ts";
import { useDetection } from "../plugin/connection.ts";

const QUERY_NAME = "print batch";

/** Copies the assets anew, after it has turned out that some of them were printed. */
export function renewBatch(): void {
  void queryClient.invalidateQueries({ queryKey: [QUERY_NAME] });
}

/** The page's copy of the places that its address names: see `placeLabelsPath`. */
export function usePlaceBatch(params: URLSearchParams): UseQueryResult<PrintBatch> {
  const places = params.get("places");
  const choice = { id: places === "all" ? undefined : places, alone: params.has("alone") };
  return useQuery({
    queryKey: [QUERY_NAME, "places", choice],
    queryFn: () => call(freezePlaces, choice, { key: newRequestKey() }),
    enabled: Boolean(places),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}

/** The page's copy of the assets. What the plugin knows of earlier jobs reaches the server first. */
export function useBatch(
  selection: AssetSelection | undefined,
  walk: WalkChoice | undefined,
  writesTags: boolean,
): UseQueryResult<PrintBatch> {
  const { neverPrinted, printUnknown, labelOutdated, labelQueued } = selection?.filter ?? {};
  const dependsOnMarks = Boolean(neverPrinted || printUnknown || labelOutdated || labelQueued);
  const batch = useQuery({
    queryKey: [QUERY_NAME, selection, walk, writesTags],
    async queryFn() {
      if (dependsOnMarks) await catchUpAll();
      // With a new key each time: a batch whose answer was lost may hold the assets as they were long ago.
      return call(freezeBatch, { selection: selection ?? { ids: [] }, walk, writesTags }, { key: newRequestKey() });
    },
    enabled: selection !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  // The plugin may start, or be allowed, while the page is open.
  const isPluginReady = useDetection()?.state === "ready";
  useEffect(() => {
    if (!isPluginReady) return;
    catchUpAll().then(
      (hasChanged) => hasChanged && dependsOnMarks && renewBatch(),
      () => {},
    );
  }, [isPluginReady, dependsOnMarks]);
  return batch;
}

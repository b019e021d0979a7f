// The printer vendor's own plugin, for those who already have it.
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { PrintClient } from "../../../common/plugin/client.ts";
import { type Detection, detectPlugin, type Printer } from "../../../common/plugin/index.ts";
import { config } from "../../core/config.ts";
import { queryClient } from "../../core/queries.ts";
import { clientAt } from "./route.ts";

const RECHECK_MS = 10_000;
const ABSENT: Detection = { state: "missing", mayBeRefused: false };

export function vendorClient(): PrintClient {
  return clientAt({ via: "vendor", addresses: config.get().vendorPluginAddresses });
}

/** Undefined until the first answer. */
export function useVendorDetection(): Detection | undefined {
  const enabled = config.get().vendorPluginAddresses.length > 0;
  const { data } = useQuery({
    queryKey: ["vendor", "detection"],
    queryFn: ({ signal }) => detectPlugin(vendorClient(), signal),
    refetchInterval: ({ state }) => state.data?.state !== "ready" && RECHECK_MS,
    enabled,
  });
  return enabled ? data : ABSENT;
}

/** Read once: that plugin has one open printer for all its callers, so listing them can disturb a job. */
export function useVendorPrinters(): UseQueryResult<Printer[]> {
  return useQuery({
    queryKey: ["vendor", "printers"],
    queryFn: () => vendorClient().printers(),
    enabled: useVendorDetection()?.state === "ready",
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: Number.POSITIVE_INFINITY,
  });
}

export function refreshVendor(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["vendor"] });
}

// This page's connection to the plugin on the user's computer, straight or through the plugin's own window.
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { PrintClient } from "../../../common/plugin/client.ts";
import {
  type Bridge,
  type Detection,
  detectPlugin,
  openBridge,
  PluginClient,
  type Printer,
} from "../../../common/plugin/index.ts";
import { describeFailure } from "../../../common/printing/failures.ts";
import { config } from "../../core/config.ts";
import { queryClient } from "../../core/queries.ts";
import { language } from "../../core/text.ts";
import { usePhone } from "../../ui/phone.ts";
import { devices } from "../direct/devices.ts";
import { portTo } from "../direct/remote-devices.ts";
import { directClientOf, type Route } from "./route.ts";

const RECHECK_MS = 2000;

let bridged: { bridge: Bridge; client: PluginClient } | undefined;
const openWindow = (): typeof bridged => (bridged?.bridge.closed ? undefined : bridged);

export function pluginClient(): PluginClient {
  return openWindow()?.client ?? new PluginClient({ address: config.get().pluginAddress });
}

/** For the printers that this browser drives itself. */
export function directClient(): PrintClient {
  return directClientOf(devices);
}

/** For one client in a worker. */
export function routeTo(via: string): Route {
  if (via === "browser") return { via, bridge: portTo(devices) };
  if (via === "vendor") return { via, addresses: config.get().vendorPluginAddresses };
  return { via: "plugin", address: config.get().pluginAddress, bridge: openWindow()?.bridge.connect() };
}

export function refreshPlugin(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["plugin"] });
}

/** A call whose refusal is in the user's language. */
export async function askPlugin<T>(work: (client: PluginClient) => Promise<T>): Promise<T> {
  try {
    return await work(pluginClient());
  } catch (cause) {
    throw new Error(describeFailure(cause, language.get()), { cause });
  }
}

/** Fires `open` when calls begin to go through a new window. */
export const bridgeEvents = new EventTarget();

/** Call it from a click. */
export async function connectThroughWindow(): Promise<void> {
  const address = config.get().pluginAddress;
  const bridge = await askPlugin(() => openBridge(address, language.get()));
  bridged = { bridge, client: new PluginClient({ address, bridge: bridge.connect() }) };
  bridgeEvents.dispatchEvent(new Event("open"));
  // A check that went to a closed window would wait for its time-out.
  await queryClient.cancelQueries({ queryKey: ["plugin"] });
  await refreshPlugin();
}

/** Undefined until the first answer. It keeps asking, so that a plugin that starts or stops is noticed. */
export function useDetection(): Detection | undefined {
  return useQuery({
    queryKey: ["plugin", "detection"],
    queryFn: ({ signal }) => detectPlugin(pluginClient(), signal),
    refetchInterval: ({ state }) => (state.data?.state === "ready" ? 5 * RECHECK_MS : RECHECK_MS),
    refetchIntervalInBackground: true,
  }).data;
}

/** No plugin runs on a phone, so it is no fault there that none is found. */
export function useIsPluginlessPhone(): boolean {
  const state = useDetection()?.state ?? "missing";
  return usePhone() && (state === "missing" || state === "refused");
}

export function usePluginPrinters(): UseQueryResult<Printer[]> {
  const enabled = useDetection()?.state === "ready";
  return useQuery({
    queryKey: ["plugin", "printers", enabled],
    queryFn: () => askPlugin((client) => client.printers()),
    enabled,
  });
}

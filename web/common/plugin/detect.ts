import type { PrintClient } from "./client.ts";
import { PluginError, type PluginInfo, REQUIRED_PROTOCOL } from "./protocol.ts";

export type Detection =
  | { state: "ready" | "not-allowed" | "too-old"; info: PluginInfo }
  /** The user or a policy has denied this site the local network. `openBridge` is the way out. */
  | { state: "refused" }
  /** `mayBeRefused`: a browser can refuse a plain-http site without telling it, so offer the bridge too. */
  | { state: "missing"; mayBeRefused: boolean };

export async function detectPlugin(client: Pick<PrintClient, "check">, signal?: AbortSignal): Promise<Detection> {
  try {
    const info = await client.check(signal);
    if (info.protocol < REQUIRED_PROTOCOL) return { state: "too-old", info };
    return { state: info.allowed ? "ready" : "not-allowed", info };
  } catch (error) {
    if (!(error instanceof PluginError)) throw error;
    // A site on loopback needs no permission, and an insecure one reads "denied" whether or not it is held to it.
    const host = globalThis.location?.hostname;
    if (host === undefined || /^(localhost|127\.[\d.]+|\[::1\])$/.test(host)) {
      return { state: "missing", mayBeRefused: false };
    }
    const permission = globalThis.isSecureContext ? await loopbackPermission() : undefined;
    if (permission === "denied") return { state: "refused" };
    return { state: "missing", mayBeRefused: permission !== "granted" };
  }
}

async function loopbackPermission(): Promise<PermissionState | undefined> {
  for (const name of ["loopback-network", "local-network-access"]) {
    try {
      return (await navigator.permissions.query({ name: name as PermissionName })).state;
    } catch {
      // This browser knows the permission by the other name, or not at all.
    }
  }
  return undefined;
}

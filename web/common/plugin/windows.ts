/** The plugin's own pages. Call these in a page, from a click, or the browser blocks the window. */
import { PluginError } from "./protocol.ts";

const WINDOW_FEATURES = "popup,width=520,height=440";
const BRIDGE_WAIT_MS = 15_000;

/** Opens the page on which the user allows this site. Ask `detectPlugin` again until it answers `ready`. */
export function openAllowPage(address: string, language: string): Window | null {
  const query = new URLSearchParams({ origin: location.origin, language });
  return window.open(`${address}/allow?${query}`, "tagstock-allow", WINDOW_FEATURES);
}

export interface Bridge {
  /** A new port for one `PluginClient`, here or transferred to a worker. */
  connect(): MessagePort;
  readonly closed: boolean;
  close(): void;
}

/**
 * Opens a page served by the plugin, which carries this site's calls when the browser refuses to let the site make
 * them. The site must still be allowed, and the window must stay open while it prints.
 */
export function openBridge(address: string, language: string): Promise<Bridge> {
  const pluginOrigin = new URL(address).origin;
  const url = `${address}/bridge?${new URLSearchParams({ language })}`;
  const popup = window.open(url, "tagstock-bridge", WINDOW_FEATURES);
  if (!popup) return Promise.reject(new PluginError("unreachable", "The browser blocked the plugin's window"));
  const bridge: Bridge = {
    connect() {
      const { port1, port2 } = new MessageChannel();
      popup.postMessage("tagstock-connect", pluginOrigin, [port2]);
      return port1;
    },
    get closed() {
      return popup.closed;
    },
    close: () => popup.close(),
  };
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      removeEventListener("message", onMessage);
      popup.close();
      reject(new PluginError("unreachable", `No answer from the print plugin at ${address}`));
    }, BRIDGE_WAIT_MS);
    function onMessage(event: MessageEvent): void {
      if (event.source !== popup || event.origin !== pluginOrigin || event.data !== "tagstock-bridge-ready") return;
      clearTimeout(timer);
      removeEventListener("message", onMessage);
      resolve(bridge);
    }
    addEventListener("message", onMessage);
  });
}

/** The calls of the printer vendor's own plugin (dtpweb). It keeps one open printer, so they go one at a time. */
import pLimit from "p-limit";
import { type Fault, type FaultCode, PluginError, type PluginInfo, REQUIRED_PROTOCOL } from "../plugin/protocol.ts";

const REQUIRED_VENDOR_VERSIONS = {
  windows: "2.6.20250512",
  "linux-amd64": "2.5.20250122",
  "linux-arm64": "2.5.20250122",
} as const;

/** The vendor's own clients report a plugin that does not answer with codes above this. */
const LAST_REAL_STATUS = 90;

/** Only Linux's plugin says what is wrong with the printer; Windows's codes end at 12. */
const FAULTS: [FaultCode, number[]][] = [
  ["paper-out", [32]],
  ["ribbon-out", [33, 34, 35, 36]],
  ["cover-open", [29, 30, 31]],
  ["temperature", [27, 28]],
  ["offline", [16, 18, 19, 20, 38]],
];

/** The plugin answered, with a status other than 0. */
export class VendorRefusal extends Error {
  readonly fault: Fault;

  constructor(action: string, status: number) {
    super(`The vendor's plugin answered ${action} with status ${status}`);
    const otherwise = action === "OpenPrinter" ? "offline" : "printer-error";
    this.fault = { code: FAULTS.find(([, codes]) => codes.includes(status))?.[0] ?? otherwise, detail: this.message };
  }
}

interface ServerInfo {
  version?: string;
  system?: Record<string, unknown>;
}

/** Major, minor and date; installers write the date as 2025.0512. */
function versionNumbers(version: string): number[] {
  const [major = "", minor = "", ...date] = version.match(/\d+/g) ?? [];
  return [major, minor, date.join("").slice(0, 8)].map(Number);
}

function describe({ version = "", system }: ServerInfo): PluginInfo {
  const computer = system?.osName ? JSON.stringify(system) : (globalThis.navigator?.userAgent ?? "");
  const linux = /aarch64|arm64/i.test(computer) ? "linux-arm64" : "linux-amd64";
  const platform = /windows/i.test(computer) ? "windows" : linux;
  const own = version.slice(version.indexOf("/") + 1);
  const requiredVersion = REQUIRED_VENDOR_VERSIONS[platform];
  const required = versionNumbers(requiredVersion);
  const lead = versionNumbers(own).map((number, at) => number - (required[at] ?? 0));
  const isCurrent = (lead.find((difference) => difference !== 0) ?? 0) >= 0;
  return { version: own, requiredVersion, protocol: isCurrent ? REQUIRED_PROTOCOL : 0, platform, allowed: true };
}

export class VendorWire {
  readonly #addresses: readonly string[];
  readonly #timeoutMs: number;
  #address: string | undefined;
  readonly #oneAtATime = pLimit(1);

  constructor(addresses: readonly string[], timeoutMs: number) {
    this.#addresses = addresses.map((address) => address.replace(/\/+$/, ""));
    this.#timeoutMs = timeoutMs;
  }

  /** Asks every address, and keeps the first that answers. */
  async probe(signal?: AbortSignal): Promise<PluginInfo> {
    const ask = async (address: string) => {
      return { address, info: await this.#request<ServerInfo>("ServerInfo", `${address}/local/ServerInfo`, {}) };
    };
    const found = await Promise.any(this.#addresses.map(ask)).catch((cause: unknown) => {
      throw new PluginError("unreachable", `No vendor's plugin at ${this.#addresses.join(" or ")}`, { cause });
    });
    signal?.throwIfAborted();
    this.#address = found.address;
    return describe(found.info ?? {});
  }

  /** Runs a sequence of calls with no other in between. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#oneAtATime(work);
  }

  /** Parameters go in the query, and again as the body unless that is a picture. */
  async call<T>(
    action: string,
    parameters: Record<string, string | number | boolean> = {},
    picture?: string,
  ): Promise<T> {
    if (!this.#address) await this.probe();
    const pairs = Object.entries(parameters).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const type = picture
      ? "application/octet-stream;encoding=base64"
      : "application/x-www-form-urlencoded;charset=utf-8";
    const init = { method: "POST", headers: { "content-type": type }, body: picture ?? pairs.join("&") };
    try {
      return await this.#request<T>(action, `${this.#address}/lpapi/${action}?${pairs.join("&")}`, init);
    } catch (error) {
      // It may come back on its other port.
      if (error instanceof PluginError) this.#address = undefined;
      throw error;
    }
  }

  async #request<T>(action: string, url: string, init: RequestInit): Promise<T> {
    const answer: { statusCode?: unknown; resultInfo: T } | null = await fetch(url, {
      ...init,
      signal: AbortSignal.timeout(this.#timeoutMs),
    })
      .then((response) => response.json())
      .catch(() => null);
    if (typeof answer?.statusCode !== "number" || answer.statusCode > LAST_REAL_STATUS) {
      throw new PluginError("unreachable", `No answer to ${action} from the vendor's plugin`);
    }
    if (answer.statusCode !== 0) throw new VendorRefusal(action, answer.statusCode);
    return answer.resultInfo;
  }
}

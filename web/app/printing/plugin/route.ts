// The way to a plugin as plain data, so that a worker can take it too.
import { browserJournal } from "../../../common/browser-jobs/journal.ts";
import { DirectClient } from "../../../common/direct/client.ts";
import type { Devices } from "../../../common/direct/port.ts";
import { PluginClient, type PrintClient } from "../../../common/plugin/client.ts";
import type { JobState } from "../../../common/plugin/protocol.ts";
import { VendorClient } from "../../../common/vendor-plugin/client.ts";
import { devicesAt } from "../direct/remote-devices.ts";

export type Route =
  | { readonly via: "plugin"; readonly address: string; readonly bridge?: MessagePort }
  | { readonly via: "browser"; readonly bridge: MessagePort }
  | { readonly via: "vendor"; readonly addresses: readonly string[]; readonly bridge?: never };

export type Command =
  | { readonly name: "pause" | "resume" | "cancel" }
  | { readonly name: "settle"; readonly known: JobState; readonly printed: number };

let vendor: VendorClient | undefined;
let direct: DirectClient | undefined;

/** A thread has one, which holds one printer at a time. */
export function directClientOf(devices: Devices): DirectClient {
  direct ??= new DirectClient({ devices, journal: browserJournal("tagstock-direct-jobs") });
  return direct;
}

/** A thread has one client of the vendor's plugin, which makes its jobs and their calls take turns. */
export function clientAt(route: Route): PrintClient {
  if (route.via === "plugin") return new PluginClient(route);
  if (route.via === "browser") return directClientOf(devicesAt(route.bridge));
  vendor ??= new VendorClient(route);
  return vendor;
}

export async function send(client: PrintClient, key: string, command: Command): Promise<void> {
  await (command.name === "settle" ? client.settle(command.known, command.printed) : client[command.name](key));
}

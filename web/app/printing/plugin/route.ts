// The way to a plugin as plain data, so that a worker can take it too.
import { PluginClient } from "../../../common/plugin/client.ts";
import type { JobState } from "../../../common/plugin/protocol.ts";

export interface Route {
  readonly via: "plugin" | "vendor";
  readonly address: string;
  readonly bridge?: MessagePort;
}

export type Command =
  | { readonly name: "pause" | "resume" | "cancel" }
  | { readonly name: "settle"; readonly known: JobState; readonly printed: number };

export function clientAt({ address, bridge }: Route): PluginClient {
  return new PluginClient({ address, bridge });
}

export async function send(client: Pick<PluginClient, Command["name"]>, key: string, command: Command): Promise<void> {
  await (command.name === "settle" ? client.settle(command.known, command.printed) : client[command.name](key));
}

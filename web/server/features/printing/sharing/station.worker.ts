// The thread of one of the server's own printers. It runs the same station as a page does.
import { workerData } from "node:worker_threads";
import { type Endpoint, wrap } from "comlink";
import * as engine from "../../../../common/labels/node.ts";
import { PluginClient } from "../../../../common/plugin/client.ts";
import { SERVER_SITE } from "../../../../common/plugin/protocol.ts";
import { Station } from "../../../../common/printing/sharing/station.ts";
import type { StationServer } from "../../../../common/printing/sharing/station-server.ts";

export interface StationTask {
  readonly id: number;
  readonly name: string;
  readonly runner: string;
  /** The plugin's, from the operator's settings. */
  readonly address: string;
}

const { task, port } = workerData as { task: StationTask; port: Endpoint };
const { id, name, runner, address } = task;
const client = new PluginClient({ address, origin: SERVER_SITE });
const server = wrap<StationServer>(port);
await new Station({ id, runner, via: "plugin", printer: { name }, client, engine, server }).run();
// In a thread, this ends only the thread.
process.exit();

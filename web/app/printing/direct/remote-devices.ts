// How a job's worker reaches the page's devices.
import { expose, proxy, wrap } from "comlink";
import type { Devices } from "../../../common/direct/port.ts";

export function portTo(devices: Devices): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const exposed: Devices = {
    printers: () => devices.printers(),
    connect: async (printerId, receive) => proxy(await devices.connect(printerId, (bytes) => receive(bytes))),
  };
  expose(exposed, port1);
  return port2;
}

export function devicesAt(port: MessagePort): Devices {
  const remote = wrap<Devices>(port);
  return {
    printers: () => remote.printers(),
    connect: (printerId, receive) => remote.connect(printerId, proxy(receive)),
  };
}

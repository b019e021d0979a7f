// A printer on USB, or one that the system has paired by classic Bluetooth.
import type { Link, Receiver } from "../../../common/direct/port.ts";
import type { Device, Transport } from "./transport.ts";

/** What we use of Web Serial, which TypeScript's own library lacks. */
interface SerialPort {
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<Uint8Array>;
  getInfo(): { usbVendorId?: number; usbProductId?: number; bluetoothServiceClassId?: string };
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
}

interface Serial {
  requestPort(): Promise<SerialPort>;
  getPorts(): Promise<SerialPort[]>;
}

const serial = (navigator as { serial?: Serial }).serial;

async function open(port: SerialPort, receive: Receiver): Promise<Link> {
  await port.open({ baudRate: 115_200 });
  const writer = port.writable.getWriter();
  const stopper = new AbortController();
  const reading = port.readable.pipeTo(new WritableStream({ write: (bytes) => receive(bytes) }), {
    signal: stopper.signal,
  });
  const end = (): void => receive(null);
  const readingEnded = reading.then(end, end);
  return {
    write: (packet) => writer.write(packet),
    async close() {
      stopper.abort();
      await readingEnded;
      writer.releaseLock();
      await port.close();
    },
  };
}

function deviceOf(port: SerialPort): Device {
  const { usbVendorId, usbProductId, bluetoothServiceClassId } = port.getInfo();
  return { key: [usbVendorId, usbProductId, bluetoothServiceClassId].join(), open: (receive) => open(port, receive) };
}

export const webSerial: Transport | undefined = serial && {
  choose: async () => deviceOf(await serial.requestPort()),
  allowed: async () => (await serial.getPorts()).map(deviceOf),
};

// A NIIMBOT by Bluetooth Low Energy.
import type { Link, Receiver } from "../../../common/direct/port.ts";
import type { Device, Transport } from "./transport.ts";

const SERVICE = "e7810a71-73ae-499d-8c15-faa9aef0c3f2";
const CHARACTERISTIC = "bef8d6c9-9c21-4c9e-b632-bd58c1009f9f";

/** What we use of Web Bluetooth, which TypeScript's own library lacks. */
interface Characteristic extends EventTarget {
  readonly value: DataView;
  startNotifications(): Promise<unknown>;
  writeValueWithoutResponse(bytes: Uint8Array): Promise<void>;
}

interface BluetoothDevice extends EventTarget {
  readonly id: string;
  readonly gatt: {
    connect(): Promise<unknown>;
    disconnect(): void;
    getPrimaryService(id: string): Promise<{ getCharacteristic(id: string): Promise<Characteristic> }>;
  };
}

interface Bluetooth {
  requestDevice(options: { filters: object[]; optionalServices: string[] }): Promise<BluetoothDevice>;
  /** Most browsers lack it, and so forget a device with the page. */
  getDevices?(): Promise<BluetoothDevice[]>;
}

const bluetooth = (navigator as { bluetooth?: Bluetooth }).bluetooth;

async function open(device: BluetoothDevice, receive: Receiver): Promise<Link> {
  const { gatt } = device;
  const stopper = new AbortController();
  async function close(): Promise<void> {
    stopper.abort();
    gatt.disconnect();
  }
  try {
    await gatt.connect();
    const channel = await (await gatt.getPrimaryService(SERVICE)).getCharacteristic(CHARACTERISTIC);
    const passOn = (): void => {
      const { buffer, byteOffset, byteLength } = channel.value;
      receive(new Uint8Array(buffer, byteOffset, byteLength).slice());
    };
    channel.addEventListener("characteristicvaluechanged", passOn, { signal: stopper.signal });
    device.addEventListener("gattserverdisconnected", () => receive(null), { signal: stopper.signal });
    await channel.startNotifications();
    return { write: (packet) => channel.writeValueWithoutResponse(packet), close };
  } catch (error) {
    await close();
    throw error;
  }
}

const deviceOf = (device: BluetoothDevice): Device => ({ key: device.id, open: (receive) => open(device, receive) });

export const webBluetooth: Transport | undefined = bluetooth && {
  async choose(model) {
    // Not every printer announces its service, but each one's name begins as its model's does.
    const filters = [{ services: [SERVICE] }, { namePrefix: model.charAt(0) }];
    return deviceOf(await bluetooth.requestDevice({ filters, optionalServices: [SERVICE] }));
  },
  allowed: async () => ((await bluetooth.getDevices?.()) ?? []).map(deviceOf),
};

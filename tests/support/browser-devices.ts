// Web Serial and Web Bluetooth for a page, with a simulated printer behind them. A test's browser has no real device.
import { once } from "node:events";
import { connect } from "node:net";

/** A `Link` to a printer of `startPrinter`. */
export async function linkTo(printer, receive) {
  const socket = connect({ host: "127.0.0.1", port: printer.port, noDelay: true });
  socket.on("data", receive);
  socket.on("close", () => receive(null));
  socket.on("error", () => {});
  await once(socket, "connect");
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => socket.write(bytes, (error) => (error ? reject(error) : resolve()))),
    close: async () => void socket.end(),
  };
}

/** Runs in the page. As a browser does, it remembers a chosen port but no Bluetooth device, and opens a port once. */
function defineDevices() {
  let receive = () => {};
  globalThis.fromPrinter = (bytes) => receive(Uint8Array.from(bytes));
  function needClick() {
    if (!navigator.userActivation.isActive) throw new DOMException("Must be handling a user gesture", "SecurityError");
  }
  const port = {
    getInfo: () => ({ usbVendorId: 0x3513, usbProductId: 2 }),
    async open({ baudRate }) {
      if (port.readable || baudRate !== 115_200) throw new DOMException("Failed to open", "InvalidStateError");
      await wire("open");
      const start = (controller) => {
        receive = (bytes) => controller.enqueue(bytes);
      };
      const cancel = () => {
        receive = () => {};
      };
      port.readable = new ReadableStream({ start, cancel });
      port.writable = new WritableStream({ write: (bytes) => wire("write", [...bytes]) });
    },
    async close() {
      if (port.readable.locked || port.writable.locked) throw new TypeError("Cannot close a locked stream");
      port.readable = null;
      await wire("close");
    },
  };
  const serial = {
    async requestPort() {
      needClick();
      sessionStorage.portChosen = true;
      return port;
    },
    getPorts: async () => (sessionStorage.portChosen ? [port] : []),
  };

  const channel = Object.assign(new EventTarget(), {
    async startNotifications() {
      receive = (bytes) => {
        channel.value = new DataView(bytes.buffer);
        channel.dispatchEvent(new Event("characteristicvaluechanged"));
      };
    },
    writeValueWithoutResponse: (bytes) => wire("write", [...bytes]),
  });
  const service = { getCharacteristic: async (id) => id === "bef8d6c9-9c21-4c9e-b632-bd58c1009f9f" && channel };
  const gatt = {
    connect: () => wire("open"),
    disconnect: () => void wire("close"),
    getPrimaryService: async (id) => id === "e7810a71-73ae-499d-8c15-faa9aef0c3f2" && service,
  };
  const bluetooth = {
    async requestDevice() {
      needClick();
      return Object.assign(new EventTarget(), { id: "D110-1", gatt });
    },
  };
  Object.defineProperties(navigator, { serial: { value: serial }, bluetooth: { value: bluetooth } });
}

export async function plugIn(page, printer) {
  let link = null;
  const toPage = (bytes) => bytes && page.evaluate((list) => fromPrinter(list), [...bytes]).catch(() => {});
  await page.exposeFunction("wire", async (step, bytes) => {
    if (step === "write") return link.write(Uint8Array.from(bytes));
    await link?.close();
    if (step === "open") link = await linkTo(printer, toPage);
  });
  await page.addInitScript(defineDevices);
}

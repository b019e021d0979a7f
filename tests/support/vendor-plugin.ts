/** A stand-in for the vendor's plugin, which refuses and records anything outside its documented protocol. */
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const FORM = "application/x-www-form-urlencoded;charset=utf-8";
const PICTURE = "application/octet-stream;encoding=base64";
const SETTING_VALUES = { 1: /^([0-4]|255)$/, 2: /^(\d|1[0-4]|255)$/, 3: /^([0-4]|255)$/ };
const PARAMETERS = {
  GetPrinters: ["onlyOnline", "onlyLocal", "onlySupported"],
  OpenPrinter: ["name"],
  ClosePrinter: [],
  GetPrinterDPI: [],
  SetParam: ["id", "value"],
  PrintImageD: ["printerName", "threshold", "orientation", "scaleUnit", "copies", "jobName"],
};

function demand(condition, message) {
  if (!condition) throw new Error(message);
}

/**
 * `printed` holds `{ png, printerName, settings }` for each label. `onPrint(count)` may return a status to refuse
 * with, or "hang up" to print and not answer. `stop` throws the first breach of the protocol.
 */
export async function startVendorPlugin(options = {}) {
  const plugin = {
    version: "dtpweb/2.6.20250512",
    system: { osName: "Windows 10" },
    printers: [{ name: "DP27 标签&1", type: 9, dpi: 203, head: 384 }],
    status: 0,
    printed: [],
    open: null,
    ...options,
  };
  const breaches = [];
  let settings = {};
  let calls = 0;

  function print({ printerName, threshold, orientation, copies, jobName }, body) {
    demand(printerName === plugin.open?.name, "Printing to a printer that is not open");
    demand(threshold === "128" && orientation === "0", "The picture would be dithered or turned");
    demand(!jobName.startsWith("#!#"), "That job name asks for a preview");
    const png = Buffer.from(/^data:image\/png;base64,([\w+/]+=*)$/.exec(body)[1], "base64");
    const perMetre = png.readUInt32BE(png.indexOf("pHYs") + 4);
    demand(png[24] === 8, "Only 8-bit pictures are known to load");
    demand(Math.abs(perMetre * 0.0254 - plugin.open.dpi) < 0.5, "The picture would be scaled");
    const outcome = plugin.onPrint?.(plugin.printed.length);
    if (typeof outcome === "number") return [outcome];
    for (let copy = 0; copy < Number(copies); copy++)
      plugin.printed.push({ png, printerName, settings: { ...settings } });
    return outcome ? null : [0];
  }

  function act(action, parameters, body) {
    if (action === "GetPrinters") return [0, { printers: plugin.printers.map(({ dpi, head, ...entry }) => entry) }];
    if (action === "PrintImageD") return print(parameters, body);
    if (action === "OpenPrinter" || action === "ClosePrinter") {
      plugin.open = plugin.printers.find(({ name }) => name === parameters.name) ?? null;
      settings = {};
      return [plugin.open || action === "ClosePrinter" ? 0 : 3];
    }
    demand(plugin.open, `${action} with no open printer`);
    if (action === "GetPrinterDPI")
      return [0, { dpiX: plugin.open.dpi, dpiY: plugin.open.dpi, deviceWidth: plugin.open.head }];
    demand(
      SETTING_VALUES[parameters.id]?.test(parameters.value),
      `Setting ${parameters.id} cannot be ${parameters.value}`,
    );
    settings[parameters.id] = Number(parameters.value);
    return [0];
  }

  async function answer(request) {
    const [path, query = ""] = request.url.split("?");
    if (request.method === "OPTIONS") return [0];
    if (request.method === "GET" && path === "/local/ServerInfo") {
      return [plugin.status, { version: plugin.version, system: plugin.system }];
    }
    const action = path.replace("/lpapi/", "");
    const parameters = Object.fromEntries(
      query
        .split("&")
        .filter(Boolean)
        .map((pair) => pair.split("=").map(decodeURIComponent)),
    );
    demand(request.method === "POST" && PARAMETERS[action], `${request.method} ${path}`);
    demand(
      Object.keys(parameters).every((name) => PARAMETERS[action].includes(name)),
      `${action} takes no ${query}`,
    );
    demand(request.headers["content-type"] === (action === "PrintImageD" ? PICTURE : FORM), `${action}'s content type`);
    demand(++calls === 1, "Two calls at once");
    const body = await text(request).finally(() => calls--);
    demand(action === "PrintImageD" || body === query, "The body must repeat the parameters");
    return act(action, parameters, body);
  }

  const server = createServer(async (request, response) => {
    const result = await answer(request).catch((error) => breaches.push(error) && [1]);
    if (!result) return request.socket.destroy();
    response.writeHead(200, { "access-control-allow-origin": "*", "access-control-allow-headers": "*" });
    response.end(JSON.stringify({ statusCode: result[0], resultInfo: result[1] ?? "LPA_OK" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(plugin, {
    address: `http://127.0.0.1:${server.address().port}`,
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      if (breaches.length > 0) throw breaches[0];
    },
  });
}

// Drags on a label of 50 elements with a photograph, by real mouse events in Chromium, and times each update.
import { chromium } from "@playwright/test";
import { saveTemplate } from "../../web/common/templates/api.ts";
import { openAs } from "../support/browser.ts";
import { LAUNCH_OPTIONS } from "../support/chromium.ts";
import { startTestServer } from "../support/server.ts";
import { percentile, printTable, target } from "./measure.ts";

const FRAME_MS = 16;
const TARGET_SHARE = 0.95;
const STEPS = 240;
const LABEL_WIDTH = 100;
/** The name, the elements on the label, where to click, and where the drag starts; in mm. */
const DRAGS = [
  ["Move the photograph", 1, [26, 14], [26, 14]],
  ["Move the photograph", 50, [26, 14], [26, 14]],
  ["Move a text", 50, [22, 45], [22, 45]],
  ["Resize the photograph", 50, [26, 14], [43, 25]],
];

/** Runs in the page: a 2400 × 1600 JPEG with soft shapes and grain, as a camera gives. */
function photograph() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 1600 });
  const image = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < canvas.width * canvas.height; at++) {
    const x = at % canvas.width;
    const y = at / canvas.width;
    const shade = 128 + 60 * Math.sin(x / 170) * Math.cos(y / 110) + (Math.imul(at, at + 7919) >>> 27);
    image.data.set([shade + 30, shade, shade - x / 60, 255], at * 4);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return `jpg*****${canvas.toDataURL("image/jpeg", 0.9).split(",")[1]}`;
}

/** The photograph, then text, codes and shapes in a grid. */
function template(photo, count) {
  const kinds = ["Text", "Text", "Barcode", "Text", "Qrcode", "Text", "Rectangle"];
  const others = Array.from({ length: count - 1 }, (_, at) => {
    const layerClass = kinds[at % kinds.length];
    const content = layerClass === "Text" ? `资产 Asset ${at}` : `${1000 + at}`;
    const place = { x: 2 + (at % 7) * 14, y: 30 + Math.floor(at / 7) * 7, width: 12, height: 5.5 };
    return { layerClass, ...place, content, fontHeight: 2 };
  });
  const Page = [{ layerClass: "Image", x: 10, y: 3, width: 33, height: 22, content: photo }, ...others];
  return JSON.stringify({ layerClass: "LPAPI", templateID: "bench", labelWidth: LABEL_WIDTH, labelHeight: 80, Page });
}

/**
 * Runs in the page until the button is let go. An update lasts from the pointer's event until the browser has
 * laid out and painted the next frame.
 */
function watchDrag() {
  const seen = { times: [], places: new Set(), pictures: 0 };
  const put = CanvasRenderingContext2D.prototype.putImageData;
  Reflect.set(
    CanvasRenderingContext2D.prototype,
    "putImageData",
    new Proxy(put, { apply: (target, self, args) => Reflect.apply(target, self, args) ?? void seen.pictures++ }),
  );
  const onMove = () => {
    const start = performance.now();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      seen.times.push(performance.now() - start);
      seen.places.add(document.querySelector(".designer-readout")?.textContent);
    };
    requestAnimationFrame(() => port2.postMessage(null));
  };
  addEventListener("pointermove", onMove, true);
  return new Promise((resolve) => {
    const end = () => {
      removeEventListener("pointermove", onMove, true);
      CanvasRenderingContext2D.prototype.putImageData = put;
      resolve({ times: seen.times, moved: seen.places.size, pictures: seen.pictures });
    };
    addEventListener("pointerup", end, { once: true });
  });
}

/** Selects what is at `pick`, and drags from `from` round a circle. */
async function drag(page, pick, from) {
  const paper = await page.locator(".designer-paper").boundingBox();
  if (!paper) throw new Error("The label is not on the screen.");
  const scale = paper.width / LABEL_WIDTH;
  const at = ([x, y]) => [paper.x + x * scale, paper.y + y * scale];
  await page.mouse.click(...at(pick));
  await page.mouse.move(...at(from));
  await page.mouse.down();
  // The page's own processor time, which other work on the machine does not lengthen.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ??
    Number.NaN;
  const busyBefore = await busySeconds();
  const watching = page.evaluate(watchDrag);
  const start = performance.now();
  for (let step = 1; step <= STEPS; step++) {
    const angle = (step / STEPS) * 2 * Math.PI;
    await page.mouse.move(...at([from[0] + 14 * (1 - Math.cos(angle)), from[1] + 10 * Math.sin(angle)]));
  }
  const seconds = (performance.now() - start) / 1000;
  const cpu = (((await busySeconds()) - busyBefore) * 1000) / STEPS;
  await devtools.detach();
  await page.mouse.up();
  const { times, moved, pictures } = await watching;
  if (moved < STEPS / 4) throw new Error(`The drag reached only ${moved} places, so it measured nothing.`);
  const share = times.filter((time) => time <= FRAME_MS).length / times.length;
  return { share, cpu, median: percentile(times, 0.5), p95: percentile(times, 0.95), pictureRate: pictures / seconds };
}

const server = await startTestServer();
const browser = await chromium.launch(LAUNCH_OPTIONS);
try {
  const admin = await server.newCompany();
  const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1280, height: 720 } });
  page.on("dialog", (dialog) => void dialog.accept());
  const photo = await page.evaluate(photograph);
  const rows = [];
  let alone = 0;
  for (const [name, elements, pick, from] of DRAGS) {
    const { templateID } = await admin.call(saveTemplate, {
      templateName: name,
      templateContent: template(photo, elements),
    });
    await openAs(page, admin, `/editor?id=${templateID}`);
    const { share, cpu, median, p95, pictureRate } = await drag(page, pick, from);
    alone ||= cpu;
    const times = [median, p95, cpu].map((time) => `${time.toFixed(1)} ms`);
    const rate = name.startsWith("Move") ? "drawn once" : pictureRate.toFixed(0);
    rows.push([name, elements, `${(share * 100).toFixed(1)}%`, ...times, `${(cpu / alone).toFixed(2)} ×`, rate]);
    target(share >= TARGET_SHARE, `${name}: ${100 * TARGET_SHARE}% of the updates within ${FRAME_MS} ms`);
  }
  const costs = ["Median", "95th percentile", "Processor time", "Against 1 element", "Engine pictures a second"];
  printTable(["Drag", "Elements", `Within ${FRAME_MS} ms`, ...costs], rows);
} finally {
  await browser.close();
  await server.close();
}

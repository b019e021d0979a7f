// Drags on a label of 50 elements with a photograph, by real mouse events in Chromium, and times each update.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { findChromium } from "../lib/test-tools.mjs";

const FRAME_MS = 16;
const TARGET_SHARE = 0.95;
const STEPS = 240;
const LABEL_WIDTH = 100;
const LOGIN = { email: "bench@example.com", password: "bench password 1" };

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {[x: number, y: number]} Spot */

/** Runs in the page: a 2400 × 1600 JPEG with soft shapes and grain, as a camera gives. */
function photograph() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 1600 });
  const image = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < canvas.width * canvas.height; at++) {
    const [x, y] = [at % canvas.width, at / canvas.width];
    const shade = 128 + 60 * Math.sin(x / 170) * Math.cos(y / 110) + (Math.imul(at, at + 7919) >>> 27);
    image.data.set([shade + 30, shade, shade - x / 60, 255], at * 4);
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return `jpg*****${canvas.toDataURL("image/jpeg", 0.9).split(",")[1]}`;
}

/** The photograph, then text, codes and shapes in a grid. @param {string} photo @param {number} count */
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
 * @returns {Promise<{ times: number[], moved: number, pictures: number }>}
 */
function watchDrag() {
  const seen = { times: /** @type {number[]} */ ([]), places: new Set(), pictures: 0 };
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

/** Selects what is at `pick`, and drags from `from` round a circle. @param {Page} page @param {Spot} pick @param {Spot} from */
async function drag(page, pick, from) {
  const paper = await page.locator(".designer-paper").boundingBox();
  if (!paper) throw new Error("The label is not on the screen.");
  const scale = paper.width / LABEL_WIDTH;
  /** @param {Spot} spot @returns {Spot} */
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
  times.sort((a, b) => a - b);
  const share = times.filter((time) => time <= FRAME_MS).length / times.length;
  /** @param {number} part */
  const quantile = (part) => times[Math.floor(times.length * part)] ?? 0;
  return { share, cpu, median: quantile(0.5), p95: quantile(0.95), pictureRate: pictures / seconds };
}

/** @param {string} url @param {Page} page */
async function measure(url, page) {
  /** @param {string} path @param {object} body */
  const post = async (path, body, token = "") => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    const answer = await (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
    if (answer.statusCode !== 0) throw new Error(`${path}: ${answer.message}`);
    return answer.resultInfo;
  };
  const password = createHash("md5").update(LOGIN.password).digest("hex").toUpperCase();
  const login = await post("/api/Login", { ...LOGIN, password });
  await page.addInitScript((text) => localStorage.setItem("tagstock.login", text), JSON.stringify(login));
  const photo = await page.evaluate(photograph);

  /** @type {[name: string, elements: number, pick: Spot, from: Spot][]} */
  const drags = [
    ["Move the photograph", 1, [26, 14], [26, 14]],
    ["Move the photograph", 50, [26, 14], [26, 14]],
    ["Move a text", 50, [22, 45], [22, 45]],
    ["Resize the photograph", 50, [26, 14], [43, 25]],
  ];
  console.log(
    `| Drag | Elements | Within ${FRAME_MS} ms | Median | 95th percentile | Processor time | Against 1 element | Engine pictures a second |`,
  );
  console.log("| --- | --: | --: | --: | --: | --: | --: | --: |");
  let alone = 0;
  for (const [name, elements, pick, from] of drags) {
    const saved = { templateName: name, templateContent: template(photo, elements) };
    const { templateID } = await post("/api/Template", saved, login.token);
    await page.goto(`${url}/editor?id=${templateID}`);
    const { share, cpu, median, p95, pictureRate } = await drag(page, pick, from);
    alone ||= cpu;
    const rate = name.startsWith("Move") ? "drawn once" : pictureRate.toFixed(0);
    const figures = [
      `${(share * 100).toFixed(1)}%`,
      `${median.toFixed(1)} ms`,
      `${p95.toFixed(1)} ms`,
      `${cpu.toFixed(1)} ms`,
      `${(cpu / alone).toFixed(2)} ×`,
    ];
    console.log(`| ${[name, elements, ...figures, rate].join(" | ")} |`);
    if (share < TARGET_SHARE) process.exitCode = 1;
  }
}

const dataDir = mkdtempSync(join(tmpdir(), "tagstock-bench-"));
/** @param {string[]} args */
const command = (...args) => ["scripts/tagstock.mjs", ...args, "--data-dir", dataDir];
execFileSync(
  process.execPath,
  command("create-company", "--name", "Bench", "--email", LOGIN.email, "--password", LOGIN.password),
);
const server = spawn(process.execPath, command("serve", "--port", "0"), { stdio: ["ignore", "pipe", "inherit"] });
const stopped = once(server, "exit");
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--no-proxy-server", "--disable-gpu"] });
try {
  let url;
  for await (const line of createInterface(server.stdout)) {
    url = /ready at (http:\S+?)\/?(\s|$)/.exec(line)?.[1];
    if (url) break;
  }
  if (!url) throw new Error("The server did not start.");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("dialog", (dialog) => void dialog.accept());
  await measure(url, page);
} finally {
  await browser.close();
  server.kill();
  await stopped;
  rmSync(dataDir, { recursive: true });
}

// The reference label drawn the way browser label tools draw it: Canvas 2D, then a threshold.
// "usual" redraws all of it with bwip-js; "tuned" caches the fixed layer and paints modules itself.
import bwip from "bwip-js/browser";
import bars from "jsbarcode";
import qr from "qrcode";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {[code: string, ...others: string[]]} Cells */

const W = 400;
const H = 240;

/** @param {number} [width] @param {number} [height] @returns {Pen} */
export function surface(width = W, height = H) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

const pen = surface();
const scratch = surface().canvas;

/** @param {Pen} g */
function fixed(g) {
  g.fillStyle = "#fff";
  g.fillRect(0, 0, W, H);
  g.fillStyle = "#000";
  g.textBaseline = "middle";
  g.font = '24px "Noto Sans CJK SC"';
  g.textAlign = "center";
  g.fillText("远川科技 固定资产", 200, 22);
  g.textAlign = "left";
  g.font = '17px "Noto Sans CJK SC"';
  g.lineWidth = 2;
  g.strokeRect(8, 40, 280, 112);
  g.fillRect(63, 40, 2, 112);
  ["名称", "部门", "人员", "地点"].forEach((word, i) => {
    g.fillText(word, 16, 55 + 28 * i);
    if (i) g.fillRect(8, 39 + 28 * i, 280, 2);
  });
}

/** @param {Cells} row */
function fields(row) {
  pen.font = '17px "Noto Sans CJK SC"';
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  [1, 9, 10, 11].forEach((column, i) => {
    pen.measureText(row[column] ?? "");
    pen.fillText(row[column] ?? "", 72, 55 + 28 * i);
  });
  pen.textAlign = "center";
  pen.fillText(row[0], 200, 222);
}

/** Cuts a canvas whose width is whole bytes at half grey. @param {Pen} [from] */
export function pack(from = pen) {
  const { width, height } = from.canvas;
  const pixels = new Uint32Array(from.getImageData(0, 0, width, height).data.buffer);
  const bits = new Uint8Array((width * height) / 8);
  for (let i = 0, p = 0; i < bits.length; i++) {
    let byte = 0;
    for (let k = 0; k < 8; k++) byte = (byte << 1) | ((~(/** @type {number} */ (pixels[p++])) >> 15) & 1);
    bits[i] = byte;
  }
  return bits;
}

/** @param {Cells} row */
const link = (row) => `https://assets.example/a/${row[0]}`;

/** @param {Cells} row */
export function usual(row) {
  fixed(pen);
  fields(row);
  pen.imageSmoothingEnabled = false;
  const qrOptions = { bcid: "qrcode", text: link(row), eclevel: "M", scale: 1 };
  bwip.toCanvas(scratch, qrOptions);
  pen.drawImage(scratch, 300, 52, 87, 87);
  bwip.toCanvas(scratch, { bcid: "code128", text: row[0], scale: 2, height: 8 });
  pen.drawImage(scratch, 32, 162);
  return pack();
}

const layer = surface();
fixed(layer);

/** @param {Cells} row */
export function tuned(row) {
  pen.drawImage(layer.canvas, 0, 0);
  fields(row);
  pen.beginPath();
  const { size, data } = qr.create(link(row), { errorCorrectionLevel: "M" }).modules;
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      if (!data[y * size + x]) continue;
      const from = x;
      while (x + 1 < size && data[y * size + x + 1]) x++;
      pen.fillRect(300 + 3 * from, 52 + 3 * y, 3 * (x - from + 1), 3);
    }
  }
  const code = { encodings: [{ data: "" }] };
  bars(code, row[0], { format: "CODE128" });
  for (const run of code.encodings[0]?.data.matchAll(/1+/g) ?? []) {
    pen.fillRect(32 + 2 * run.index, 162, 2 * run[0].length, 46);
  }
  return pack();
}

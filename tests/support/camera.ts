// Labels from our own engine, as a camera would see them.
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { openLabel } from "../../dist/labels/node.js";
import { root } from "./command.ts";

const WIDTH = 960;
const HEIGHT = 720;
const ZOOM = 2;
const DESK = 120;
const PAPER = 220;
const INK = 40;

async function* frames(codes) {
  const label = await openLabel(readFileSync(`${root}tests/fixtures/reference.wdfx`, "utf8"), { dpi: 203 });
  for await (const page of label.render(codes.map((code) => ({ 资产编码: code, 资产名称: "液晶显示器" })))) {
    const frame = Buffer.alloc(WIDTH * HEIGHT, DESK);
    for (let y = 0; y < page.height * ZOOM; y++) {
      for (let x = 0; x < page.width * ZOOM; x++) {
        const column = Math.floor(x / ZOOM);
        const row = Math.floor(y / ZOOM);
        const black = page.bits[row * Math.ceil(page.width / 8) + (column >> 3)] & (0x80 >> (column & 7));
        frame[(y + 120) * WIDTH + x + 80] = black ? INK : PAPER;
      }
    }
    yield frame;
  }
}

/** A Y4M file that shows each label for a second. Chromium plays it in a loop. */
export async function writeVideo(path, codes) {
  const parts = [Buffer.from(`YUV4MPEG2 W${WIDTH} H${HEIGHT} F4:1 Ip A1:1 C420jpeg\n`)];
  for await (const frame of frames(codes)) {
    for (let repeat = 0; repeat < 4; repeat++)
      parts.push(Buffer.from("FRAME\n"), frame, Buffer.alloc(frame.length / 2, 128));
  }
  writeFileSync(path, Buffer.concat(parts));
}

export async function photoOf(code) {
  const { value: data } = await frames([code]).next();
  return PNG.sync.write(
    { width: WIDTH, height: HEIGHT, data },
    { inputColorType: 0, colorType: 0, inputHasAlpha: false },
  );
}

// The second workload: a different 640 × 480 JPEG on each label, in halftone, beside the asset's code.
import { pack, surface } from "./canvas-peer.mjs";

const WIDTH = 288;
const HEIGHT = 216;

export const PHOTO_TEMPLATE = `<LPAPI><labelWidth>50</labelWidth><labelHeight>30</labelHeight><Page>
  <Image><x>0</x><y>0</y><width>36</width><height>27</height><colorMode>3</colorMode>
    <contentType>2</contentType><dataColumnName>photo</dataColumnName></Image>
  <Text><x>1</x><y>27.25</y><width>48</width><height>2.5</height><fontHeight>2.125</fontHeight>
    <contentType>2</contentType><dataColumnName>code</dataColumnName></Text>
</Page></LPAPI>`;

/** Soft shapes under grain, which compress about as a photograph does. @param {number} seed @returns {Promise<Blob>} */
export function makePhoto(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pen = surface(640, 480);
  for (let shape = 0; shape < 40; shape++) {
    pen.fillStyle = `hsl(${360 * random()} 40% ${100 * random()}% / ${shape ? 0.6 : 1})`;
    pen.beginPath();
    pen.arc(640 * random(), 480 * random(), shape ? 160 * random() : 800, 0, 7);
    pen.fill();
  }
  const picture = pen.getImageData(0, 0, 640, 480);
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4) {
    const grain = 20 * random() - 10;
    for (let channel = at; channel < at + 3; channel++) data[channel] = (data[channel] ?? 0) + grain;
  }
  pen.putImageData(picture, 0, 0);
  return new Promise((resolve) => pen.canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)), "image/jpeg", 0.85));
}

const pen = surface();

/** The browser decodes and scales; the error diffusion is ours. @param {Blob} photo @param {string} code */
export async function canvasPhoto(photo, code) {
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, 400, 240);
  const bitmap = await createImageBitmap(photo);
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(bitmap, 0, 0, WIDTH, HEIGHT);
  bitmap.close();
  const picture = pen.getImageData(0, 0, WIDTH, HEIGHT);
  const pixels = new Int32Array(picture.data.buffer);
  const errors = new Int32Array(WIDTH + 1);
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    for (let x = 0, right = 0, below = 0, belowRight = 0; x < WIDTH; x++, at++) {
      const pixel = pixels[at] ?? 0;
      const grey = (77 * (pixel & 255) + 151 * ((pixel >> 8) & 255) + 28 * ((pixel >> 16) & 255)) >> 8;
      const value = grey + ((right + (errors[x + 1] ?? 0)) >> 4);
      const error = value < 128 ? value : value - 255;
      pixels[at] = value < 128 ? 0xff000000 : -1;
      errors[x] = below + 3 * error;
      right = 7 * error;
      below = belowRight + 5 * error;
      belowRight = error;
    }
  }
  pen.putImageData(picture, 0, 0);
  pen.fillStyle = "#000";
  pen.font = '17px "Noto Sans CJK SC"';
  pen.fillText(code, 8, 234);
  return pack(pen);
}

import { embedPicture } from "../../../common/labels/index.ts";
import { bytesOf, pickFile } from "../../core/files.ts";
import { add } from "../model/create.ts";
import { setProperties } from "../model/properties.ts";
import type { Editor } from "../state/editor.ts";
import { attempt, say } from "./text.ts";

/** Over 100 mm at 600 dpi. A camera's photograph has far more, and would make every save and print slow. */
const LONGEST_SIDE = 2400;
const FIRST_SIZE = 10;

interface Embedded {
  readonly content: string;
  /** Width over height. */
  readonly shape: number;
  readonly isSvg: boolean;
}

export function canvasFile(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error())), type, 0.92),
  );
}

async function embed(file: File): Promise<Embedded> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image
    .decode()
    .catch(() => Promise.reject(new Error(say("notAPicture", { name: file.name }))))
    .finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  const isSvg = file.type === "image/svg+xml";
  const about = { shape: width / height || 1, isSvg };
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  if (isSvg || (file.type === "image/png" && scale === 1)) {
    return { ...about, content: embedPicture(await bytesOf(file), isSvg ? "svg" : "png") };
  }
  // Drawing it also turns a photograph upright, and leaves only formats that other label programs read.
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const context = canvas.getContext("2d");
  if (context) {
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
  }
  const isPhoto = file.type === "image/jpeg";
  const bytes = await bytesOf(await canvasFile(canvas, isPhoto ? file.type : "image/png"));
  return { ...about, content: embedPicture(bytes, isPhoto ? "jpg" : "png") };
}

/** Asks for a picture unless `file` is one. A file that is none is explained to the user. */
export function withPicture(use: (picture: Embedded) => void, file?: File): Promise<void> {
  return attempt(async () => {
    const chosen = file ?? (await pickFile("image/*"));
    if (chosen) use(await embed(chosen));
  });
}

export function addPicture(editor: Editor, kind: "image" | "logo", file?: File): Promise<void> {
  return withPicture(({ content, shape, isSvg }) => {
    const width = Math.min(FIRST_SIZE * Math.max(1, shape), editor.edit.design.labelWidth * 0.8);
    const size = shape > 1 ? { width, height: width / shape } : { width: FIRST_SIZE * shape, height: FIRST_SIZE };
    editor.apply((edit, around) => add(edit, kind, around, { content, svgMode: isSvg, ...size }));
    editor.focus();
  }, file);
}

/** For the selected element or cell. */
export function choosePicture(editor: Editor): Promise<void> {
  return withPicture(({ content, isSvg }) =>
    editor.apply((edit, around) => setProperties(edit, { content, contentType: "typed", svgMode: isSvg }, around)),
  );
}

import type { LabelBitmap } from "./protocol.ts";

/** Both plugins centre a label on a narrower print head. Whether that would cost it ink; `head` is in dots. */
export function hasInkOutside(head: number, { width, height, bits }: LabelBitmap): boolean {
  if (head >= width) return false;
  const margin = Math.floor((width - head) / 2);
  const stride = Math.ceil(width / 8);
  for (let x = 0; x < width; x++) {
    const isUnderHead = x >= margin && x < margin + head;
    if (isUnderHead) continue;
    for (let y = 0; y < height; y++) {
      if ((bits[y * stride + (x >> 3)] ?? 0) & (0x80 >> (x & 7))) return true;
    }
  }
  return false;
}

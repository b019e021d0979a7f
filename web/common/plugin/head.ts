import type { LabelBitmap } from "./protocol.ts";

/**
 * Both plugins print the middle of a label that is wider than the head, or longer than what its roll lets be printed.
 * Whether that would cost it ink; `head` and `length` are in dots.
 */
export function hasInkOutside(head: number, { width, height, bits }: LabelBitmap, length = height): boolean {
  const stride = Math.ceil(width / 8);
  if (length < height) {
    const top = Math.floor((height - length) / 2);
    const ends = [bits.subarray(0, top * stride), bits.subarray((top + length) * stride)];
    if (ends.some((end) => end.some((byte) => byte !== 0))) return true;
  }
  if (head >= width) return false;
  const margin = Math.floor((width - head) / 2);
  for (let x = 0; x < width; x++) {
    const isUnderHead = x >= margin && x < margin + head;
    if (isUnderHead) continue;
    for (let y = 0; y < height; y++) {
      if ((bits[y * stride + (x >> 3)] ?? 0) & (0x80 >> (x & 7))) return true;
    }
  }
  return false;
}

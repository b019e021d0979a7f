import sharp from "sharp";

/** A JPEG whose left half is red and whose right half is blue, with a camera's notes in it. */
export function photo(width, height, orientation = 1) {
  const pixels = Buffer.alloc(width * height * 3);
  for (let at = 0; at < width * height; at++) pixels[at * 3 + (at % width < width / 2 ? 0 : 2)] = 255;
  const picture = sharp(pixels, { raw: { width, height, channels: 3 } });
  return picture.withMetadata({ orientation }).jpeg().toBuffer();
}

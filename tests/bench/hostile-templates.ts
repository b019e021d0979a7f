// Templates made to cost the engine time or memory: beyond each limit, and just within it.
import sharp from "sharp";

const label = (elements, { width = 100, height = 100, own = "" } = {}) =>
  `<LPAPI><labelWidth>${width}</labelWidth><labelHeight>${height}</labelHeight>${own}<Page>${elements}</Page></LPAPI>`;
const LARGEST = { width: 265, height: 1200 };
const box = (width, height) => `<x>0</x><y>0</y><width>${width}</width><height>${height}</height>`;
const repeat = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const ideographs = (count, from = 0) => repeat(count, (at) => String.fromCodePoint(0x4e00 + ((from + at) % 20_000)));

const embedded = (file) => `png*****${Buffer.from(file).toString("base64")}`;
const image = (file, size = box(100, 100)) =>
  `<Image>${size}<colorMode>0</colorMode><tile>yes</tile><content>${embedded(file)}</content></Image>`;
const blank = (width, height, channels = 4, red = 9) =>
  sharp({
    create: { width, height, channels, background: { r: red, g: 99, b: 199, alpha: 0.5 } },
    limitInputPixels: false,
  });
const svg = (body, head = "") => `${head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">${body}</svg>`;
const entities = `${repeat(9, (at) => `<!ENTITY e${at} "${`&e${at + 1};`.repeat(10)}">`)}<!ENTITY e9 "a">`;

const FORMATS = {
  PNG: (picture) => picture.png(),
  "16-bit interlaced PNG": (picture) => picture.toColourspace("rgb16").png({ progressive: true }),
  "turned PNG": (picture) => picture.withMetadata({ orientation: 6 }).png(),
  GIF: (picture) => picture.gif({ effort: 1 }),
  "lossless WebP": (picture) => picture.webp({ lossless: true, effort: 0 }),
  "lossy WebP": (picture) => picture.webp({ effort: 0 }),
  "turned JPEG": (picture) => picture.withMetadata({ orientation: 6 }).jpeg(),
  "progressive JPEG": (picture) => picture.jpeg({ progressive: true, chromaSubsampling: "4:4:4" }),
  "CMYK JPEG": (picture) => picture.toColourspace("cmyk").jpeg(),
};

/** By kind; each gives the text of its files. */
export const HOSTILE = {
  "Entities and deep nesting": async () => ({
    entities: `<!DOCTYPE a [${entities}]><LPAPI>&e0;</LPAPI>`,
    XML: `<LPAPI>${"<a>".repeat(4e6)}`,
    JSON: `{"a":${"[".repeat(16e6)}`,
  }),
  "Huge files": async () => ({
    "unknown tags": label("", { own: "<a>1</a>".repeat(199_000) }),
    "unknown markup": label("", { own: '<a b="1"><c/></a>'.repeat(66_000) }),
    comments: label("", { own: "<!---->".repeat(199_000) }),
    "JSON keys": `{"layerClass":"LPAPI"${repeat(199_000, (at) => `,"k${at}":${at}`)}}`,
    "one value": label(`<Text><content>${"资".repeat(5e6)}</content></Text>`),
    escapes: label(`<Text><content>${'"'.repeat(16e6)}</content></Text>`),
    "fewer escapes": label(`<Text><content>${'"aaaaa'.repeat(2.4e6)}</content></Text>`),
    "embedded rows": label("", { own: `<dataFile>[${'{"a":1},'.repeat(490_000)}{}]</dataFile>` }),
    "fewer rows": label("", { own: `<dataFile>[${'{"a":1234567890123456,"b":""},'.repeat(199_000)}{}]</dataFile>` }),
  }),
  "Huge sizes": async () => ({
    label: label("", { width: 1e9, height: 1e9 }),
    elements: label(
      repeat(
        9,
        (at) => `<Rectangle>${box(1e9, 1e9)}<type>${at % 4}</type></Rectangle><Qrcode>${box(1e9, 1e9)}</Qrcode>`,
      ),
    ),
    fills: label(`<Rectangle>${box(265, 1200)}<type>2</type><filled>yes</filled></Rectangle>`.repeat(5000), LARGEST),
    glyphs: label(
      `<Text>${box(265, 1200)}<fontHeight>250</fontHeight><content>${ideographs(500)}</content></Text>`.repeat(50),
      LARGEST,
    ),
    text: label(
      repeat(2000, (at) => `<Text>${box(265, 6)}<content>${ideographs(1000, 1000 * at)}</content></Text>`),
      LARGEST,
    ),
    "one text": label(`<Text>${box(265, 1200)}<content>${ideographs(4500)}</content></Text>`, LARGEST),
    sizes: label(
      repeat(
        5000,
        (at) =>
          `<Text>${box(265, 90)}<fontHeight>${1 + at / 80}</fontHeight><content>${ideographs(9, 9 * at)}</content></Text>`,
      ),
      LARGEST,
    ),
    codes: label(
      repeat(
        2000,
        (at) => `<Qrcode>${box(90, 90)}<type>${at % 4}</type><content>${at}${"Ab1".repeat(350)}</content></Qrcode>`,
      ),
    ),
  }),
  async "Image bombs"() {
    const files = { "256 MP PNG": label(image(await blank(16_000, 16_000, 3).png().toBuffer())) };
    for (const [format, encode] of Object.entries(FORMATS)) {
      for (const megapixels of [5, 12, 24]) {
        const side = Math.floor(Math.sqrt(megapixels * 1e6));
        const pictures = [];
        for (const red of [1, 128, 255]) pictures.push(await encode(blank(side, side, 4, red)).toBuffer());
        const own = `<background>${embedded(pictures.pop())}</background>`;
        files[`three ${megapixels} MP, ${format}`] = label(pictures.map((file) => image(file)).join(""), { own });
      }
    }
    const dot = await blank(2, 2).png().toBuffer();
    return { ...files, "stretched over the largest label": label(image(dot, box(265, 1200)).repeat(50), LARGEST) };
  },
  SVG: async () => ({
    references: label(
      image(svg('<image width="20" height="10" href="https://pictures.invalid/a.png"/><image href="file:///a.png"/>')),
    ),
    entities: label(image(svg("&e0;", `<!DOCTYPE svg [${entities}]>`))),
    nesting: label(image(svg("<g>".repeat(200_000) + "</g>".repeat(200_000)))),
    uses: label(image(svg(repeat(9, (at) => `<g id="g${at}">${`<use href="#g${at + 1}"/>`.repeat(10)}</g>`)))),
    blur: label(
      image(
        svg(
          '<filter id="f"><feGaussianBlur stdDeviation="9"/></filter>' +
            '<rect width="20" height="10" filter="url(#f)"/>'.repeat(500),
        ),
      ),
    ),
    "a bomb inside": label(
      image(
        svg(
          `<image width="20" height="10" href="data:image/png;base64,${(await blank(7000, 7000).png().toBuffer()).toString("base64")}"/>`,
        ),
      ),
    ),
    many: label(repeat(2000, (at) => image(svg(`<rect width="20" height="10" opacity="0.${at}"/>`.repeat(20))))),
  }),
};

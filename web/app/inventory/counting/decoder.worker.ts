import { expose } from "comlink";
import { prepareZXingModule, readBarcodes } from "zxing-wasm/reader";
import wasmUrl from "zxing-wasm/reader/zxing_reader.wasm?url";
import { textOnLabel } from "../../../common/inventory/barcode-forms.ts";

// Left alone, the library fetches its wasm from a public host.
prepareZXingModule({ overrides: { locateFile: () => wasmUrl } });

async function decode(picture: ImageData): Promise<string[]> {
  const found = await readBarcodes(picture, { tryHarder: true, maxNumberOfSymbols: 16, textMode: "Plain" });
  return found.filter(({ isValid }) => isValid).map(textOnLabel);
}

export type Decode = typeof decode;
expose(decode);

import type { LabelBitmap, LabelSettings } from "../plugin/protocol.ts";
import { loadFilesWasm } from "./files-wasm.ts";

export interface Across {
  /** How many labels lie side by side on the roll, 1 to 8. */
  across?: number;
  /** The space between them; 2 mm if absent. */
  gutterMm?: number;
}

/** The labels and their copies in rows, filled from the left. The last row's spare places stay white. */
export async function* rowsOf(
  labels: Iterable<LabelBitmap> | AsyncIterable<LabelBitmap>,
  { across = 1, gutterMm, settings }: Across & { settings: LabelSettings },
): AsyncGenerator<LabelBitmap> {
  const { RowJoiner } = await loadFilesWasm();
  const joiner = new RowJoiner(JSON.stringify({ across, gutterMm }), JSON.stringify(settings));
  let waiting = 0;
  function takeRow(): LabelBitmap {
    const bits = joiner.take();
    waiting = 0;
    return { width: joiner.width, height: joiner.height, bits };
  }
  try {
    for await (const { width, height, bits, copies = 1, epc } of labels) {
      if (epc !== undefined) throw new Error("Labels with RFID tags cannot be several across");
      if (!Number.isInteger(copies) || copies < 1) throw new Error(`A label cannot have ${copies} copies`);
      for (let copy = 0; copy < copies; copy++) {
        waiting = joiner.add(width, height, bits);
        if (waiting === across) yield takeRow();
      }
    }
    if (waiting > 0) yield takeRow();
  } finally {
    joiner.free();
  }
}

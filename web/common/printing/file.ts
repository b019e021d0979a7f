// A frozen set of labels on its way to a file.
import type { ExportOptions } from "../labels/export.ts";
import { writeFile } from "../labels/packing.ts";
import { type RangeRenderer, sharedPages } from "../labels/sharing.ts";
import type { LabelBitmap } from "../plugin/protocol.ts";
import { countLabels, portionsOf, printedRows, type Run } from "./plan.ts";
import { labelsOfPage } from "./stream.ts";

/** The labels of the runs, but for the first `skip`, as one file, drawn and packed by the threads behind `renderers`. */
export function fileOf(
  renderers: readonly RangeRenderer[],
  runs: readonly Run[],
  options: ExportOptions,
  onLabels: (count: number) => void,
  skip = 0,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  async function* labels(): AsyncGenerator<LabelBitmap> {
    const pages = sharedPages(renderers, printedRows(runs), options.settings);
    for (const portion of portionsOf(runs, skip, countLabels(runs))) {
      yield* labelsOfPage(await pages.next(), portion);
      onLabels(portion.count);
    }
  }
  return writeFile(labels(), options, { packed: true });
}

// Labels as a file to download, drawn by several threads if there are many.
import { proxy } from "comlink";
import type { ExportOptions } from "../../../common/labels/export.ts";
import { type RangeRenderer, threadsFor } from "../../../common/labels/sharing.ts";
import { PluginError } from "../../../common/plugin/protocol.ts";
import { describeFailure } from "../../../common/printing/failures.ts";
import { fileOf } from "../../../common/printing/file.ts";
import type { LabelSet } from "../../../common/printing/labels.ts";
import { countRows, type Run } from "../../../common/printing/plan.ts";
import { language } from "../../core/text.ts";
import { columnLoaders } from "../server-loaders.ts";
import { type PrintThread, startThread } from "../threads.ts";

const PIECES_PER_BLOB = 200;

/** The encoder refuses a label that does not fit its printer in the plugin's words, which are English. */
function translated(error: unknown): unknown {
  if (!(error instanceof Error && error.message.includes("has ink outside"))) return error;
  return new Error(describeFailure(new PluginError("label-too-wide", error.message), language.get()));
}

export async function makeFile(
  set: LabelSet,
  { runs, skip, ...options }: ExportOptions & { runs: readonly Run[]; skip: number },
  signal: AbortSignal,
  onProgress: (labels: number) => void,
): Promise<Blob> {
  const rows = countRows(runs.filter(([, labels]) => labels > 0));
  const threads = Array.from({ length: threadsFor(rows, navigator.hardwareConcurrency) }, () => startThread());
  const end = (): void => {
    for (const thread of threads) thread.terminate();
  };
  signal.addEventListener("abort", end);
  async function rendererOn({ remote, guard }: PrintThread): Promise<RangeRenderer> {
    const pack = await guard(remote.packer(language.get(), set, proxy(columnLoaders), options));
    return (range) => guard(pack(range));
  }
  try {
    const renderers = await Promise.all(threads.map(rendererOn));
    // The browser may keep a blob on disk, so the pieces become blobs as they come.
    const blobs: Blob[] = [];
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let done = 0;
    for await (const piece of fileOf(renderers, runs, options, (count) => (done += count), skip)) {
      pieces.push(piece);
      if (pieces.length < PIECES_PER_BLOB) continue;
      blobs.push(new Blob(pieces.splice(0)));
      onProgress(done);
    }
    signal.throwIfAborted();
    return new Blob([...blobs, ...pieces], { type: options.format === "pdf" ? "application/pdf" : "" });
  } catch (error) {
    throw translated(error);
  } finally {
    end();
  }
}

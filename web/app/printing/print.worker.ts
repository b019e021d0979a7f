// The thread that checks, prints and exports labels. Nothing awaits before `expose`, so no early message is lost.
import "../core/policy.ts";
import { expose, proxy } from "comlink";
import decoderUrl from "zxing-wasm/reader/zxing_reader.wasm?url";
import * as engine from "../../common/labels/browser.ts";
import { type ExportOptions, exportPages } from "../../common/labels/export.ts";
import type { Language } from "../../common/language.ts";
import { type JobState, PluginError } from "../../common/plugin/protocol.ts";
import type { FrozenJob } from "../../common/printing/api.ts";
import { describeFailure } from "../../common/printing/failures.ts";
import { type LabelSet, Labels, labelOptions, type Supplies } from "../../common/printing/labels.ts";
import { countLabels, type Run } from "../../common/printing/plan.ts";
import { type Check, type CodeReader, checkRows } from "../../common/printing/preflight.ts";
import { codeReader } from "../../common/printing/read-codes.ts";
import { labelsOf, streamJob } from "../../common/printing/stream.ts";
import { type Command, clientAt, type Route, send } from "./plugin/route.ts";

export interface JobListener {
  /** Null: the plugin does not answer. */
  state(state: JobState | null): void;
  report(confirmed: number, cancelled: boolean): Promise<void>;
}

export interface Checker {
  check(from: number, to: number): Promise<Check>;
  close(): void;
}

export interface Feeder {
  /** Ends with the job, or with `stop`. */
  feed(): Promise<void>;
  command(command: Command): Promise<void>;
  stop(): void;
}

/** Only an error's name and message reach the page. */
async function explained<T>(language: Language, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const name = error instanceof PluginError ? error.code : "Error";
    throw Object.assign(new Error(describeFailure(error, language)), { name });
  }
}

async function loadDecoder(): Promise<Parameters<typeof codeReader>[2]> {
  const { prepareZXingModule, readBarcodes } = await import("zxing-wasm/reader");
  prepareZXingModule({ overrides: DECODER_FILES });
  return readBarcodes;
}
/** By default it would fetch its wasm from a public host. */
const DECODER_FILES = { locateFile: (): string => decoderUrl };

const printWorker = {
  checker: (language: Language, set: LabelSet, supplies: Supplies, decode: boolean): Promise<Checker> =>
    explained(language, async () => {
      const labels = await Labels.open(engine, set, supplies);
      const designer = decode ? await engine.openDesigner(labelOptions(set, supplies)) : undefined;
      const read: CodeReader | undefined = designer && codeReader(labels, designer, await loadDecoder());
      return proxy<Checker>({
        check: (from, to) => explained(language, () => checkRows(labels, from, to, read)),
        close() {
          labels.close();
          designer?.close();
        },
      });
    }),

  feeder(language: Language, job: FrozenJob, route: Route, supplies: Supplies, listener: JobListener): Feeder {
    const client = clientAt(route);
    const stopper = new AbortController();
    return proxy<Feeder>({
      feed: () =>
        explained(language, async () => {
          await streamJob(job, {
            engine,
            client,
            supplies,
            signal: stopper.signal,
            report: (confirmed, cancelled) => listener.report(confirmed, cancelled),
            onState: (state) => listener.state(state),
            onUnreachable: () => listener.state(null),
          });
        }),
      command: (command) => explained(language, () => send(client, job.key, command)),
      stop: () => stopper.abort(),
    });
  },

  file: (
    language: Language,
    set: LabelSet,
    supplies: Supplies,
    { runs, ...options }: ExportOptions & { runs: readonly Run[] },
    onProgress: (labels: number) => void,
  ): Promise<Blob> =>
    explained(language, async () => {
      const labels = await Labels.open(engine, set, supplies);
      // The browser may keep a blob on disk, so the pieces become blobs as they come.
      const blobs: Blob[] = [];
      const pieces: Uint8Array<ArrayBuffer>[] = [];
      let done = 0;
      async function* counted(): ReturnType<typeof labelsOf> {
        for await (const label of labelsOf(labels, runs, 0, countLabels(runs))) {
          yield label;
          done += label.copies ?? 1;
        }
      }
      for await (const piece of exportPages(counted(), options)) {
        if (pieces.push(piece) < 200) continue;
        blobs.push(new Blob(pieces.splice(0)));
        onProgress(done);
      }
      labels.close();
      return new Blob([...blobs, ...pieces], { type: options.format === "pdf" ? "application/pdf" : "" });
    }),
};
export type PrintWorker = typeof printWorker;

expose(printWorker);

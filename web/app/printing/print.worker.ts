// The thread that previews, checks, prints and exports labels.
// It starts often, so it leaves out the schemas of the API. Nothing awaits before `expose`, so no early message is lost.
import { expose, proxy, transfer } from "comlink";
import decoderUrl from "zxing-wasm/reader/zxing_reader.wasm?url";
import * as engine from "../../common/labels/browser.ts";
import type { ExportOptions } from "../../common/labels/export.ts";
import { loadUsualFonts } from "../../common/labels/fonts.ts";
import { packPages } from "../../common/labels/packing.ts";
import type { RangeRenderer } from "../../common/labels/sharing.ts";
import { loadWasm } from "../../common/labels/wasm.ts";
import { workerBackend } from "../../common/labels/worker-backend.ts";
import { carryLabelErrors } from "../../common/labels/worker-errors.ts";
import type { Language } from "../../common/language.ts";
import { type JobState, PluginError } from "../../common/plugin/protocol.ts";
import type { FrozenJob, ReadTag } from "../../common/printing/api.ts";
import { type ColumnLoaders, withRows } from "../../common/printing/column-loaders.ts";
import { describeFailure } from "../../common/printing/failures.ts";
import { type LabelSet, Labels, labelOptions } from "../../common/printing/labels.ts";
import { type Check, type CodeReader, checkRows, fetchFirstSlices } from "../../common/printing/preflight.ts";
import { withCurrentOffset } from "../../common/printing/printer-offset.ts";
import { codeReader } from "../../common/printing/read-codes.ts";
import type { Station, StationEnd, StationOptions } from "../../common/printing/sharing/station.ts";
import type { StationServer } from "../../common/printing/sharing/station-server.ts";
import { streamJob } from "../../common/printing/stream.ts";
import { type Command, clientAt, type Route, send } from "./plugin/route.ts";

export interface JobListener {
  /** Null: the plugin does not answer. */
  state(state: JobState | null): void;
  report(confirmed: number, cancelled: boolean, tags: ReadTag[]): Promise<void>;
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

export interface RunningStation {
  run(): Promise<StationEnd>;
  stop(): void;
}

/** Only an error's name and message reach the page, so the message is put in the user's language here. */
async function withTranslatedErrors<T>(language: Language, work: () => Promise<T>): Promise<T> {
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

/** Few tabs are stations, and only a station needs zod. */
async function loadStation(): Promise<typeof Station> {
  try {
    await import("../core/policy.ts");
    return (await import("../../common/printing/sharing/station.ts")).Station;
  } catch (error) {
    // A thread never repeats an import that failed. This error event makes the page start another.
    reportError(error);
    throw error;
  }
}

const printWorker = {
  backend: workerBackend,

  checker: (language: Language, set: LabelSet, loaders: ColumnLoaders, decode: boolean): Promise<Checker> =>
    withTranslatedErrors(language, async () => {
      const labels = await Labels.open(engine, set, withRows(loaders));
      await fetchFirstSlices(labels);
      const designer = decode ? await engine.openDesigner(labelOptions(set, withRows(loaders))) : undefined;
      const read: CodeReader | undefined = designer && codeReader(labels, designer, await loadDecoder());
      return proxy<Checker>({
        check: (from, to) => withTranslatedErrors(language, () => checkRows(labels, from, to, read)),
        close() {
          labels.close();
          designer?.close();
        },
      });
    }),

  feeder(language: Language, job: FrozenJob, route: Route, loaders: ColumnLoaders, listener: JobListener): Feeder {
    const client = clientAt(route);
    const stopper = new AbortController();
    return proxy<Feeder>({
      feed: () =>
        withTranslatedErrors(language, async () => {
          await streamJob(await withCurrentOffset(job, client), {
            engine,
            client,
            loaders: withRows(loaders),
            signal: stopper.signal,
            report: (confirmed, cancelled, tags) => listener.report(confirmed, cancelled, tags),
            onState: (state) => listener.state(state),
            onUnreachable: () => listener.state(null),
          });
        }),
      command: (command) => withTranslatedErrors(language, () => send(client, job.key, command)),
      stop: () => stopper.abort(),
    });
  },

  async station(
    printer: Pick<StationOptions, "id" | "runner" | "via" | "printer">,
    route: Route,
    server: StationServer,
  ): Promise<RunningStation> {
    const LoadedStation = await loadStation();
    return proxy(new LoadedStation({ ...printer, client: clientAt(route), engine, server }));
  },

  packer: (language: Language, set: LabelSet, loaders: ColumnLoaders, options: ExportOptions): Promise<RangeRenderer> =>
    withTranslatedErrors(language, async () => {
      const labels = await Labels.open(engine, set, withRows(loaders));
      return proxy<RangeRenderer>(([from, to]) =>
        withTranslatedErrors(language, async () => {
          const pages = await packPages(labels.pages(from, to), options);
          return transfer(
            pages,
            pages.map(({ bits }) => bits.buffer as ArrayBuffer),
          );
        }),
      );
    }),
};
export type PrintWorker = typeof printWorker;

carryLabelErrors();
expose(printWorker);
// The engine loads before anything is known of what it will draw. The first call reports a failure.
loadWasm()
  .then(loadUsualFonts)
  .catch(() => {});

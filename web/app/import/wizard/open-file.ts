import { wrap } from "comlink";
import { AppError } from "../../../common/api/errors.ts";
import type { Encoding } from "../../../common/decode-text.ts";
import type { UploadedFile } from "../../../common/files/api.ts";
import { withAmountsLeftOut, withoutPriceAdvice } from "../../../common/import/amount-columns.ts";
import { recallImport } from "../../../common/import/api.ts";
import type { ImportKind, ImportOptions } from "../../../common/import/options.ts";
import { call } from "../../core/api.ts";
import type { Draft } from "../../core/drafts.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { failureOf } from "../../core/workers.ts";
import type { WizardDraft } from "./draft.ts";
import type { Inspection, Reader } from "./reader.worker.ts";

/** A file as it reads with some options, and those options with the mapping filled in. */
export interface Reading extends Inspection {
  options: ImportOptions;
  /** The earlier import with the same headers, whose choices it started from. */
  remembered: { day: string; headers: string[] } | null;
}

export interface OpenFile {
  name: string;
  fileId: number;
  /** The request key of its import. */
  key: string;
  first: Reading;
  restored: Draft<WizardDraft> | undefined;
  read(options: ImportOptions): Promise<Reading>;
  cells: Reader["cells"];
  close(): void;
}

interface Opening {
  kind: ImportKind;
  mayUpdate: boolean;
  seesPrices: boolean;
  /** Where the user had got to before the page was reloaded. */
  restored?: Draft<WizardDraft>;
}

/** Throws where the file is no readable spreadsheet. */
export async function openFile(
  file: Pick<UploadedFile, "fileId" | "name">,
  content: Blob,
  { kind, mayUpdate, seesPrices, restored }: Opening,
): Promise<OpenFile> {
  const worker = new Worker(new URL("./reader.worker.ts", import.meta.url), { type: "module" });
  const reader = wrap<Reader>(worker);
  const failure = failureOf(worker);
  const guarded = <T>(work: Promise<T>): Promise<T> => Promise.race([work, failure]);

  async function check(encoding: Encoding | undefined): Promise<void> {
    const refusal = await guarded(reader.check(encoding));
    if (refusal) throw new AppError("unreadableFile", refusal);
  }

  let remembered = restored?.value.remembered ?? null;

  async function read(given: ImportOptions): Promise<Reading> {
    await check(given.encoding);
    const inspection = await guarded(reader.inspect(given));
    const { columns, mapping } = inspection.outline;
    const allowed = seesPrices ? mapping : withAmountsLeftOut(columns, mapping);
    const isNew = allowed.join() !== mapping.join() && allowed.join() !== given.mapping?.join();
    if (isNew) return read({ ...given, mapping: allowed });
    if (!seesPrices) inspection.outline.warnings = withoutPriceAdvice(inspection.outline.warnings);
    return { ...inspection, remembered, options: { ...given, mapping } };
  }

  /** For headers that have no mapping yet. */
  async function readAfresh(given: ImportOptions): Promise<Reading> {
    await check(given.encoding);
    const unset = { ...given, generateCodes: undefined, askAboutColumns: undefined };
    const recalled = await call(recallImport, { fileId: file.fileId, options: unset });
    remembered = recalled && { day: recalled.day, headers: recalled.headers };
    const options = recalled?.options ?? unset;
    const reading = await read({ ...options, askAboutColumns: options.askAboutColumns || !options.mapping });
    const { mapping } = reading.outline;
    const lacksCodes = kind === "assets" && !mapping.includes("code") && !options.generateCodes;
    // An export that comes back is nearly always meant as an update.
    const isExport = mapping.includes("stamp") && options.update === undefined && mayUpdate;
    if (!lacksCodes && !isExport) return reading;
    return read({ ...reading.options, ...(lacksCodes && { generateCodes: true }), ...(isExport && { update: true }) });
  }

  try {
    await guarded(reader.load(content));
    return {
      name: file.name,
      first: await (restored ? read(restored.value.options) : readAfresh({ kind })),
      restored,
      fileId: file.fileId,
      key: restored?.requestKey ?? newRequestKey(),
      read: (options) => (options.mapping ? read(options) : readAfresh(options)),
      cells: (options, rows) => guarded(reader.cells(options, rows)),
      close: () => worker.terminate(),
    };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

// Reads and writes files, one at a time, away from the thread that answers requests.

import { type Recall, recall, type StoredMemory, type Unaided, unaided } from "../../../common/import/memory.ts";
import type { ImportOptions } from "../../../common/import/options.ts";
import type { Problem } from "../../../common/import/problems.ts";
import { readList } from "../../../common/import/read-list.ts";
import type { Company, Outline, RefusedCode } from "../../../common/import/read-register.ts";
import { refusedWorkbook } from "../../../common/import/refused-workbook.ts";
import type { SheetAsset } from "../../../common/import/sheet-asset.ts";
import type { SheetPerson } from "../../../common/import/staff/sheet-person.ts";
import type { Language } from "../../../common/language.ts";
import { readWorkbook } from "../../../common/spreadsheet/read-workbook.ts";
import { collectIfLarge, serveTasks } from "../../platform/work/tasks.ts";
import { tableAsFile } from "./table-payload.ts";

const FIRST_BATCH = 100;
const BATCH = 1000;
const PIECE_BYTES = 500_000;

/** Lists cross as pieces of JSON, which the server can take one at a time between requests. */
export interface PackedRegister {
  outline: Outline;
  recalled: Recall & Unaided;
  /** Of `SheetAsset[]`. The assets of one row stay in one piece. */
  assets: Uint8Array[];
  /** Of `SheetPerson[]`, from a staff sheet. */
  people: Uint8Array[];
  /** Of `Problem[]`. */
  errors: Uint8Array[];
  /** Of `RefusedCode[]`. */
  refused: Uint8Array[];
}

function pack(items: readonly (SheetAsset | SheetPerson | Problem | RefusedCode)[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (let start = 0, size = FIRST_BATCH; start < items.length; ) {
    let end = start + size;
    while (end < items.length && items[end]?.row === items[end - 1]?.row) end++;
    const piece = new TextEncoder().encode(JSON.stringify(items.slice(start, end)));
    pieces.push(piece);
    // Long rows go in smaller batches.
    size = Math.min(Math.ceil(((end - start) * PIECE_BYTES) / piece.length), BATCH);
    start = end;
  }
  return pieces;
}

/** The workbook does not outlive this call. */
async function read(
  bytes: Uint8Array,
  given: ImportOptions,
  company: Company,
  memories: StoredMemory[],
): Promise<{ list: ReturnType<typeof readList>; recalled: Recall & Unaided }> {
  const workbook = await readWorkbook(bytes, given.encoding);
  const recalled = recall(memories, workbook, given);
  const list = readList(workbook, recalled.options, company);
  return { list, recalled: { ...recalled, ...unaided(workbook, recalled.options) } };
}

const tasks = {
  async register(
    bytes: Uint8Array,
    given: ImportOptions,
    company: Company,
    memories: StoredMemory[],
  ): Promise<PackedRegister> {
    const { list, recalled } = await read(bytes, given, company, memories);
    collectIfLarge();
    const assets = pack("assets" in list ? list.assets : []);
    const people = pack("people" in list ? list.people : []);
    const refused = pack("refused" in list ? list.refused : []);
    return { outline: list.outline, recalled, assets, people, errors: pack(list.errors), refused };
  },
  async recall(bytes: Uint8Array, given: ImportOptions, memories: StoredMemory[]): Promise<Recall> {
    return recall(memories, await readWorkbook(bytes, given.encoding), given);
  },
  async refused(bytes: Uint8Array, options: ImportOptions, problems: Problem[], language: Language) {
    return refusedWorkbook(await readWorkbook(bytes, options.encoding), options, problems, language);
  },
  table: async (payload: Parameters<typeof tableAsFile>[0]) => tableAsFile(payload),
};
export type ImportTasks = typeof tasks;

serveTasks(tasks);

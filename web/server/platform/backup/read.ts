import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { AppError } from "../../../common/api/errors.ts";
import { backupErrors } from "./errors.ts";
import { decodeValue, FORMAT_VERSION, type Header, header, marker, PAGE_SIZE } from "./format.ts";

/** Many lines at a time, since waiting for each would take longer than reading it. */
async function* linesOf(path: string): AsyncGenerator<string[]> {
  const text = pipeline(createReadStream(path), createGunzip({ chunkSize: 2 ** 18 }), () => {}).setEncoding("utf8");
  let pending = "";
  for await (const piece of text as AsyncIterable<string>) {
    const lines = piece.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    if (lines.length > 0) yield lines;
  }
}

async function* linesAfterHeader(path: string): AsyncGenerator<string[]> {
  let headerLines = 1;
  for await (const lines of linesOf(path)) {
    yield lines.slice(headerLines);
    headerLines = 0;
  }
}

/** A file that cannot be opened keeps the system's own message. */
const keepsMessage = (error: unknown): boolean =>
  error instanceof AppError || (error instanceof Error && "syscall" in error);

export async function readHeader(path: string): Promise<Header> {
  try {
    for await (const [line = ""] of linesOf(path)) {
      const found = header.parse(JSON.parse(line));
      if (found.version > FORMAT_VERSION) throw backupErrors.newerBackup({ path });
      return found;
    }
  } catch (error) {
    if (keepsMessage(error)) throw error;
    // A small file is unpacked in one go, so its damage shows before its header does.
    const endsEarly = (error as NodeJS.ErrnoException).code === "Z_BUF_ERROR";
    if (endsEarly && statSync(path).size > 0) throw backupErrors.damagedBackup({ path });
  }
  throw backupErrors.notBackup({ path });
}

export function isBackup(path: string): Promise<boolean> {
  return readHeader(path).then(
    () => true,
    () => false,
  );
}

/** Some rows of one table, as they are in the file. */
interface Stretch {
  readonly table: string;
  readonly columns: readonly string[];
  readonly rows: unknown[][];
}

/** Ends with an error unless the file is whole: gzip's checksum is right, and it has all the rows that it promises. */
async function* readStretches(path: string): AsyncGenerator<Stretch> {
  let table = "";
  let columns: readonly string[] = [];
  let rows: unknown[][] = [];
  let size = 0;
  let rowCount = 0;
  let promisedCount: number | undefined;
  function takeStretch(): Stretch {
    const stretch = { table, columns, rows };
    rows = [];
    size = 0;
    return stretch;
  }

  try {
    for await (const lines of linesAfterHeader(path)) {
      for (const line of lines) {
        const value: unknown = JSON.parse(line);
        if (Array.isArray(value)) {
          if (value.length !== columns.length) throw backupErrors.damagedBackup({ path });
          rows.push(value);
          rowCount += 1;
          size += line.length;
          if (size >= PAGE_SIZE) yield takeStretch();
          continue;
        }
        if (rows.length > 0) yield takeStretch();
        const next = marker.parse(value);
        if ("end" in next) promisedCount = next.rows;
        table = "end" in next ? "" : next.table;
        columns = "end" in next ? [] : next.columns;
      }
    }
  } catch (error) {
    throw keepsMessage(error) ? error : backupErrors.damagedBackup({ path });
  }
  if (rowCount !== promisedCount) throw backupErrors.damagedBackup({ path });
}

/** Reads the whole file, and refuses one that is damaged. */
export async function checkBackup(path: string, signal?: AbortSignal): Promise<Header> {
  const found = await readHeader(path);
  for await (const _ of readStretches(path)) signal?.throwIfAborted();
  return found;
}

export async function* readPages(path: string): AsyncGenerator<{ table: string; rows: object[] }> {
  for await (const { table, columns, rows } of readStretches(path)) {
    const named = (row: unknown[]): object =>
      Object.fromEntries(columns.map((column, index) => [column, decodeValue(row[index])]));
    yield { table, rows: rows.map(named) };
  }
}

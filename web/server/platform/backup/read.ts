import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import { AppError } from "../../../common/api/errors.ts";
import { backupErrors } from "./errors.ts";
import { decodeValue, FORMAT_VERSION, header, marker, PAGE_SIZE } from "./format.ts";

async function* linesOf(path: string): AsyncGenerator<string> {
  const text = pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding("utf8");
  let pending = "";
  for await (const piece of text as AsyncIterable<string>) {
    const lines = piece.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines;
  }
}

/** A file that cannot be opened keeps the system's own message. */
const keepsMessage = (error: unknown): boolean =>
  error instanceof AppError || (error instanceof Error && "syscall" in error);

export async function readHeader(path: string): Promise<z.output<typeof header>> {
  try {
    for await (const line of linesOf(path)) {
      const found = header.parse(JSON.parse(line));
      if (found.version > FORMAT_VERSION) throw backupErrors.newerBackup({ path });
      return found;
    }
  } catch (error) {
    if (keepsMessage(error)) throw error;
  }
  throw backupErrors.notBackup({ path });
}

export interface Page {
  readonly table: string;
  readonly rows: object[];
}

/** Ends with an error unless the file is whole. */
export async function* readPages(path: string): AsyncGenerator<Page> {
  let page: Page = { table: "", rows: [] };
  let columns: string[] | undefined;
  let size = 0;
  let rows = 0;
  let promised = -1;
  try {
    for await (const line of linesOf(path)) {
      const value: unknown = JSON.parse(line);
      if (!columns) {
        columns = [];
        continue;
      }
      if (Array.isArray(value)) {
        page.rows.push(Object.fromEntries(columns.map((column, index) => [column, decodeValue(value[index])])));
        rows += 1;
        size += line.length;
        if (size < PAGE_SIZE) continue;
      }
      if (page.rows.length > 0) yield page;
      const next: z.output<typeof marker> = Array.isArray(value) ? { table: page.table, columns } : marker.parse(value);
      if ("end" in next) promised = next.rows;
      else columns = next.columns;
      page = { table: "table" in next ? next.table : "", rows: [] };
      size = 0;
    }
  } catch (error) {
    if (keepsMessage(error)) throw error;
    promised = -1;
  }
  if (rows !== promised) throw backupErrors.damagedBackup({ path });
}

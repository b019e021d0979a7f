import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  EEXIST: "it is a file, not a folder",
  ENOTDIR: "a part of its path is a file, not a folder",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
};

/** Runs `work`, and names the path in any failure of the file system. */
export async function onPath<T>(verb: "read" | "write", path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
    throw cause ? new Error(`Cannot ${verb} ${path}: ${cause}.`) : error;
  }
}

export const readInput = (path: string): Promise<Uint8Array> => onPath("read", path, () => readFile(path));

/** Writes all of `pieces`, or leaves `path` as it was. A device, such as a printer, gets nothing until the last piece is made. */
export function writeWhole(path: string, pieces: Iterable<string> | AsyncIterable<Uint8Array>): Promise<void> {
  return onPath("write", path, async () => {
    const existing = await stat(path).catch(() => undefined);
    const replace = !existing || existing.isFile();
    const target = existing && replace ? await realpath(path) : resolve(path);
    await mkdir(dirname(target), { recursive: true });
    const folder = await mkdtemp(join(replace ? dirname(target) : tmpdir(), ".tagstock-"));
    const draft = join(folder, "draft");
    try {
      await pipeline(pieces, createWriteStream(draft));
      await (replace ? rename(draft, target) : pipeline(createReadStream(draft), createWriteStream(target)));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

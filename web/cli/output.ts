// Where a command may write: never over one of its inputs, nor over a file of another kind than it makes.
import type { BigIntStats } from "node:fs";
import { lstat, open, realpath, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { defineErrors } from "../common/api/errors.ts";
import { onPath } from "./files.ts";

const errors = defineErrors({
  input: {
    zh: "{{path}} 是本命令的输入文件，不会被覆盖。请另取一个文件名。",
    en: "{{path}} is an input of this command, and is left as it is. Name another file.",
  },
  otherKind: {
    zh: "{{path}} 已存在，且不是本命令生成的 {{kind}} 文件，不会被覆盖。请另取一个文件名，或先删除它。",
    en: "{{path}} exists, and is not a {{kind}} file such as this command makes. Name another file, or remove it first.",
  },
  database: {
    zh: "{{path}} 就是数据库本身。请另取一个文件名。",
    en: "{{path}} is the database itself. Name another file.",
  },
  deadLink: {
    zh: "{{path}} 是一个链接，但它指向的文件不存在。",
    en: "{{path}} is a link to a file that does not exist.",
  },
});

/** These may be empty or absent at one moment, and hold a company's last writes at the next. */
const DATABASE_FILE = /^tagstock\.db(-wal|-shm|-journal)?$/i;
const HEAD_BYTES = 512;

export interface FileKind {
  readonly name: string;
  matches(path: string): Promise<boolean>;
  /** It may also be sent to a pipe or a printer. */
  readonly streams?: boolean;
}

/** A kind that is known by its first bytes, read as Latin-1. */
export function kindStarting(name: string, start: RegExp): FileKind {
  async function matches(path: string): Promise<boolean> {
    const file = await open(path);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
    return start.test(buffer.toString("latin1", 0, bytesRead));
  }
  return { name, matches, streams: true };
}

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** The path with its links followed. A check and the write must both use it, as spellings such as `gone/../a` differ. */
export function realTarget(path: string): Promise<string> {
  return realpath(path)
    .catch(() => realpath(resolve(path)))
    .catch(() => resolve(path));
}

/** Refuses what must not be replaced, and answers with the path to write to. */
export function outputTarget(path: string, kind: FileKind, inputs: readonly string[] = []): Promise<string> {
  return onPath("write", path, async () => {
    const target = await realTarget(path);
    if (DATABASE_FILE.test(basename(target))) throw errors.database({ path });
    const existing = await statOf(target);
    if (!existing) {
      if (await lstat(target).catch(() => undefined)) throw errors.deadLink({ path });
      return target;
    }
    const isStream = existing.isCharacterDevice() || existing.isFIFO() || existing.isSocket();
    if (isStream && kind.streams) return target;
    if (existing.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    for (const input of await Promise.all(inputs.map(statOf))) {
      if (input?.dev === existing.dev && input.ino === existing.ino) throw errors.input({ path });
    }
    // An empty file is how a script reserves a name.
    const mayReplace = existing.isFile() && (existing.size === 0n || (await kind.matches(target)));
    if (!mayReplace) throw errors.otherKind({ path, kind: kind.name });
    return target;
  });
}

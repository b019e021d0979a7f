import { LIMITS, MEGABYTE } from "../../../common/limits.ts";
import { giveWay } from "../../platform/work/slices.ts";
import { Workers } from "../../platform/work/workers.ts";
import type { ImportTasks } from "./import.worker.ts";

export const importWorkers = new Workers<ImportTasks>("import", {
  seconds: LIMITS.importSeconds,
  megabytes: LIMITS.importMemoryBytes / MEGABYTE,
});

/** The lists of a `PackedRegister`. It empties `pieces`, so that each one's memory is free once it has been read. */
export function* unpacked<T>(pieces: Uint8Array[]): Generator<T[]> {
  for (let piece = pieces.shift(); piece; piece = pieces.shift()) yield JSON.parse(new TextDecoder().decode(piece));
}

/** One such list, whole. Other requests are served between its pieces. */
export async function unpackAll<T>(pieces: Uint8Array[]): Promise<T[]> {
  const all: T[] = [];
  for (const piece of unpacked<T>(pieces)) {
    all.push(...piece);
    await giveWay();
  }
  return all;
}

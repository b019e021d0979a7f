import { existsSync, readFileSync, statfsSync } from "node:fs";

const MEMORY = "/dev/shm";
const ROOM_NEEDED = 4e9;

/**
 * Puts the tests' databases and the browser's files in memory, where Linux offers room for them and lets programs run
 * there. Each commit then waits for no disk. Benchmarks do not call this.
 */
export function keepTempInMemory() {
  if (process.env.TMPDIR || process.platform !== "linux" || !existsSync(MEMORY)) return;
  const { bavail, bsize } = statfsSync(MEMORY);
  const runsPrograms = !/ \/dev\/shm .*noexec/.test(readFileSync("/proc/mounts", "utf8"));
  if (runsPrograms && bavail * bsize > ROOM_NEEDED) process.env.TMPDIR = MEMORY;
}

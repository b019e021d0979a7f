import { cpus } from "node:os";

export const MACHINE = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export function printTable(head, rows) {
  for (const cells of [head, head.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}

/** A missed target is named, and fails the run once all figures are out. */
export function target(met, text) {
  if (met) return;
  console.log(`MISSED: ${text}`);
  process.exitCode = 1;
}

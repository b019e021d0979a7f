import type { PrintClient } from "../plugin/client.ts";
import type { FrozenJob } from "./api.ts";

/**
 * A job was checked for the offset that its printer had then. A reprint or the rest of a job may meet another, so its
 * labels are checked against the printer as it is now.
 */
export async function withCurrentOffset(job: FrozenJob, client: Pick<PrintClient, "printers">): Promise<FrozenJob> {
  const isJustChecked = job.reprintOf === null && job.confirmed === 0;
  return isJustChecked ? job : withOffsetOfPrinter(job, client);
}

export async function withOffsetOfPrinter(job: FrozenJob, client: Pick<PrintClient, "printers">): Promise<FrozenJob> {
  if (job.via !== "plugin" && job.via !== "browser") return job;
  // Feeding waits for a plugin that does not answer, and says so.
  const printers = await client.printers().catch(() => []);
  const printer = printers.find(({ id }) => id === job.printerId);
  if (!printer) return job;
  const printOffset = { x: printer.profile?.offsetXMm ?? 0, y: printer.profile?.offsetYMm ?? 0 };
  return { ...job, plan: { ...job.plan, rendering: { ...job.plan.rendering, printOffset } } };
}

// The rows that a job's question is about, with what tells them apart on paper.
import { type RowOnPaper, stripStart } from "../plugin/advice.ts";
import type { JobState } from "../plugin/protocol.ts";
import type { JobPlan } from "./api.ts";
import { dividerName } from "./dividers.ts";
import type { Labels } from "./labels.ts";
import { portionsOf } from "./plan.ts";

export interface DoubtfulRow extends RowOnPaper {
  readonly row: number;
  /** The asset's code, or a divider's room; none when the rows are the template's own. */
  readonly code?: string;
}

/** FNV-1a. */
function hashOf(bits: Uint8Array): number {
  return bits.reduce((hash, byte) => Math.imul(hash ^ byte, 16_777_619), 2_166_136_261);
}

/** The rows as `adviceFor` needs them. Both halves of a mirror print count as copies of one label. */
export async function doubtfulRows(labels: Labels, plan: JobPlan, job: JobState): Promise<DoubtfulRow[]> {
  const start = stripStart(job);
  const portions = [...portionsOf(plan.runs, plan.firstLabel + start, plan.firstLabel + job.sent)];
  const { language } = labels.set.rendering;
  const rows: DoubtfulRow[] = [];
  let end = job.sent;
  for (const { row, count } of portions.reverse()) {
    const look = hashOf((await labels.page(row)).bits);
    if (end < job.confirmed && look !== rows.at(-1)?.look) break;
    end -= count;
    const asset = await labels.asset(row);
    rows.push({
      row,
      first: end,
      count,
      look,
      code: asset?.divider ? dividerName(asset, language) : asset?.assetCoding,
    });
  }
  return rows.reverse();
}

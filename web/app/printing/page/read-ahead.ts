// A check goes through a batch in order, and faster than a call for each part could bring the rows.
import { MAX_PARTS_A_CALL, PART_ROWS, readBatchColumns } from "../../../common/printing/api.ts";
import type { ColumnLoaders } from "../../../common/printing/column-loaders.ts";
import type { LabelColumns } from "../../../common/printing/fields.ts";
import { call } from "../../core/api.ts";
import { columnLoaders } from "../server-loaders.ts";

/** The first call brings one part, so that the check starts at once. Each later one brings as many as it may. */
const callOf = (part: number): number => Math.ceil(part / MAX_PARTS_A_CALL);
const firstPartOf = (callNumber: number): number => (callNumber === 0 ? 0 : (callNumber - 1) * MAX_PARTS_A_CALL + 1);

/** Loaders for one check of a batch of `rowCount` rows. They keep one call ahead of it. */
export function loadersReadingAhead(rowCount: number): ColumnLoaders {
  const calls = new Map<number, Promise<{ parts: LabelColumns[] }>>();

  function read(id: number, callNumber: number): Promise<{ parts: LabelColumns[] }> {
    const parts = callNumber === 0 ? 1 : MAX_PARTS_A_CALL;
    const answer = calls.get(callNumber) ?? call(readBatchColumns, { id, part: firstPartOf(callNumber), parts });
    calls.set(callNumber, answer);
    return answer;
  }

  async function columns(id: number, part: number): Promise<LabelColumns> {
    const current = callOf(part);
    const answer = read(id, current);
    // A call that fails is reported when the check comes to its parts.
    if (firstPartOf(current + 1) * PART_ROWS < rowCount) read(id, current + 1).catch(() => {});
    // A slower thread may still need the call before this one.
    calls.delete(current - 2);
    return (await answer).parts[part - firstPartOf(current)] ?? {};
  }

  return { ...columnLoaders, columns };
}

// A check goes through a batch in order, and faster than a call for each part could bring the rows.
import { MAX_PARTS_A_CALL, PART_ROWS } from "./api.ts";
import type { ColumnLoaders } from "./column-loaders.ts";
import type { LabelColumns } from "./fields.ts";

type PartsReader = (batchId: number, firstPart: number, parts: number) => Promise<LabelColumns[]>;

/** The first call brings one part, so that the check starts at once. Each later one brings as many as it may. */
const callOf = (part: number): number => Math.ceil(part / MAX_PARTS_A_CALL);
const firstPartOf = (call: number): number => (call === 0 ? 0 : (call - 1) * MAX_PARTS_A_CALL + 1);

/** Gives the parts for one check of `rowCount` rows, and keeps one call ahead of it. */
export function readingAhead(rowCount: number, readParts: PartsReader): ColumnLoaders["columns"] {
  const answers = new Map<number, Promise<LabelColumns[]>>();

  function read(batchId: number, call: number): Promise<LabelColumns[]> {
    const answer = answers.get(call) ?? readParts(batchId, firstPartOf(call), call === 0 ? 1 : MAX_PARTS_A_CALL);
    answers.set(call, answer);
    return answer;
  }

  return async (batchId, part) => {
    const call = callOf(part);
    const answer = read(batchId, call);
    // A call that fails is reported when the check comes to its parts.
    if (firstPartOf(call + 1) * PART_ROWS < rowCount) read(batchId, call + 1).catch(() => {});
    // A slower thread may still need the call before this one.
    answers.delete(call - 2);
    return (await answer)[part - firstPartOf(call)] ?? {};
  };
}

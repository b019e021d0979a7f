// An answer with a long list is written in pieces, so that other requests are served in between.
import { batchesOf } from "../../../common/batches.ts";
import { giveWay } from "../work/slices.ts";

const LONG_LIST = 250;
const RECORDS_A_PIECE = 25;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

function isLongList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length > LONG_LIST && isObject(value[0]);
}

/** Whether this is a long list of records, or an object with one somewhere in it. */
export function holdsLongList(value: unknown): value is object {
  return Array.isArray(value) ? isLongList(value) : isObject(value) && Object.values(value).some(holdsLongList);
}

/** The JSON of records that belong in a list, without its brackets. */
export async function* recordPieces(records: readonly unknown[]): AsyncGenerator<string> {
  const began = performance.now();
  let separator = "";
  for (const batch of batchesOf(records, RECORDS_A_PIECE)) {
    yield separator + JSON.stringify(batch).slice(1, -1);
    separator = ",";
    await giveWay(began);
  }
}

/** Together, the pieces are `JSON.stringify(value)`. */
export async function* jsonPieces(value: unknown): AsyncGenerator<string> {
  if (isLongList(value)) {
    yield "[";
    yield* recordPieces(value);
    yield "]";
  } else if (holdsLongList(value)) {
    let separator = "";
    yield "{";
    for (const [key, field] of Object.entries(value)) {
      if (field === undefined) continue;
      yield `${separator}${JSON.stringify(key)}:`;
      yield* jsonPieces(field);
      separator = ",";
    }
    yield "}";
  } else {
    yield JSON.stringify(value);
  }
}

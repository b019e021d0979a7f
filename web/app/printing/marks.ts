// Which assets are printed. The server has the answer, the same for everyone. This browser keeps the marks of its own
// prints, which stand in when the server cannot be asked, and remembers which marks its user has cleared.
import { useQuery } from "@tanstack/react-query";
import Dexie, { type Table } from "dexie";
import { useLiveQuery } from "dexie-react-hooks";
import { useMemo } from "react";
import { readMarks } from "../../common/printing/api.ts";
import { call } from "../core/api.ts";

interface MarkRow {
  readonly assetId: number;
  /** The time of the print whose mark was cleared. A later print marks the asset again. */
  readonly clearedPrint?: number;
}

const database = new Dexie("tagstock-print-marks");
database.version(1).stores({ marks: "assetId" });
// No two companies share an id.
const table: Table<MarkRow, number> = database.table("marks");

export type Mark = "printed" | "unknown" | "cleared" | "unprinted";

export interface Marks {
  of(assetId: number): Mark;
  readonly printed: ReadonlySet<number>;
  readonly unknown: ReadonlySet<number>;
  /** Clears the marks of `printed`, in this browser. */
  clear(): Promise<void>;
}

/** A browser that forbids storage simply keeps no marks. */
export async function addPrintMarks(assetIds: readonly number[]): Promise<void> {
  await table.bulkPut(assetIds.map((assetId) => ({ assetId }))).catch(() => {});
}

function useOwnRows(assetIds: readonly number[]): ReadonlyMap<number, MarkRow> | undefined {
  return useLiveQuery(async () => {
    const low = assetIds.reduce((a, b) => Math.min(a, b), assetIds[0] ?? 0);
    const high = assetIds.reduce((a, b) => Math.max(a, b), low);
    const inRange = table.where("assetId").between(low, high, true, true);
    const rows = await inRange.toArray().catch(() => []);
    return new Map(rows.map((row) => [row.assetId, row]));
  }, [assetIds]);
}

/** `printTimes` has the printed assets, and `unknown` those that an unfinished job may have printed. */
function marksOf(
  printTimes: ReadonlyMap<number, number>,
  unknown: ReadonlySet<number>,
  own: ReadonlyMap<number, MarkRow>,
): Marks {
  const standing = [...printTimes].filter(([id, at]) => at > (own.get(id)?.clearedPrint ?? -1));
  const printed = new Set(standing.map(([id]) => id));
  return {
    printed,
    unknown,
    of(assetId) {
      if (printed.has(assetId)) return "printed";
      if (unknown.has(assetId)) return "unknown";
      return printTimes.has(assetId) ? "cleared" : "unprinted";
    },
    async clear() {
      await table.bulkPut(standing.map(([assetId, clearedPrint]) => ({ assetId, clearedPrint })));
    },
  };
}

/** Undefined until they are known. `assetIds` are those of the batch. */
export function usePrintMarks(batchId: number | undefined, assetIds: readonly number[]): Marks | undefined {
  const own = useOwnRows(assetIds);
  const { data, isError } = useQuery({
    // The ids are too many for a key.
    queryKey: [readMarks.path, batchId, assetIds.length],
    queryFn: ({ signal }) => call(readMarks, { ids: [...assetIds] }, { signal }),
    enabled: assetIds.length > 0,
    gcTime: 0,
  });
  return useMemo(() => {
    if (!own) return undefined;
    if (!isError) return data && marksOf(new Map(data.printed), new Set(data.unknown), own);
    const printedHere = assetIds.filter((id) => own.has(id));
    const others = assetIds.filter((id) => !own.has(id));
    return marksOf(new Map(printedHere.map((id) => [id, 0])), new Set(others), own);
  }, [assetIds, own, data, isError]);
}

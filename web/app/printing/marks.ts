// Which assets were printed from this browser. Everyone's prints are in the assets' history on the server.
import Dexie, { type Table } from "dexie";
import { useLiveQuery } from "dexie-react-hooks";
import { useMemo } from "react";

const database = new Dexie("tagstock-print-marks");
database.version(1).stores({ marks: "assetId" });
// No two companies share an id.
const marks: Table<{ assetId: number }, number> = database.table("marks");

/** A browser that forbids storage simply keeps no marks. */
export async function addPrintMarks(assetIds: readonly number[]): Promise<void> {
  await marks.bulkPut(assetIds.map((assetId) => ({ assetId }))).catch(() => {});
}

export function clearPrintMarks(assetIds: Iterable<number>): Promise<void> {
  return marks.bulkDelete([...assetIds]);
}

/** Those of the assets that are marked. */
export function usePrintMarks(assetIds: readonly number[]): ReadonlySet<number> {
  const low = assetIds.reduce((a, b) => Math.min(a, b), assetIds[0] ?? 0);
  const high = assetIds.reduce((a, b) => Math.max(a, b), low);
  const inRange = useLiveQuery(
    () =>
      marks
        .where("assetId")
        .between(low, high, true, true)
        .primaryKeys()
        .catch(() => []),
    [low, high],
  );
  return useMemo(() => {
    const marked = new Set(inRange);
    return new Set(assetIds.filter((id) => marked.has(id)));
  }, [inRange, assetIds]);
}

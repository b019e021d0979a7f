import type { UseQueryResult } from "@tanstack/react-query";
import type { Destination } from "../../../common/printing/api.ts";
import { listSharedPrinters, type SharedPrinter } from "../../../common/printing/sharing/api.ts";
import { useLookup } from "../../core/queries.ts";
import { useStored } from "../../core/stored.ts";
import { useDetection } from "../plugin/connection.ts";
import { currentPrinter } from "../remembered.ts";

export const STATION_PATH = "/print/station";

const WHILE_BUSY_MS = 1000;
const WHILE_IDLE_MS = 4000;

/** A company that shares no printer is not asked again and again. */
function refreshInterval(printers: readonly SharedPrinter[] | undefined): number | false {
  if (!printers) return WHILE_IDLE_MS;
  if (printers.length === 0) return false;
  const isBusy = printers.some(({ station, queue }) => station === "ready" && queue.length > 0);
  return isBusy ? WHILE_BUSY_MS : WHILE_IDLE_MS;
}

export function useSharedPrinters(): UseQueryResult<{ printers: SharedPrinter[] }> {
  return useLookup(listSharedPrinters, {}, { refetchInterval: ({ state }) => refreshInterval(state.data?.printers) });
}

/** Whether the user shares this printer of her computer as `shared`. */
export function isOwnPrinter(shared: SharedPrinter, { via, printerId }: Destination): boolean {
  return shared.via === via && shared.own?.printerId === printerId;
}

/** On a phone, or a computer that has not used a plugin of its own, a shared printer is all that is needed. */
export function useNeedsNoPlugin(): boolean {
  const printers = useSharedPrinters().data?.printers ?? [];
  const hasNoPlugin = useDetection()?.state === "missing";
  const usesOwnPlugin = useStored(currentPrinter).startsWith("plugin:");
  return hasNoPlugin && !usesOwnPlugin && printers.some(({ isShared }) => isShared);
}

/** Nothing more comes out until someone goes to the printer or its computer. */
export function needsSomeone({ station, queue: [job] }: SharedPrinter): boolean {
  if (station !== "ready") return station !== "away";
  if (!job) return false;
  const status = job.state?.status;
  return job.isLost || status === "fault" || status === "question" || status === "paused";
}

// The JSON in the rows of shared printers and their jobs.
import { z } from "zod";
import { jobCommand } from "../../../../common/printing/sharing/api.ts";
import { printerProfile, stateAtPrinter } from "../../../../common/printing/sharing/plugin-shapes.ts";
import { stopReason } from "../../../../common/printing/sharing/station-api.ts";

interface JsonColumn<T> {
  write(value: T): string;
  read(text: string | null): T | null;
}

function jsonColumn<T>(value: z.ZodType<T>): JsonColumn<T> {
  const stored = z.object({ version: z.literal(1), value });
  return {
    write: (given) => JSON.stringify({ version: 1, value: given }),
    read: (text) => (text === null ? null : stored.parse(JSON.parse(text)).value),
  };
}

export const storedProfile = jsonColumn(printerProfile);
export const storedState = jsonColumn(stateAtPrinter);
export const storedCommand = jsonColumn(z.object({ id: z.number(), what: jobCommand }));
export const storedReason = jsonColumn(stopReason);

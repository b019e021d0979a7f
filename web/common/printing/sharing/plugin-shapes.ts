// What a station passes on of its plugin's answers. The server stores it, so here it has a schema.
import { z } from "zod";
import { finishingsOf } from "../../plugin/catalogue.ts";
import {
  type FaultCode,
  type JobState,
  MODEL_LANGUAGES,
  PRINTER_LANGUAGES,
  type PrinterProfile,
} from "../../plugin/protocol.ts";
import { FAULTS } from "../failures.ts";

const count = z.int().min(0);

export const printerProfile = z.object({
  language: z.enum([...PRINTER_LANGUAGES, ...MODEL_LANGUAGES]),
  model: z.string().max(100).nullable(),
  roll: z.string().max(100).nullable(),
  dpi: z.int().min(50).max(1200),
  headWidthMm: z.number().positive().nullable(),
  offsetXMm: z.number(),
  offsetYMm: z.number(),
  across: z.int().min(1),
  gutterMm: z.number().min(0),
  // ZPL has them all.
  finishing: z.enum(finishingsOf("zpl")),
  rfid: z.boolean(),
  tidBytes: count,
  readStatus: z.boolean(),
  invert: z.boolean(),
  portion: count,
}) satisfies z.ZodType<PrinterProfile>;

const MOST_DETAIL_CHARACTERS = 500;

/** The whole company sees this, so it names no job: the plugin may hold those of other sites and companies. */
export const stateAtPrinter = z.object({
  status: z.enum(["printing", "waiting", "paused", "fault", "question", "done", "cancelled"]),
  total: count,
  next: count,
  room: count,
  sent: count,
  confirmed: count,
  reportsStatus: z.boolean().nullable(),
  fault: z
    .object({ code: z.enum(Object.keys(FAULTS) as FaultCode[]), detail: z.string().max(MOST_DETAIL_CHARACTERS) })
    .nullable(),
  question: z
    .object({
      reason: z.enum(["connection-lost", "restart", "end", "first", "fault", "tag-unread", "cancelled"]),
      from: count,
      to: count,
    })
    .nullable(),
  voids: count.optional(),
  revision: z.number(),
});
export type StateAtPrinter = z.output<typeof stateAtPrinter>;

export function toPassOn(state: JobState): StateAtPrinter {
  const fault = state.fault && { ...state.fault, detail: state.fault.detail.slice(0, MOST_DETAIL_CHARACTERS) };
  return stateAtPrinter.parse({ ...state, fault } satisfies StateAtPrinter);
}

/** For the pages that show a job at this computer's plugin. `id` only tells the job from others on the page. */
export function asJobState(id: number, state: StateAtPrinter): JobState {
  return { ...state, id: `shared-${id}`, name: "", printerId: "", waitingFor: null, file: null };
}

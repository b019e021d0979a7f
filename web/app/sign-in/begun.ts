// What a tab keeps while it is at the provider. No other tab or browser has it, so no other can finish the sign-in.
import { z } from "zod";

const KEY = "tagstock.sign-in";
const begun = z.object({ ticket: z.string(), wanted: z.string() });
type Begun = z.output<typeof begun>;

export function keepBegun(value: Begun): void {
  sessionStorage.setItem(KEY, JSON.stringify(value));
}

export function readBegun(): Begun | undefined {
  return begun.safeParse(JSON.parse(sessionStorage.getItem(KEY) ?? "null")).data;
}

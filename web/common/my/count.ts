import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { id, paging, text } from "../api/fields.ts";
import { MAX_SCAN_LENGTH } from "../inventory/model.ts";
import type { Message } from "../language.ts";
import { myAsset } from "./assets.ts";

export const OWN_COUNT_STATES = ["pending", "explained", "counted"] as const;
export type OwnCountState = (typeof OWN_COUNT_STATES)[number];

export const myCount = endpoint({
  method: "GET",
  path: "/api/My/Count",
  summary: "The caller's assets in the open inventories that ask staff to count, pending ones first",
  access: "employee",
  input: z.object(paging),
  output: z.object({
    orders: z.array(z.string()).describe("Their names"),
    total: z.number(),
    pending: z.number(),
    assets: z.array(
      myAsset.pick({ id: true, code: true, name: true, location: true }).extend({ state: z.enum(OWN_COUNT_STATES) }),
    ),
  }),
});
export type MyCount = z.output<typeof myCount.output>;

export const scanOwn = endpoint({
  method: "POST",
  path: "/api/My/Count/Scan",
  summary: "Confirm assets by what their labels say. Each counts as the caller's own word, in all those inventories",
  access: "employee",
  input: z.object({ texts: z.array(text(MAX_SCAN_LENGTH).min(1)).min(1).max(20) }),
  output: z.array(
    z.object({
      outcome: z.enum(["found", "already", "notAsked"]).describe("`notAsked` does not tell whether it is an asset"),
      code: z.string(),
      name: z.string(),
    }),
  ),
});
export type OwnScanAnswer = z.output<typeof scanOwn.output>[number];

export const EXCUSES = {
  cannotFind: { zh: "找不到", en: "I cannot find it" },
  elsewhere: { zh: "在别人那里", en: "Someone else has it" },
  cannotScan: { zh: "在我这里，但扫不了标签", en: "I have it, but cannot scan its label" },
} as const satisfies Record<string, Message>;
export type Excuse = keyof typeof EXCUSES;

export const explainOwn = endpoint({
  method: "POST",
  path: "/api/My/Count/Explain",
  summary: "Say why an asset cannot be confirmed. That becomes a note of the inventory, and the asset stays pending",
  access: "employee",
  input: z.object({
    assetId: id,
    excuse: z.enum(Object.keys(EXCUSES) as Excuse[]),
    text: text(500).default(""),
  }),
  output: noOutput,
});

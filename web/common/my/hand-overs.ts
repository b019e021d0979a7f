import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { flag, id, moment, optional, paging, text } from "../api/fields.ts";
import { receipt, receiptPage, strokes } from "../transactions/receipts.ts";
import { myAsset } from "./assets.ts";

export const myHandOvers = endpoint({
  method: "GET",
  path: "/api/My/HandOvers",
  summary: "The operations for which the caller was asked to sign, the newest first",
  access: "employee",
  input: z.object({ waiting: optional(flag), ...paging }),
  output: receiptPage,
});

export const myHandOver = endpoint({
  method: "GET",
  path: "/api/My/HandOver",
  summary: "One of them, with a page of its assets as the slip has them",
  access: "employee",
  input: z.object({ id, ...paging }),
  output: receipt.extend({
    depositSite: z.string(),
    planReturnTime: moment.nullable(),
    assetState: z.string().describe("Their condition, as the clerk noted it"),
    lines: z.array(
      myAsset.pick({
        id: true,
        code: true,
        name: true,
        specifications: true,
        serial: true,
        quantity: true,
        unit: true,
      }),
    ),
  }),
});
export type MyHandOver = z.output<typeof myHandOver.output>;

export const signHandOver = endpoint({
  method: "POST",
  path: "/api/My/HandOver/Sign",
  summary: "Accept it. The signature stays on the slip, and the operation cannot be deleted any more",
  access: "employee",
  input: z.object({ id, strokes }),
  output: noOutput,
});

export const disputeHandOver = endpoint({
  method: "POST",
  path: "/api/My/HandOver/Dispute",
  summary: "Object to it. The register does not change; those who may enter such an operation are told",
  access: "employee",
  input: z.object({ id, objection: text(500).min(1) }),
  output: noOutput,
});

// What a staff member is told of herself and of the assets that she holds. No amount is among it.
import { z } from "zod";
import { endpoint, noInput } from "../api/endpoint.ts";
import { moment, optional, pageLength, paging, text } from "../api/fields.ts";
import { AssetStatus } from "../assets/model.ts";

export const myProfile = endpoint({
  method: "GET",
  path: "/api/My",
  summary: "Who the caller is, as a staff member",
  access: "employee",
  input: noInput,
  output: z.object({
    staffId: z.number().nullable().describe("Null for a login that is linked to no staff member"),
    name: z.string(),
    departmentName: z.string(),
    companyName: z.string(),
    timeZone: z.string(),
    byLink: z.boolean().describe("The caller has a personal link, not a login"),
    isOpen: z.boolean().describe("The company's setting `myAssets`"),
  }),
});
export type Me = z.output<typeof myProfile.output>;

export const myAsset = z.object({
  id: z.number(),
  code: z.string(),
  name: z.string(),
  specifications: z.string(),
  serial: z.string(),
  quantity: z.number(),
  unit: z.string(),
  location: z.string(),
  status: z.enum(AssetStatus),
  dueTime: moment.nullable().describe("When a loan is to be returned"),
});
export type MyAsset = z.output<typeof myAsset>;

export const myAssets = endpoint({
  method: "GET",
  path: "/api/My/Assets",
  summary: "What the caller uses, has borrowed, or will get back from repair, in the order of the codes",
  access: "employee",
  input: z.object({
    keyword: optional(text(100)).describe("Part of a code or a name"),
    ...paging,
    length: pageLength(100),
  }),
  output: z.object({ total: z.number(), assets: z.array(myAsset) }),
});

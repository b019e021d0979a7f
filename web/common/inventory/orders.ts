import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import {
  flag,
  id,
  idList,
  MAX_PAGE_LENGTH,
  moment,
  numeric,
  optional,
  pageLength,
  paging,
  revision,
  text,
} from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { exactSelection } from "../assets/query.ts";
import { LIMITS } from "../limits.ts";
import { COUNT_RESULTS, InventoryStatus } from "./model.ts";

export const inventoryErrors = defineErrors({
  nothingToCount: { zh: "没有符合条件的资产，未创建盘点单。", en: "No asset matches, so no order was created." },
  unknownCounter: {
    zh: "所选盘点人已不存在或已停用。",
    en: "One of the chosen counters has been removed, or their account is closed.",
  },
  counterSeesNothing: {
    zh: "{{name}} 的授权范围内没有本盘点单的资产，不能担任盘点人。",
    en: "{{name}} cannot be a counter: none of this order's assets is within their scope.",
  },
  orderClosed: { http: 409, zh: "该盘点单已结束。", en: "This order is finished." },
  noLongerLost: {
    http: 409,
    zh: "{{code}} 已被扫到、修改或处理过，不能再按盘亏报废",
    en: "{{code}} has been scanned, changed or settled, so it cannot be written off as lost",
  },
  orderOpen: { http: 409, zh: "请先结束盘点，再处理差异。", en: "Finish the order before you settle its differences." },
  orderTooWide: {
    http: 403,
    statusCode: 4,
    zh: "该盘点单含有您授权范围之外的资产。",
    en: "This order has assets that are not within your authorized scope.",
  },
});

export const MAY_MANAGE = [Permission.inventory] as const;

/** -1 and 0 are any. */
export const statusFilter = optional(numeric(z.literal([-1, 0, ...Object.values(InventoryStatus)])));
const counts = z.record(z.enum(COUNT_RESULTS), z.number());
const counter = z.object({ id: z.number(), name: z.string() });

export const order = z.object({
  id: z.number(),
  anlageninventurId: z.number(),
  name: z.string(),
  status: z.enum(InventoryStatus),
  counters: z.array(counter),
  creator: z.string(),
  createTime: moment,
  finishTime: moment.nullable(),
  counts: counts.describe("Within the user's scope"),
  wronglyWrittenOff: z.number().describe("Assets that are scrapped as lost, though somebody has scanned them"),
  mayCount: z.boolean(),
  revision: z.string().describe("Of its name, its counters and whether it is finished"),
});
export type Order = z.output<typeof order>;

const orderList = {
  method: "GET",
  summary: "List inventory orders, newest first",
  access: "user",
  input: z.object({
    status: statusFilter,
    open: optional(flag),
    keyword: optional(text(100)),
    location: paging.location,
    length: pageLength(MAX_PAGE_LENGTH),
  }),
  output: z.object({ filterAnlageninventurCount: z.number(), anlageninventurs: z.array(order) }),
} as const;
export const listOrders = endpoint({ ...orderList, path: "/api/Anlageninventur" });
export const listOrdersAlias = endpoint({ ...orderList, path: "/api/Anlageninventur/List" });

export const orderDetails = endpoint({
  method: "GET",
  path: "/api/Anlageninventur/Details",
  summary: "One order, with its progress by department",
  access: "user",
  input: z.object({ anlageninventurId: id }),
  output: order.extend({
    departments: z.array(z.object({ id: z.number(), path: z.string(), counts })),
    lateScans: z.number(),
    notes: z.number().describe("How many notes and photos its counters have added"),
    selfCount: z
      .object({ askTime: moment, remindTime: moment.nullable() })
      .nullable()
      .describe("Set once staff have been asked to confirm their own assets"),
    ownWord: z.number().describe("The found assets that nobody but their own user has counted"),
    companyName: z.string(),
    timeZone: z.string().describe("The company's; for a finished order, as it was then"),
    currency: z.string().describe("Likewise"),
  }),
});
export type OrderDetails = z.output<typeof orderDetails.output>;

export const saveOrder = endpoint({
  method: "POST",
  path: "/api/Anlageninventur",
  summary:
    "Create an order of the assets that match everything given; with an id, change an open order's name and counters",
  access: MAY_MANAGE,
  bodyLimit: LIMITS.selectionBodyBytes,
  input: z.object({
    id: optional(id),
    anlageninventurId: optional(id),
    revision,
    name: text(100).min(1),
    counters: idList
      .optional()
      .describe("Users who may count in it without the inventory permission. Absent leaves them"),
    departments: idList.default([]),
    classifications: idList.default([]),
    locations: z.array(text(200).min(1)).max(50).default([]).describe("Parts of locations"),
    selection: exactSelection.optional(),
    includeScrapped: flag.default(false),
  }),
  output: z.number(),
});

export const finishOrder = endpoint({
  method: "POST",
  path: "/api/Anlageninventur/Finish",
  summary: "Close an order: what is still pending is missing",
  access: MAY_MANAGE,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const deleteOrder = endpoint({
  method: "DELETE",
  path: "/api/Anlageninventur",
  summary: "Delete an order with its results. Operations made from it stay",
  access: MAY_MANAGE,
  input: z.object({ id, revision }),
  output: noOutput,
});

export const listCounters = endpoint({
  method: "GET",
  path: "/api/Anlageninventur/Counters",
  summary: "The users to whom an order can be assigned",
  access: MAY_MANAGE,
  input: noInput,
  output: z.array(counter),
});

export const inventoryVersion = endpoint({
  method: "GET",
  path: "/api/AnlageninventurVersion",
  summary: "A text that changes whenever an order does",
  access: "user",
  input: noInput,
  output: z.object({ version: z.string() }),
});

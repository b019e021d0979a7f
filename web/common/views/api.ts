// A view is the asset list's filter, order and columns under a name. It holds no assets: whoever opens it lists her own.
import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { flag, id, optional, revision, text } from "../api/fields.ts";
import { assetFilter, assetOrder } from "../assets/filter.ts";

export const VIEW_NAME_LENGTH = 60;

export const viewErrors = defineErrors({
  viewNameEmpty: { zh: "请输入视图的名称", en: "Please name the view" },
  viewNameTaken: { zh: "已有名为“{{name}}”的视图", en: "There is already a view named “{{name}}”" },
  viewNotYours: {
    http: 403,
    statusCode: 4,
    zh: "只有保存它的人和管理员可以修改这个视图。您可以另存一份。",
    en: "Only its author and the admin can change this view. You can save a copy of your own.",
  },
  tooManyViews: {
    zh: "每人最多有 {{limit}} 个自己的视图，公司最多有 {{limit}} 个共享视图。请先删除不用的。",
    en: "A user can keep {{limit}} views, and a company can share {{limit}}. Delete one first.",
  },
  viewTooLarge: {
    zh: "视图最大 {{limit}}，请缩短粘贴的清单或减少筛选条件。",
    en: "A view can hold {{limit}}. Shorten the pasted list, or use fewer filters.",
  },
});

/** A misspelt filter is refused, since without it the view would show more than its name says. */
export const viewContent = z.object({
  filter: assetFilter.strict(),
  ...assetOrder.shape,
  columns: z.array(text(300)).describe("As the list's address names them. None for the reader's own choice"),
});
export type ViewContent = z.output<typeof viewContent>;

const savedView = z.object({
  id: z.number(),
  name: z.string(),
  isShared: z.boolean(),
  userName: z.string().describe("Its author; blank if that user has been removed"),
  mayChange: z.boolean(),
  filter: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).describe("For the list of assets"),
  sortKey: z.string().optional(),
  isASC: z.boolean().optional(),
  columns: z.array(z.string()),
  revision: z.string(),
});
export type SavedView = z.output<typeof savedView>;

export const listViews = endpoint({
  method: "GET",
  path: "/api/View/List",
  summary: "One's own views of the asset list, and the shared ones. Those that filter by an amount need prices",
  access: "user",
  input: noInput,
  output: z.object({ views: z.array(savedView) }),
});

export const saveView = endpoint({
  method: "POST",
  path: "/api/View",
  summary: "Save a view of the asset list; with an id, change one. Without content, it keeps what it shows",
  access: "user",
  input: z
    .object({
      id: optional(id),
      revision,
      name: text(VIEW_NAME_LENGTH),
      isShared: flag.describe("With everyone in the company"),
      content: viewContent.optional(),
    })
    .refine(({ id, content }) => id || content, { path: ["content"], message: "A new view needs its content" }),
  output: z.object({ id: z.number() }),
});

export const deleteView = endpoint({
  method: "DELETE",
  path: "/api/View",
  summary: "Delete one's own view. The admin can delete any shared one",
  access: "user",
  input: z.object({ id, revision }),
  output: noOutput,
});

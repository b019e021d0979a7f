import { z } from "zod";
import { endpoint, noOutput } from "../api/endpoint.ts";
import { id, optional, paging } from "../api/fields.ts";
import { line, wording } from "./content.ts";

export const inboxMessage = z.object({
  id: z.number(),
  topic: z.string(),
  time: z.string(),
  title: wording,
  lines: z.array(line),
  link: z.string().nullable(),
  isRead: z.boolean(),
});
export type InboxMessage = z.output<typeof inboxMessage>;

export const inboxPage = z.object({ total: z.number(), unread: z.number(), messages: z.array(inboxMessage) });
export type InboxPage = z.output<typeof inboxPage>;

export const listMessages = endpoint({
  method: "GET",
  path: "/api/Message/List",
  summary: "One's own messages, the newest first",
  access: "employee",
  input: z.object(paging),
  output: inboxPage,
});

export const readMessages = endpoint({
  method: "POST",
  path: "/api/Message/Read",
  summary: "Mark one's own messages as read",
  access: "employee",
  input: z.object({
    fromId: optional(id).describe("The oldest one that was seen. Earlier ones stay unread, unless this is left out"),
    throughId: id.describe("The newest one that was seen. Later ones stay unread"),
  }),
  output: noOutput,
});

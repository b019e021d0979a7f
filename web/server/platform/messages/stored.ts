// The JSON in the tables of messages.
import { z } from "zod";
import type { Message } from "../../../common/language.ts";
import { type SmtpServer, smtpServer } from "../../../common/messages/channels.ts";
import { type Content, line, shortened, wording } from "../../../common/messages/content.ts";

const storedContent = z.object({
  version: z.literal(1),
  title: wording,
  lines: z.array(line),
  link: z.string().optional(),
});
type StoredContent = z.output<typeof storedContent>;

const storedEvent = z.object({ version: z.literal(1), departmentId: z.number().nullable(), data: z.unknown() });
type StoredEvent = z.output<typeof storedEvent>;

export function contentJson({ title, lines = [], link }: Content): string {
  return JSON.stringify({ version: 1, title, lines: shortened(lines), link } satisfies StoredContent);
}

export function readContent(json: string): StoredContent {
  return storedContent.parse(JSON.parse(json));
}

export function eventJson(data: unknown, departmentId: number | null): string {
  return JSON.stringify({ version: 1, departmentId, data } satisfies StoredEvent);
}

export function readEvent(json: string): StoredEvent {
  return storedEvent.parse(JSON.parse(json));
}

export function readTopics(json: string): string[] {
  return z.array(z.string()).parse(JSON.parse(json));
}

export function readSmtp(json: string | null): SmtpServer | null {
  return json === null ? null : smtpServer.parse(JSON.parse(json));
}

export function readProblem(json: string | null): Message | null {
  return json === null ? null : wording.parse(JSON.parse(json));
}

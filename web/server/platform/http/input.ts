import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type Endpoint, isWrite, REQUEST_KEY } from "../../../common/api/endpoint.ts";
import { apiErrors } from "../../../common/api/errors.ts";
import type { Language } from "../../../common/language.ts";

const LOCALES = { zh: z.locales.zhCN().localeError, en: z.locales.en().localeError };
const MAX_DEPTH = 32;

const reasons = {
  nul: { zh: "文本中不能含有 NUL 字符", en: "text cannot contain the NUL character" },
  deep: { zh: "嵌套层数过多", en: "it is nested too deeply" },
  keyLength: {
    zh: `应为 ${REQUEST_KEY.minLength} 至 ${REQUEST_KEY.maxLength} 个字符`,
    en: `it must have ${REQUEST_KEY.minLength} to ${REQUEST_KEY.maxLength} characters`,
  },
};

/** PostgreSQL cannot store NUL, so neither database is given one. */
function refuseNul(value: unknown, field: string, depth: number): void {
  if (typeof value === "string" && value.includes("\0")) throw apiErrors.invalid({ field, reason: reasons.nul });
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) throw apiErrors.invalid({ field, reason: reasons.deep });
  for (const [key, item] of Object.entries(value)) refuseNul(item, field || key, depth + 1);
}

export function readInput(schema: z.ZodType, request: FastifyRequest, language: Language): unknown {
  const { body = {} } = request;
  if (typeof body !== "object" || Array.isArray(body)) throw apiErrors.unreadable();
  const given = { ...(request.query as object), ...body };
  refuseNul(given, "", 0);
  const result = schema.safeParse(given, { error: LOCALES[language] });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.join(".") || "-";
  throw apiErrors.invalid({ field, reason: issue?.message ?? "" }, { field });
}

/** The request key of a write, if it was sent with one. */
export function readKey(endpoint: Endpoint, input: unknown, request: FastifyRequest): string | undefined {
  if (!isWrite(endpoint)) return undefined;
  const inBody = endpoint.keyField && (input as Record<string, string | undefined>)[endpoint.keyField];
  if (inBody) return inBody;
  const key = request.headers[REQUEST_KEY.header.toLowerCase()];
  if (typeof key !== "string") return undefined;
  if (key.length >= REQUEST_KEY.minLength && key.length <= REQUEST_KEY.maxLength) return key;
  throw apiErrors.invalid({ field: REQUEST_KEY.header, reason: reasons.keyLength }, { field: REQUEST_KEY.header });
}

export function bearerToken(authorization: string | undefined): string {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
}

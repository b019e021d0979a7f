import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { apiErrors } from "../../../common/api/errors.ts";
import type { Language } from "../../../common/language.ts";

const LOCALES = { zh: z.locales.zhCN().localeError, en: z.locales.en().localeError };
const MAX_DEPTH = 32;

const reasons = {
  nul: { zh: "文本中不能含有 NUL 字符", en: "text cannot contain the NUL character" },
  deep: { zh: "嵌套层数过多", en: "it is nested too deeply" },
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

export function bearerToken(authorization: string | undefined): string {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "";
}

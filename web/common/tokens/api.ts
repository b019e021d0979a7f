import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { id, numeric, optional, text } from "../api/fields.ts";

export const DEFAULT_TOKEN_DAYS = 90;

export const tokenErrors = defineErrors({
  tokenNameEmpty: { zh: "请输入令牌的名称", en: "Please name the token" },
  tokenByToken: {
    http: 403,
    statusCode: 4,
    zh: "API 令牌不能再创建令牌，请先登录。",
    en: "An API token cannot create another. Log in first.",
  },
  tooManyTokens: {
    zh: "每个用户最多有 {{limit}} 个令牌，请先撤销不用的。",
    en: "A user can have {{limit}} tokens at most. Revoke one first.",
  },
});

const apiToken = z.object({
  id: z.number(),
  name: z.string(),
  userName: z.string(),
  createTime: z.string(),
  expireTime: z.string().nullable(),
  lastUseTime: z.string().nullable().describe("To the hour"),
});
export type ApiToken = z.output<typeof apiToken>;

export const listTokens = endpoint({
  method: "GET",
  path: "/api/Token/List",
  summary: "One's own API tokens; for the admin, the whole company's",
  access: "user",
  input: noInput,
  output: z.object({ tokens: z.array(apiToken) }),
});

export const createToken = endpoint({
  method: "POST",
  path: "/api/Token",
  summary: "Create an API token with one's own rights. It is shown only this once",
  access: "user",
  input: z.object({
    name: text(100),
    days: optional(z.union([z.literal("unlimited"), numeric(z.int().min(1).max(3650))])).describe(
      `How long it lasts: ${DEFAULT_TOKEN_DAYS} days unless given. "unlimited" is until it is revoked`,
    ),
  }),
  output: z.object({ id: z.number(), token: z.string() }),
});

export const revokeToken = endpoint({
  method: "DELETE",
  path: "/api/Token",
  summary: "Revoke an API token",
  access: "user",
  endsLogin: true,
  input: z.object({ id }),
  output: noOutput,
});

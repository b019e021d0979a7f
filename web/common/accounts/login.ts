import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { optional, text } from "../api/fields.ts";
import { AssetScope } from "../api/permissions.ts";
import { companySettings } from "../company/settings.ts";

export const loginErrors = defineErrors({
  wrongPassword: { http: 401, statusCode: 7, zh: "用户名或密码错误", en: "Incorrect username or password" },
  accountTaken: { http: 409, statusCode: 8, zh: "该账号已被注册", en: "This account has already been registered" },
});

export const profile = z.object({
  Id: z.number().describe("The company, which is also the root department"),
  LoginID: z.number().describe("The user"),
  loginID: z.number(),
  CompanyName: z.string(),
  userName: z.string(),
  staffId: z.number().nullable(),
  IsAdmin: z.boolean(),
  IsVip: z.boolean(),
  AssetAuthorizationType: z.enum(AssetScope),
  CustomAssetAuthorizationDepts: z.array(z.number()),
  permissions: z.array(z.number()),
  settings: companySettings,
});
export type Profile = z.output<typeof profile>;

export const login = endpoint({
  method: "POST",
  path: "/api/Login",
  summary: "Log in. The password is the upper-case hex MD5 of the trimmed text",
  access: "public",
  input: z.object({ email: optional(text(200)), phoneNumber: optional(text(200)), password: text(200) }),
  output: profile.extend({ token: z.string() }),
});

export const currentLogin = endpoint({
  method: "GET",
  path: "/api/Login",
  summary: "The logged-in user and their rights",
  access: "user",
  input: noInput,
  output: profile,
});

export const logout = endpoint({
  method: "DELETE",
  path: "/api/Login",
  summary: "Log out",
  access: "user",
  input: noInput,
  output: noOutput,
});

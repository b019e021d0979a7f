import { z } from "zod";
import { endpoint, noInput, noOutput } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { AssetScope } from "../api/permissions.ts";
import { companySettings } from "../company/settings.ts";
import { accountFields, passwordField } from "./account.ts";

export const loginErrors = defineErrors({
  wrongPassword: { http: 401, statusCode: 7, zh: "用户名或密码错误", en: "Incorrect username or password" },
  accountClosed: {
    http: 403,
    statusCode: 7,
    zh: "该账号已被停用，请联系公司管理员。",
    en: "This account has been closed. Ask your company's admin.",
  },
  passwordsRefused: {
    http: 403,
    statusCode: 7,
    zh: "公司要求使用企业账号登录。",
    en: "Your company asks you to use its company sign-in.",
  },
  tooOften: {
    http: 429,
    statusCode: 15,
    zh: "尝试过于频繁，请 {{wait}}后再试。",
    en: "Too many attempts. Try again in {{wait}}.",
  },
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
  routes: z.array(z.string()).describe("The paths of the main screens that the user may open"),
  IsTemplateUser: z.boolean().describe("May keep private label templates"),
  Data: z.object({ templateUserId: z.number().describe("Who owns the private templates: the company") }),
  usesRequests: z.boolean().describe("The company has set rules for requests and approvals"),
  settings: companySettings,
  companyRevision: z.string().describe("The revision of the company's name and settings"),
});
export type Profile = z.output<typeof profile>;

export const newLogin = profile.extend({ token: z.string() });
export type NewLogin = z.output<typeof newLogin>;

export const login = endpoint({
  method: "POST",
  path: "/api/Login",
  summary: "Log in, and get a bearer token. The refusal twoFactorNeeded holds the ticket for a second step",
  access: "public",
  input: z.object({ ...accountFields, password: passwordField }),
  output: newLogin,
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
  endsLogin: true,
  input: noInput,
  output: noOutput,
});

// Every setting of the operator, in one table. A flag wins over its TAGSTOCK_… variable.
import { z } from "zod";
import { defineErrors } from "../../../common/api/errors.ts";
import { flag, numeric } from "../../../common/api/fields.ts";
import { LANGUAGES } from "../../../common/language.ts";
import { DEFAULT_PLUGIN_ADDRESS } from "../../../common/plugin/protocol.ts";
import { internalHost } from "./internal-hosts.ts";
import { serverPrinter } from "./server-printers.ts";
import { shopFile } from "./shop-file.ts";

const errors = defineErrors({
  badSetting: { zh: "设置 {{name}} 有误：{{reason}}", en: "The setting {{name}} is wrong: {{reason}}" },
});

const port = numeric(z.int().min(0).max(65535));
const httpOrigin = z.url({ protocol: /^https?$/ }).transform((url) => new URL(url).origin);
const commaList = z.string().transform((list) =>
  list
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean),
);

const VENDOR_ADDRESSES =
  "http://127.0.0.1:15216,http://127.0.0.1:35216,https://127.0.0.1:15217,https://127.0.0.1:35217";

const schema = z.object({
  port: port.default(8080),
  host: z.string().min(1).default("127.0.0.1"),
  dataDir: z.string().min(1).default("data"),
  databaseUrl: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "it must start with postgres://")
    .optional(),
  backupDir: z.string().min(1).optional(),
  backupDays: numeric(z.int().min(0).max(3650)).default(14),
  operator: z.string().trim().min(1).optional(),
  logLevel: z.enum(["silent", "error", "warn", "info", "debug"]).default("warn"),
  trustProxy: flag.default(false),
  httpsPort: port.optional(),
  httpsCert: z.string().min(1).optional(),
  httpsKey: z.string().min(1).optional(),
  httpsNames: commaList.pipe(z.array(z.union([z.ipv4(), z.hostname()]))).prefault(""),
  siteName: z.string().default(""),
  language: z.enum(LANGUAGES).default("zh"),
  registration: z.enum(["open", "closed"]).default("open"),
  smtpUrl: z.url({ protocol: /^smtps?$/, error: "it must start with smtp:// or smtps://" }).optional(),
  mailFrom: z.string().includes("@").optional(),
  mailsPerDay: numeric(z.int().min(0)).default(2000),
  allowInternal: commaList.pipe(z.array(internalHost)).prefault(""),
  smsWebhook: z.url({ protocol: /^https?$/ }).optional(),
  smsWebhookToken: z.string().min(1).optional(),
  shopFile: shopFile.optional(),
  driversDir: z.string().min(1).optional(),
  pluginAddress: httpOrigin.default(DEFAULT_PLUGIN_ADDRESS),
  vendorPluginAddresses: commaList.pipe(z.array(httpOrigin)).prefault(VENDOR_ADDRESSES),
  serverPrinters: commaList.pipe(z.array(serverPrinter)).prefault(""),
});

export type Settings = z.output<typeof schema>;
export type SettingName = keyof Settings;
export const SETTING_NAMES = Object.keys(schema.shape) as SettingName[];

export function variableOf(name: string): string {
  return `TAGSTOCK_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export function readSettings(flags: Partial<Record<SettingName, unknown>>, env = process.env): Settings {
  const given = SETTING_NAMES.map((name) => [name, flags[name] ?? env[variableOf(name)]]);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const name = String(issue?.path[0]) as SettingName;
  const source = flags[name] === undefined ? variableOf(name) : `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  throw errors.badSetting({ name: source, reason: issue?.message ?? "" });
}

// The printers of the plugin beside the server that the operator gives to companies.
import { z } from "zod";

const PAIR = /^(.+)=([^=]+)$/;

/** One item of the setting: a printer's name at the plugin, and the account of a company's admin. */
export const serverPrinter = z
  .string()
  .regex(PAIR, "write each as PRINTER=ADMIN, such as Zebra=admin@example.com")
  .transform((pair) => {
    const [, name = "", account = ""] = PAIR.exec(pair) ?? [];
    return { name: name.trim(), account: account.trim() };
  });

import ipaddr from "ipaddr.js";
import { z } from "zod";

const isRange = (text: string): boolean =>
  ipaddr.IPv4.isValidCIDRFourPartDecimal(text) || ipaddr.IPv6.isValidCIDR(text);

/** One item of `allowInternal`: a part of the server's own network that companies may enter as an address. */
export const internalHost = z
  .string()
  .toLowerCase()
  .refine(
    (text) => isRange(text) || ipaddr.IPv6.isValid(text) || z.hostname().safeParse(text).success,
    "write each as an address, a range or a name, such as 10.0.0.0/8 or ldap.example.com",
  );

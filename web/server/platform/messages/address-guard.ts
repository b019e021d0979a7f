// An address that a company enters must not lead into the server's own network, unless the operator allows it.
import { lookup } from "node:dns/promises";
import { networkInterfaces } from "node:os";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";
import { defineErrors } from "../../../common/api/errors.ts";
import type { Settings } from "../settings/index.ts";

const addressErrors = defineErrors({
  internalAddress: {
    zh: "{{host}} 指向服务器的内部网络。如确需访问，请让运维人员用 --allow-internal 放行。",
    en: "{{host}} leads into the server's own network. The operator can allow it with --allow-internal.",
  },
  unknownHost: { zh: "找不到 {{host}}：请检查这个名称。", en: "{{host}} cannot be found. Check the name." },
});

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** All public IPv6 addresses are in this range. Some outside it wrap an IPv4 address. */
const GLOBAL_IPV6 = "2000::/3";
/** Azure's host answers at an address that looks public. */
const CLOUD_HOSTS = ["168.63.129.16"];

/** `range` may also be a single address. A name holds none. */
function isIn(address: Address, range: string): boolean {
  if (ipaddr.isValid(range)) return ipaddr.process(range).toNormalizedString() === address.toNormalizedString();
  if (!ipaddr.isValidCIDR(range)) return false;
  const [base, bits] = ipaddr.parseCIDR(range);
  return base.kind() === address.kind() && address.match(base, bits);
}

/** The networks that this machine is on. They may have public addresses, as an office's IPv6 does. */
function ownNetworks(): string[] {
  return Object.values(networkInterfaces()).flatMap((list) => list?.map(({ cidr, address }) => cidr ?? address) ?? []);
}

export function isAllowed(ip: string, allowed: readonly string[], own: readonly string[] = ownNetworks()): boolean {
  const address = ipaddr.process(ip);
  if (allowed.some((range) => isIn(address, range))) return true;
  const isPublic = address.range() === "unicast" && (address.kind() === "ipv4" || isIn(address, GLOBAL_IPV6));
  return isPublic && ![...own, ...CLOUD_HOSTS].some((range) => isIn(address, range));
}

/**
 * The addresses of a host, if every one is allowed. Connect to these and not to the name, whose next answer could be
 * another. `host` may be in brackets, as in a URL.
 */
export async function allowedAddresses(
  { allowInternal }: Pick<Settings, "allowInternal">,
  host: string,
): Promise<[string, ...string[]]> {
  const bare = host.replace(/^\[(.*)\]$/, "$1");
  const name = ipaddr.IPv6.isValid(bare) ? bare : domainToASCII(bare);
  const answers = name === "" ? [] : await lookup(name, { all: true }).catch(() => []);
  // Many servers have no route for IPv6, so IPv4 comes first.
  const [first, ...others] = answers.sort((a, b) => a.family - b.family).map(({ address }) => address);
  if (first === undefined) throw addressErrors.unknownHost({ host });
  const isOpen = allowInternal.includes(name) || [first, ...others].every((ip) => isAllowed(ip, allowInternal));
  if (!isOpen) throw addressErrors.internalAddress({ host });
  return [first, ...others];
}

/** The same, for a client that takes one address. */
export async function allowedAddress(settings: Pick<Settings, "allowInternal">, host: string): Promise<string> {
  return (await allowedAddresses(settings, host))[0];
}

import { providerErrors } from "../../../common/sign-in/errors.ts";
import { allowedAddresses, isAllowed } from "../../platform/messages/address-guard.ts";
import type { Settings } from "../../platform/settings/index.ts";

/** The addresses of a provider's host. Passwords and secrets go unencrypted only within the operator's own network. */
export async function providerAddresses(
  settings: Settings,
  host: string,
  isEncrypted: boolean,
): Promise<[string, ...string[]]> {
  const addresses = await allowedAddresses(settings, host);
  const isOnInternet = addresses.some((ip) => isAllowed(ip, []));
  if (isOnInternet && !isEncrypted) throw providerErrors.unencrypted({ host });
  return addresses;
}

// A channel's address and secret are stored sealed.
import { channelErrors } from "../../../common/messages/channels.ts";
import { openSecret, sealSecret } from "../../platform/backup/secrets.ts";
import type { ChannelRow } from "../../platform/messages/tables.ts";
import type { Scope } from "../../platform/scope/scope.ts";

export type Keys = Pick<ChannelRow, "address" | "secret">;

export async function sealKeys(scope: Scope, { address, secret }: Keys): Promise<Keys> {
  return { address: await sealSecret(scope, address), secret: secret && (await sealSecret(scope, secret)) };
}

/** Undefined after a restore on another server. */
export async function openKeys(scope: Scope, sealed: Keys): Promise<Keys | undefined> {
  const address = sealed.address && (await openSecret(scope, sealed.address));
  const secret = sealed.secret && (await openSecret(scope, sealed.secret));
  return address === undefined || secret === undefined ? undefined : { address, secret };
}

export async function requireKeys(scope: Scope, sealed: Keys): Promise<Keys> {
  const keys = await openKeys(scope, sealed);
  if (!keys) throw channelErrors.addressLost();
  return keys;
}

// One connection to a directory, for one piece of work. Only the worker loads this.
import { connect, isIP, type Socket } from "node:net";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import { Client, InvalidCredentialsError, NoSuchObjectError, ResultCodeError } from "ldapts";
import { AppError } from "../../../common/api/errors.ts";
import { providerErrors as errors } from "../../../common/sign-in/errors.ts";
import type { LdapSettings } from "../../../common/sign-in/providers.ts";
import type { WithSecret } from "./providers.ts";
import { reasonOf } from "./reason.ts";

const CONNECT_MILLISECONDS = 4000;
const ANSWER_MILLISECONDS = 15_000;
/** A domain's name leads to all of its controllers, of which one may be down. */
const ADDRESSES_TRIED = 3;

/** `ips` are the host's addresses, as they were checked. */
export type Target = WithSecret<LdapSettings> & { readonly ips: readonly string[] };

/** The connection goes to an address, so the certificate is checked against the name here. */
function tlsOptionsFor({ url, certificate }: Target): ConnectionOptions {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  return {
    servername: isIP(host) ? undefined : host,
    ca: certificate || undefined,
    checkServerIdentity: (_, presented) => checkServerIdentity(host, presented),
  };
}

/** The library would connect again after a break, and then send passwords without StartTLS. */
function connectingOnce(): typeof connect {
  let isUsed = false;
  const connectOnce = (port: number, host: string): Socket => {
    if (isUsed) throw new Error("The directory closed the connection.");
    isUsed = true;
    return connect(port, host);
  };
  return connectOnce as typeof connect;
}

function clientAt(target: Target, ip: string): Client {
  const url = new URL(target.url);
  url.hostname = isIP(ip) === 6 ? `[${ip}]` : ip;
  return new Client({
    url: url.href,
    timeout: ANSWER_MILLISECONDS,
    connectTimeout: CONNECT_MILLISECONDS,
    createConnection: connectingOnce(),
    // Given for ldap://, they would start TLS at once.
    tlsOptions: url.protocol === "ldaps:" ? tlsOptionsFor(target) : undefined,
  });
}

const hangUp = (client: Client): Promise<void> => client.unbind().catch(() => {});

async function startTls(client: Client, target: Target): Promise<void> {
  try {
    await client.startTLS(tlsOptionsFor(target));
  } catch (error) {
    throw error instanceof ResultCodeError ? errors.noStartTls() : error;
  }
}

async function bindAt(target: Target, ips: readonly string[], dn: string, password: string): Promise<Client> {
  const [ip = "", ...others] = ips;
  const client = clientAt(target, ip);
  try {
    if (target.startTls && target.url.startsWith("ldap:")) await startTls(client, target);
    await client.bind(dn, password);
    return client;
  } catch (error) {
    const wasReached = client.isConnected;
    await hangUp(client);
    if (wasReached || others.length === 0) throw error;
    return bindAt(target, others, dn, password);
  }
}

function refusalFor(error: unknown, { baseDn }: Target): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof InvalidCredentialsError) return errors.wrongServiceAccount();
  if (error instanceof NoSuchObjectError) return errors.noSuchBase({ base: baseDn });
  const reason = reasonOf(error);
  return /certificate/i.test(reason) ? errors.directoryUntrusted({ reason }) : errors.directoryFailed({ reason });
}

export async function asServiceAccount<T>(target: Target, work: (client: Client) => Promise<T>): Promise<T> {
  try {
    const client = await bindAt(target, target.ips.slice(0, ADDRESSES_TRIED), target.bindDn, target.secret);
    return await work(client).finally(() => hangUp(client));
  } catch (error) {
    throw refusalFor(error, target);
  }
}

export async function acceptsPassword(target: Target, dn: string, password: string): Promise<boolean> {
  try {
    await hangUp(await bindAt(target, target.ips.slice(0, ADDRESSES_TRIED), dn, password));
    return true;
  } catch (error) {
    if (error instanceof InvalidCredentialsError) return false;
    throw refusalFor(error, target);
  }
}

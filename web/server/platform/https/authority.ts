// A local certificate authority that can vouch for this server's own names and nothing else: a phone that trusts it
// is not open to anyone who steals its key.
import "reflect-metadata";
import { createPrivateKey, KeyObject } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import { AsnConvert } from "@peculiar/asn1-schema";
import {
  GeneralName,
  GeneralSubtree,
  GeneralSubtrees,
  id_ce_nameConstraints,
  NameConstraints,
} from "@peculiar/asn1-x509";
import * as x509 from "@peculiar/x509";
import { z } from "zod";
import { DAY } from "../../../common/calendar.ts";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const AUTHORITY_DAYS = 3650;
/** Phones refuse a server's certificate that lasts much over a year. */
const SERVER_DAYS = 390;

export interface Identity {
  /** PEM. */
  cert: string;
  key: string;
}
export interface Authority extends Identity {
  names: string[];
}

const storedAuthority = z.object({ cert: z.string(), key: z.string(), names: z.array(z.string()) });

const newKeys = (): Promise<CryptoKeyPair> => crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
const pemOf = (key: CryptoKey): string => String(KeyObject.from(key).export({ type: "pkcs8", format: "pem" }));
const lasting = (days: number): { notBefore: Date; notAfter: Date } => ({
  notBefore: new Date(Date.now() - DAY),
  notAfter: new Date(Date.now() + days * DAY),
});

/** `names` must hold both a host name and an address: a kind that is not listed is not limited. */
function limitTo(names: readonly string[]): x509.Extension {
  const subtrees = names.map((name) => {
    const base = new GeneralName(isIP(name) ? { iPAddress: `${name}/32` } : { dNSName: name });
    return new GeneralSubtree({ base });
  });
  const constraints = new NameConstraints({ permittedSubtrees: new GeneralSubtrees(subtrees) });
  return new x509.Extension(id_ce_nameConstraints, true, AsnConvert.serialize(constraints));
}

async function makeAuthority(names: string[]): Promise<Authority> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: `CN=Tagstock local authority ${crypto.randomUUID().slice(0, 8)}`,
    keys,
    signingAlgorithm: ALGORITHM,
    ...lasting(AUTHORITY_DAYS),
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      limitTo(names),
    ],
  });
  return { names, cert: certificate.toString("pem"), key: pemOf(keys.privateKey) };
}

/** The stored authority while it covers these names; else a new one, for these and the earlier names. */
export async function authorityFor(
  dataDir: string,
  wanted: readonly string[],
  say: (line: string) => void,
): Promise<Authority> {
  const path = join(dataDir, "https-authority.json");
  const kept = existsSync(path) ? storedAuthority.parse(JSON.parse(readFileSync(path, "utf8"))) : undefined;
  const names = [...new Set(["localhost", "127.0.0.1", ...(kept?.names ?? []), ...wanted])];
  if (kept?.names.length === names.length && new x509.X509Certificate(kept.cert).notAfter > new Date()) return kept;
  if (kept)
    say("The certificate authority has expired or lacks a new address of this server. Phones must trust the new one.");
  const authority = await makeAuthority(names);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, JSON.stringify(authority), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  return authority;
}

export async function issueCertificate(
  authority: Authority,
  names: readonly string[] = authority.names,
): Promise<Identity> {
  const issuer = new x509.X509Certificate(authority.cert);
  const stored = createPrivateKey(authority.key).export({ type: "pkcs8", format: "der" });
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: "O=Tagstock",
    issuer: issuer.subject,
    publicKey: keys.publicKey,
    signingKey: await crypto.subtle.importKey("pkcs8", new Uint8Array(stored), ALGORITHM, false, ["sign"]),
    signingAlgorithm: ALGORITHM,
    ...lasting(SERVER_DAYS),
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
      new x509.SubjectAlternativeNameExtension(
        names.map((value): x509.JsonGeneralName => ({ type: isIP(value) ? "ip" : "dns", value })),
      ),
    ],
  });
  return { cert: certificate.toString("pem"), key: pemOf(keys.privateKey) };
}

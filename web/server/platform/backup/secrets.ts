// A company's secrets are sealed with a key that is in no backup, so a backup does not give them away.
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { Scope } from "../scope/scope.ts";

type Source = Pick<Scope, "db">;

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

async function keyOf({ db }: Source): Promise<Buffer> {
  const { secret } = await db.selectFrom("installationKey").select("secret").executeTakeFirstOrThrow();
  return Buffer.from(secret, "hex");
}

export async function sealSecret(scope: Source, secret: string): Promise<string> {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, await keyOf(scope), nonce);
  const content = Buffer.concat([cipher.update(secret), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), content]).toString("base64");
}

/** Undefined for one that another installation sealed. */
export async function openSecret(scope: Source, sealed: string): Promise<string | undefined> {
  const bytes = Buffer.from(sealed, "base64");
  const decipher = createDecipheriv(CIPHER, await keyOf(scope), bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  const content = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
  try {
    return Buffer.concat([content, decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

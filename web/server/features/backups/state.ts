// How the automatic backups have gone. It is kept in the database, so that all servers share it.
import { z } from "zod";
import { wording } from "../../../common/messages/content.ts";
import type { Db } from "../../platform/db/schema.ts";
import type { Lease } from "../../platform/work/lease.ts";

const storedState = z.object({
  version: z.literal(1),
  lastGood: z.object({ at: z.number(), path: z.string(), bytes: z.number() }).optional(),
  /** Of the last attempt. */
  failure: z.object({ at: z.number(), reason: wording }).optional(),
  /** The operator's own folder, as it was when a backup last went there. */
  chosen: z.object({ folder: z.string(), isOwnDisk: z.boolean() }).optional(),
});
export type BackupState = z.output<typeof storedState>;

export interface Installation extends Lease {
  readonly id: string;
  readonly state: BackupState;
}

export async function readInstallation(db: Db): Promise<Installation> {
  const { backups, ...row } = await db.selectFrom("installation").selectAll().executeTakeFirstOrThrow();
  return { ...row, state: backups === null ? { version: 1 } : storedState.parse(JSON.parse(backups)) };
}

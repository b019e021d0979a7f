// These tables describe the installation, not its data. A backup leaves them out, and a restore leaves them alone.
import type { Lease } from "../work/lease.ts";

/** The only row. Its lease is held by whoever is making the automatic backup. */
interface InstallationRow extends Lease {
  id: string;
  /** JSON: how the automatic backups have gone. */
  backups: string | null;
}

declare module "../db/schema.ts" {
  interface Tables {
    installation: InstallationRow;
    /** The only row. See secrets.ts. */
    installationKey: { id: number; secret: string };
    /** The servers that are running on a PostgreSQL database. */
    servers: { runner: string; aliveAt: number };
  }
}

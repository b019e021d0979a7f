import { Permission } from "../api/permissions.ts";

/** A webhook takes data out, as an export does. The other kinds of channel are the admin's alone. */
export const CHANNEL_ACCESS = [Permission.exportData] as const;

import type { WriteScope } from "../scope/scope.ts";

/**
 * Makes a path one that a staff member can open without a login, or declines. It is called as an e-mail is sent, so
 * that no message ever stores a token.
 */
export type PersonalLink = (
  tx: WriteScope,
  staffId: number,
  path: string,
  topic: string,
) => Promise<string | undefined>;

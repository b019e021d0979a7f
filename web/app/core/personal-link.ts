// The personal link with which this browser shows the employee's pages.
import { z } from "zod";
import type { Access } from "../../common/api/permissions.ts";
import { isMyPath, LINK_PREFIX } from "../../common/organization/personal-links.ts";
import { session } from "./session.ts";
import { stored } from "./stored.ts";

/** So that a bookmark works on her own phone. */
const remembered = stored("personal-link", z.string(), "");
/** A browser with a login is someone else's. There a link lasts only while its tab stays on the employee's pages. */
const IN_TAB = "tagstock.personal-link";
/** The link with which this page was opened. It comes before a login, and before another tab's link. */
let opened = "";

if (session.get()) {
  if (isMyPath(location.pathname)) opened = sessionStorage.getItem(IN_TAB) ?? "";
  else closeLink();
}

session.subscribe(() => {
  if (session.get()) remembered.set("");
});

/** Takes the token from an address's `#…`, if there is one. */
export function openLink(hash: string): void {
  const token = hash.slice(1);
  if (!token.startsWith(LINK_PREFIX) || token === opened) return;
  opened = token;
  if (session.get()) sessionStorage.setItem(IN_TAB, token);
  else remembered.set(token);
}

export const hasLink = (): boolean => remembered.get() !== "";

export function closeLink(): void {
  opened = "";
  if (session.get()) sessionStorage.removeItem(IN_TAB);
}

export function forgetLink(): void {
  closeLink();
  remembered.set("");
}

/** The token for a call that needs this access. */
export function tokenFor(access: Access): string | undefined {
  const login = session.get()?.token;
  if (access !== "employee" || !isMyPath(location.pathname)) return login;
  if (!opened && !login) opened = remembered.get();
  return opened || login;
}

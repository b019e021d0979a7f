import type { NewLogin } from "../../common/accounts/login.ts";
import { listClassifications } from "../../common/classifications/api.ts";
import { listTemplates } from "../../common/templates/api.ts";
import { preload } from "../core/queries.ts";
import { session } from "../core/session.ts";

/** Only a path of this site: the link may have come from anyone. */
export function wantedPath(redirect: string | null): string {
  return redirect && /^\/(?![/\\\s])/.test(redirect) ? redirect : "/";
}

export function keepLogin(login: NewLogin): void {
  session.set(login);
  preload(listClassifications, {});
  preload(listTemplates, {});
}

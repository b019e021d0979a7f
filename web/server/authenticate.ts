import { LINK_PREFIX } from "../common/organization/personal-links.ts";
import { authenticate as authenticateUser } from "./features/accounts/sessions.ts";
import { authenticateLink } from "./features/organization/personal-links.ts";
import type { Authenticate } from "./platform/http/api.ts";

export const authenticate: Authenticate = (database, token) =>
  token.startsWith(LINK_PREFIX) ? authenticateLink(database, token) : authenticateUser(database, token);

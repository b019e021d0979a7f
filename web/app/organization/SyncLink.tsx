import { Refresh } from "@blueprintjs/icons";
import type { ReactNode } from "react";
import { readSignIn } from "../../common/sign-in/api.ts";
import { useLookup } from "../core/queries.ts";
import { useSession } from "../core/session.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { useOrganizationText } from "./text.ts";

/** For the admin of a company that has a directory. */
export function SyncLink(): ReactNode {
  const t = useOrganizationText();
  const hasDirectory = useLookup(readSignIn, {}, { enabled: useSession().IsAdmin }).data?.ldap;
  return hasDirectory && <LinkButton to="/organization/sync" icon={<Refresh />} text={t("sync")} />;
}

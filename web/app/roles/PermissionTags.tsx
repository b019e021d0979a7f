import "./roles.css";
import { Tag } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { ALL_PERMISSIONS } from "../../common/api/permissions.ts";
import { PERMISSION_NAMES } from "../../common/roles/permissions.ts";
import { useLanguage } from "../core/text.ts";
import { useRoleText } from "./text.ts";

export function PermissionTags({ flags }: { flags: readonly number[] }): ReactElement {
  const t = useRoleText();
  const language = useLanguage();
  if (flags.length === 0) return <span className="muted">{t("lookOnly")}</span>;
  return (
    <span className="permission-tags">
      {ALL_PERMISSIONS.filter((flag) => flags.includes(flag)).map((flag) => (
        <Tag key={flag} minimal>
          {PERMISSION_NAMES[flag][language]}
        </Tag>
      ))}
    </span>
  );
}

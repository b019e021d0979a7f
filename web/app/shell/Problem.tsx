import { Button, NonIdealState } from "@blueprintjs/core";
import { Error as ErrorIcon, Lock, PathSearch } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { useShellText } from "./text.ts";

const ICONS = { notFound: PathSearch, forbidden: Lock, failed: ErrorIcon };

export function Problem({ kind, detail }: { kind: keyof typeof ICONS; detail?: string }): ReactElement {
  const t = useShellText();
  const navigate = useNavigate();
  const Icon = ICONS[kind];
  return (
    <NonIdealState icon={<Icon size={48} />} title={<h1 className="page-title">{t(kind)}</h1>}>
      <div>{t(`${kind}Help`)}</div>
      {detail && <code>{detail}</code>}
      <div className="row">
        {detail && <Button intent="primary" text={t("reload")} onClick={() => location.reload()} />}
        <Button text={t("home")} onClick={() => void navigate("/")} />
      </div>
    </NonIdealState>
  );
}

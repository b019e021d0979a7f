import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { Permission } from "../../common/api/permissions.ts";
import { useAssetText } from "../assets/text.ts";
import { companyCurrency } from "../core/currency.ts";
import { useMay } from "../core/session.ts";
import { Panel } from "../ui/Panel.tsx";
import { useText } from "./text.ts";

const STEPS = [
  { name: "import", to: "/asset/import", access: [Permission.addAsset] },
  { name: "look", to: "/asset/list", access: "user" },
  { name: "labels", to: "/template", access: [Permission.printLabels] },
] as const;

/** In place of the charts, while the user has no assets. */
export function FirstSteps(): ReactElement {
  const t = useText();
  const assets = useAssetText();
  const may = useMay();
  if (!may([Permission.addAsset])) return <NonIdealState title={assets("noAssets")} />;
  return (
    <Panel title={t("firstSteps")}>
      {may("admin") && (
        <p className="amid-text">
          {t("currencyFirst", { code: companyCurrency() })}{" "}
          <Link to="/uesr/information?tab=company">{t("chooseCurrency")}</Link>
        </p>
      )}
      <ol className="first-steps">
        {STEPS.filter(({ access }) => may(access)).map(({ name, to }) => (
          <li key={name}>
            <Link to={to}>
              <strong>{t(name)}</strong>
            </Link>
            <div className="muted">{t(`${name}Hint`)}</div>
            {name === "import" && <Link to="/asset/info">{t("enter")}</Link>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

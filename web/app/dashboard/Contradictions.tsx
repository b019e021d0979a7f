import { Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Link } from "react-router-dom";
import { listContradictions } from "../../common/assets/api.ts";
import { useContradictionText } from "../assets/contradictions.ts";
import { listPath } from "../assets/paths.ts";
import { formatCount } from "../core/format.ts";
import { useCall } from "../core/queries.ts";
import { useMay } from "../core/session.ts";

/** For the admin of a register that an older release kept. Most never see it. */
export function Contradictions(): ReactElement | null {
  const t = useContradictionText();
  const may = useMay();
  const found = useCall(listContradictions, {}, { enabled: may(listContradictions.access) }).data ?? [];
  if (found.length === 0) return null;
  return (
    <Callout compact intent="warning" title={t("title")}>
      {t("why")}
      <ul>
        {found.map(({ contradiction, count }) => (
          <li key={contradiction}>
            <Link to={listPath({ contradiction })}>{`${t(contradiction)} (${formatCount(count)})`}</Link>{" "}
            {t(`${contradiction}Fix`)}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

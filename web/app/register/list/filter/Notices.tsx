import { Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { formatCount } from "../../../core/format.ts";
import { Scrolling } from "../../../ui/Scrolling.tsx";
import type { ListAddress } from "../list-address.ts";
import { useFilterText } from "./text.ts";

/** Says where the list is not all that its address asked for. */
export function Notices({
  address,
  notFound = [],
}: {
  address: ListAddress;
  notFound?: readonly string[];
}): ReactElement {
  const t = useFilterText();
  const warning = { compact: true, intent: "warning", icon: null } as const;
  return (
    <>
      {address.dropsAmounts && <Callout {...warning}>{t("dropsAmounts")}</Callout>}
      {address.hasLostCodes && <Callout {...warning}>{t("lostCodes")}</Callout>}
      {!address.hasLostCodes && notFound.length > 0 && (
        <Callout {...warning} role="alert" className="codes-not-found">
          <strong>{t("notFound", { total: formatCount(notFound.length) })}</strong>
          <Scrolling>{notFound.join(", ")}</Scrolling>
        </Callout>
      )}
    </>
  );
}

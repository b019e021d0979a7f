import { Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useSharedPrinters } from "./shared-printers.ts";
import { useSharingText } from "./text.ts";

/** How a phone comes by a printer. Nothing once one is shared. */
export function PhoneNotice(): ReactElement | null {
  const t = useSharingText();
  const printers = useSharedPrinters().data?.printers;
  if (!printers || printers.some(({ isShared }) => isShared)) return null;
  return (
    <Callout compact icon={null} role="status" className="plugin-notice">
      <span className="grow">
        <strong>{t("noneForPhone")}</strong>
        {t("noneForPhoneHelp")}
      </span>
    </Callout>
  );
}

import { Print } from "@blueprintjs/icons";
import { type ReactNode, useEffect } from "react";
import { useLocation } from "react-router-dom";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { needsSomeone, STATION_PATH, useSharedPrinters } from "./shared-printers.ts";
import { serve } from "./stations.ts";
import { useSharingText } from "./text.ts";

function askBeforeClosing(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** Serves the user's shared printers from this tab, and links to their page from every other screen. */
export default function StationWatch(): ReactNode {
  const t = useSharingText();
  const { pathname } = useLocation();
  const { data, dataUpdatedAt } = useSharedPrinters();
  const own = data?.printers.filter((printer) => printer.own) ?? [];
  // At every answer, since a page that comes back from the browser's history has no stations.
  useEffect(() => serve(data?.printers ?? []), [data, dataUpdatedAt]);
  const isPrinting = own.some(({ queue }) => queue.length > 0);
  useEffect(() => {
    if (isPrinting) addEventListener("beforeunload", askBeforeClosing);
    return () => removeEventListener("beforeunload", askBeforeClosing);
  }, [isPrinting]);

  if (own.length === 0 || pathname === STATION_PATH) return null;
  const isStuck = own.some(needsSomeone);
  return (
    <LinkButton
      className="print-watch"
      size="small"
      intent={isStuck ? "warning" : "none"}
      icon={<Print />}
      to={STATION_PATH}
      text={t(isStuck ? "stationNeedsYou" : "station")}
    />
  );
}

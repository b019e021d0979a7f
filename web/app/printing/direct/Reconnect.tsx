import { Button } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useStored } from "../../core/stored.ts";
import { showError } from "../../ui/feedback.tsx";
import { chooseDevice, savedPrinters } from "./devices.ts";
import { useDirectText } from "./text.ts";

/** For a printer that cannot be reached. Only a click can open the browser's chooser. */
export function Reconnect({ printerId, onChosen }: { printerId: string; onChosen: () => void }): ReactElement | null {
  const t = useDirectText();
  const printer = useStored(savedPrinters).printers.find(({ id }) => id === printerId);
  if (!printer) return null;
  const choose = (): Promise<unknown> => chooseDevice(printer).then((isChosen) => isChosen && onChosen(), showError);
  return (
    <>
      <div>{t("reconnect")}</div>
      <div className="row">
        <Button intent="primary" text={t("choose")} onClick={choose} />
      </div>
    </>
  );
}

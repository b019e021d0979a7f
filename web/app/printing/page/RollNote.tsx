import { Button, Callout } from "@blueprintjs/core";
import type { ReactElement } from "react";
import type { Roll } from "../../../common/plugin/catalogue.ts";
import type { PrinterProfile } from "../../../common/plugin/protocol.ts";
import type { TemplateItem } from "../../../common/templates/api.ts";
import { rollName, rollOf } from "../printers/model-names.ts";
import { usePrinterText } from "../printers/text.ts";
import type { LoadedTemplate } from "../template.ts";
import { useChooseTemplate } from "./Choosers.tsx";
import { usePrintText } from "./text.ts";

/** Makers round a roll's size, and the same roll has an inch size too. */
const SLACK_MM = 1.5;

/** Either way round. On continuous stock only the width counts. */
function isSizeOf(roll: Roll, { widthMm, heightMm }: LoadedTemplate["size"]): boolean {
  const isNear = (side: number, wanted: number | null): boolean => Math.abs(side - (wanted ?? side)) <= SLACK_MM;
  const fits = (across: number, along: number): boolean => isNear(across, roll.widthMm) && isNear(along, roll.lengthMm);
  return fits(widthMm, heightMm) || fits(heightMm, widthMm);
}

interface RollNoteProps {
  profile: PrinterProfile | null | undefined;
  template: LoadedTemplate | undefined;
  items: readonly TemplateItem[];
}

/** Nothing unless the template has another size than the printer's roll. */
export function RollNote({ profile, template, items }: RollNoteProps): ReactElement | null {
  const t = usePrintText();
  const printerText = usePrinterText();
  const choose = useChooseTemplate();
  const roll = profile && rollOf(profile);
  if (!roll || !template || isSizeOf(roll, template.size)) return null;
  const fitting = items.filter(
    ({ size, forPlaces }) => size && isSizeOf(roll, size) && forPlaces === template.item.forPlaces,
  );
  const best =
    fitting.find(({ templateName }) => templateName.includes(roll.id)) ??
    fitting.find(({ stock }) => stock && profile.language.startsWith(stock)) ??
    fitting.find(({ stock }) => !stock || stock === "inch");
  return (
    <Callout compact intent="warning" icon={null} role="status" className="stack print-roll">
      <div>{t("otherRoll", { roll: rollName(printerText, roll) })}</div>
      {best && <Button text={t("useTemplate", { name: best.templateName })} onClick={() => choose(best.templateID)} />}
    </Callout>
  );
}

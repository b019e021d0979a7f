import { Checkbox, FormGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useSession } from "../../core/session.ts";
import { usePrintText } from "./text.ts";
import type { Options } from "./use-options.ts";

/** Nothing unless the printer is set up for RFID. */
export function TagOption({ options: { printer, form } }: { options: Options }): ReactElement | null {
  const t = usePrintText();
  const prefix = useSession().settings.gs1Prefix;
  const { writesTags } = form.values;
  if (!printer?.profile?.rfid) return null;
  return (
    <FormGroup helperText={writesTags && (prefix ? t("giaiEpcs", { prefix }) : t("plainEpcs"))}>
      <Checkbox label={t("writesTags")} checked={writesTags} onChange={() => form.set({ writesTags: !writesTags })} />
    </FormGroup>
  );
}

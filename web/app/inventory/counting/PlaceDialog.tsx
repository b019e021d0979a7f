import { InputGroup } from "@blueprintjs/core";
import { type ReactElement, useId, useMemo } from "react";
import { z } from "zod";
import { TEXT_LIMITS } from "../../../common/assets/model.ts";
import { fold } from "../../../common/fold.ts";
import { stored } from "../../core/stored.ts";
import { DepartmentPicker } from "../../ui/DepartmentPicker.tsx";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { StaffPicker } from "../../ui/StaffPicker.tsx";
import { useCommonText } from "../../ui/text.ts";
import type { OrderCopy } from "./copy.ts";
import { useText } from "./text.ts";

const whereabouts = z.object({
  /** The kept order's: a place chosen in one order must not be noted in the next. */
  key: z.string(),
  depositSite: z.string(),
  affiliatedDept: z.number().optional(),
  affiliatedStaff: z.number().optional(),
  department: z.string().optional(),
  staff: z.string().optional(),
});
export type Whereabouts = z.output<typeof whereabouts>;

export const lastPlace = stored<Whereabouts>("counting.place", whereabouts, { key: "", depositSite: "" });

const SUGGESTIONS = 30;

export function PlaceDialog({
  place,
  copy,
  onClose,
}: {
  place: Whereabouts;
  copy: OrderCopy;
  onClose: () => void;
}): ReactElement {
  const t = useText();
  const common = useCommonText();
  const form = useForm(place);
  const { values } = form;
  const listId = useId();
  const locations = useMemo(
    () => [...new Set(Array.from(copy.rows.values(), ({ location }) => location))].sort(),
    [copy],
  );
  const offered = locations
    .filter((name) => name && fold(name).includes(fold(values.depositSite)))
    .slice(0, SUGGESTIONS);
  const save = async (): Promise<void> =>
    lastPlace.set({ ...values, depositSite: values.depositSite.replace(/\p{Cc}/gu, "").trim() });
  return (
    <FormDialog title={t("place")} submitText={common("ok")} onSubmit={save} onClose={onClose}>
      <p className="muted">{t("placeHelp")}</p>
      <Field label={t("location")}>
        <InputGroup
          autoFocus
          size="large"
          list={listId}
          maxLength={TEXT_LIMITS.location}
          {...form.bind("depositSite")}
        />
      </Field>
      <datalist id={listId}>
        {offered.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label={t("department")}>
        <DepartmentPicker
          value={values.affiliatedDept}
          onChange={(id, chosen) => form.set({ affiliatedDept: id ?? undefined, department: chosen?.deptName })}
        />
      </Field>
      <Field label={t("user")}>
        <StaffPicker
          value={values.affiliatedStaff}
          name={values.staff}
          department={values.affiliatedDept}
          onChange={(id, chosen) => form.set({ affiliatedStaff: id ?? undefined, staff: chosen?.staffName })}
        />
      </Field>
    </FormDialog>
  );
}

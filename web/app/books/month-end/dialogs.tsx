import { Callout, TextArea } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { closeMonth, type MonthEnd, reopenMonth } from "../../../common/books/closing.ts";
import { monthOf } from "../../../common/books/months.ts";
import { formatAmount } from "../../../common/currency.ts";
import { useChecks } from "../../assets/NumberField.tsx";
import { isRefusal } from "../../core/api.ts";
import { today } from "../../core/clock.ts";
import { companyCurrency } from "../../core/currency.ts";
import { formatCount } from "../../core/format.ts";
import { write } from "../../core/queries.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { showError, showSuccess } from "../../ui/feedback.tsx";
import { useForm } from "../../ui/form.ts";
import { useWords } from "../words.ts";
import { useText } from "./text.ts";

interface CloseDialogProps {
  /** As she saw it. The close is refused if the figures have changed since. */
  seen: MonthEnd;
  isFirst: boolean;
  onClose: () => void;
}

export function CloseDialog({ seen, isFirst, onClose }: CloseDialogProps): ReactElement {
  const t = useText();
  const { month, revision, total, counts } = seen;
  const amount = (yuan: number): string => formatAmount(yuan, companyCurrency());
  const warnings = [
    month >= monthOf(today()) && t("notEnded", { month }),
    counts.unvalued > 0 && t("stillUnvalued", { total: formatCount(counts.unvalued) }),
    counts.lackingUnits > 0 && t("stillLackingUnits", { total: formatCount(counts.lackingUnits) }),
  ].filter((warning) => warning !== false);

  async function submit(): Promise<void> {
    try {
      await write(closeMonth, { month, revision });
      showSuccess(t("closedNow", { month }));
    } catch (error) {
      // Trying again from here could never succeed, so the dialog gives way to the page with the new figures.
      if (!isRefusal(error, "figuresChanged")) throw error;
      showError(error);
    }
  }

  return (
    <FormDialog title={t("closeTitle", { month })} submitText={t("close")} onSubmit={submit} onClose={onClose}>
      <div className="stack">
        <div>{t("closeQuestion", { charge: amount(total.charge), net: amount(total.closingNet) })}</div>
        {isFirst && <div>{t("firstClose")}</div>}
        {warnings.map((warning) => (
          <Callout key={warning} compact intent="warning" icon={null}>
            {warning}
          </Callout>
        ))}
      </div>
    </FormDialog>
  );
}

export function ReopenDialog({ month, onClose }: { month: string; onClose: () => void }): ReactElement {
  const t = useText();
  const words = useWords();
  const checks = useChecks();
  const form = useForm({ reason: "" }, ({ reason }) => ({ reason: checks.given(reason) }));

  async function submit(): Promise<void> {
    await write(reopenMonth, { month, reason: form.values.reason });
    showSuccess(t("reopenedNow", { month }));
  }

  return (
    <FormDialog
      title={t("reopenTitle", { month })}
      submitText={t("reopen")}
      intent="danger"
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t("reopenWarning")}</p>
      <Field label={words("reason")} required error={form.errors.reason}>
        <TextArea autoFocus fill maxLength={500} {...form.bind("reason")} />
      </Field>
    </FormDialog>
  );
}

import { useSettled } from "../../ui/settled.ts";
import "../books.css";
import { Callout, HTMLSelect, InputGroup } from "@blueprintjs/core";
import { type ReactElement, useMemo, useState } from "react";
import type { InputOf } from "../../../common/api/endpoint.ts";
import { DEPRECIATION_METHOD_NAMES, DEPRECIATION_METHODS, TEXT_LIMITS } from "../../../common/assets/model.ts";
import type { Asset } from "../../../common/assets/query.ts";
import {
  BOOK_EVENT_NAMES,
  type BookEventKind,
  DISPOSAL_WAY_NAMES,
  DISPOSAL_WAYS,
  enterBookEvent,
  previewBookEvent,
} from "../../../common/books/events.ts";
import { NumberField, useChecks } from "../../assets/NumberField.tsx";
import { untick } from "../../assets/selection.ts";
import { messageOf } from "../../core/api.ts";
import { formatCount, formatMoney } from "../../core/format.ts";
import { useCall, write } from "../../core/queries.ts";
import { newRequestKey } from "../../core/request-keys.ts";
import { isApprovalNeeded, useAsking } from "../../ui/approval.ts";
import { DateField } from "../../ui/DateField.tsx";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { showSuccess } from "../../ui/feedback.tsx";
import { useForm } from "../../ui/form.ts";
import { Figures } from "../Figures.tsx";
import { MonthPicker } from "../MonthPicker.tsx";
import { useWording } from "../reports/wording.ts";
import { TableView } from "../TableView.tsx";
import { effectTable, resultFigures } from "./effect.ts";
import { useText } from "./text.ts";
import {
  type EventValues,
  EXTENTS,
  type NumberName,
  numbersOf,
  problemsOf,
  REQUIRED,
  requestOf,
  valuesOf,
} from "./values.ts";

const TYPING_PAUSE = 250;

/** What the server says that the event would do, or why it would refuse it. */
function Preview({ request }: { request?: InputOf<typeof previewBookEvent> }): ReactElement {
  const t = useText();
  const wording = useWording();
  const asked = useSettled(request, TYPING_PAUSE);
  const query = useCall(previewBookEvent, asked ?? { kind: "impair", assetId: 0 }, {
    enabled: asked !== undefined,
    keep: true,
  });
  const effect = request && query.data;
  return (
    <div className="book-preview stack" aria-live="polite" aria-busy={asked !== request || query.isFetching}>
      {request && query.isError && (
        <Callout compact intent="warning" icon={null}>
          {messageOf(query.error)}
        </Callout>
      )}
      {!request && <span className="muted">{t("fillIn")}</span>}
      {effect && <TableView table={effectTable(effect, t, wording)} />}
      {effect?.disposal && <Figures of={resultFigures(effect, wording.words)} />}
    </div>
  );
}

interface EventDialogProps {
  kind: BookEventKind;
  /** As the server has it now. The preview is read again whenever the asset is. */
  asset: Asset;
  onClose: () => void;
}

export function EventDialog({ kind, asset, onClose }: EventDialogProps): ReactElement {
  const t = useText();
  const { words, language } = useWording();
  const checks = useChecks();
  const ask = useAsking();
  const [start] = useState(() => valuesOf(kind, asset));
  // One key for the dialog: after a lost answer the event is entered once, whatever she changes before trying again.
  const [key] = useState(newRequestKey);
  const form = useForm(start, (values) => problemsOf(kind, values, checks, t));
  const { values } = form;
  const request = useMemo(() => requestOf(kind, asset.id, values, start), [kind, asset.id, values, start]);
  const hasProblems = Object.values(problemsOf(kind, values, checks, t)).some(Boolean);
  const isUntouchedEstimate = kind === "estimate" && values === start;

  async function submit(): Promise<void> {
    try {
      await enter();
    } catch (error) {
      if (!isApprovalNeeded(error)) throw error;
      // Unless she chose another day, it takes place when it is approved.
      const disposal = { ...request, date: values.date === start.date ? undefined : values.date };
      const path = await ask({ kind: "dispose", assetIds: [asset.id], reason: values.reason, disposal }, key);
      if (!path) throw error;
    }
  }

  async function enter(): Promise<void> {
    const { number } = await write(
      enterBookEvent,
      { ...request, reason: values.reason, revision: asset.revision },
      key,
    );
    untick([asset.id]);
    showSuccess(t("entered", { number }));
  }

  function select<Name extends "way" | "extent" | "method">(
    name: Name,
    label: string,
    choices: readonly EventValues[Name][],
    labelOf: (choice: EventValues[Name]) => string,
  ): ReactElement {
    const options = choices.map((value) => ({ value, label: labelOf(value) }));
    return (
      <Field label={label}>
        <HTMLSelect
          fill
          value={values[name]}
          options={options}
          onChange={({ target }) => form.set({ [name]: target.value })}
        />
      </Field>
    );
  }
  const extents = EXTENTS.filter(
    (extent) => (extent !== "whole" || kind === "dispose") && (extent !== "quantity" || asset.quantity > 1),
  );
  const helps: Partial<Record<NumberName, string>> = {
    lifeMonths: t("lifeHelp"),
    quantity: t("outOf", { whole: formatCount(asset.quantity) }),
    cost: t("outOf", { whole: formatMoney(asset.buyPrice ?? 0) }),
  };
  const labelOf = (name: NumberName): string =>
    name === "totalUnits" || name === "residual" || name === "clearingCosts" ? words(name) : t(name);

  const title = t("title", { event: BOOK_EVENT_NAMES[kind][language], code: asset.assetCoding });
  return (
    <FormDialog
      title={title}
      width={720}
      submitText={t("enter")}
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="muted">{t(`hint_${kind}`)}</p>
      <div className="book-fields">
        {kind === "estimate" ? (
          <Field label={t("month")}>
            <MonthPicker plain value={values.month} onChange={(month) => form.set({ month })} />
          </Field>
        ) : (
          <Field label={words("date")} required error={form.errors.date}>
            <DateField value={values.date} onChange={(date) => form.set({ date })} />
          </Field>
        )}
        {kind === "estimate" &&
          select(
            "method",
            words("method"),
            DEPRECIATION_METHODS,
            (method) => DEPRECIATION_METHOD_NAMES[method][language],
          )}
        {kind === "dispose" && select("way", words("way"), DISPOSAL_WAYS, (way) => DISPOSAL_WAY_NAMES[way][language])}
        {(kind === "dispose" || kind === "split") &&
          select("extent", t("extent"), extents, (extent) => t(`extent_${extent}`))}
        {numbersOf(kind, values).map((name) => (
          <NumberField
            key={name}
            form={form}
            name={name}
            label={labelOf(name)}
            help={helps[name]}
            required={REQUIRED.includes(name)}
            autoFocus={values === start && name === numbersOf(kind, start)[0]}
          />
        ))}
        {kind === "split" && (
          <>
            <Field label={t("code")} help={t("codeHelp")}>
              <InputGroup maxLength={TEXT_LIMITS.code} {...form.bind("code")} />
            </Field>
            <Field label={t("name")}>
              <InputGroup maxLength={TEXT_LIMITS.name} {...form.bind("name")} />
            </Field>
          </>
        )}
        <Field label={words("reason")}>
          <InputGroup maxLength={1000} {...form.bind("reason")} />
        </Field>
      </div>
      <Preview request={hasProblems || isUntouchedEstimate ? undefined : request} />
    </FormDialog>
  );
}

import { Button, Callout, Checkbox, InputGroup, TextArea } from "@blueprintjs/core";
import { SmallCross } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import type { AssetSelection } from "../../common/assets/query.ts";
import { listClassifications } from "../../common/classifications/api.ts";
import { listCounters, type Order, saveOrder } from "../../common/inventory/orders.ts";
import { today } from "../core/clock.ts";
import { useLookup } from "../core/queries.ts";
import { useDepartments } from "../ui/departments.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { type Choice, ListPicker } from "../ui/Picker.tsx";
import { useSave } from "../ui/save.ts";
import { orderPath } from "./paths.ts";
import { useText } from "./text.ts";

interface MultiPickerProps {
  label: string;
  help?: string;
  choices: readonly Choice[];
  value: readonly number[];
  onChange: (ids: number[]) => void;
}

function MultiPicker({ label, help, choices, value, onChange }: MultiPickerProps): ReactElement {
  const t = useText();
  const offered = choices.filter(({ id }) => !value.includes(id));
  const chosen = choices.filter(({ id }) => value.includes(id));
  const add = (id: number | null): void => onChange([...value, ...(id ? [id] : [])]);
  return (
    <>
      <Field label={label} help={help}>
        <ListPicker chosen={null} choices={offered} onChoose={add} />
      </Field>
      {chosen.length > 0 && (
        <div className="row order-chips">
          {chosen.map(({ id, text }) => (
            <Button
              key={id}
              size="small"
              text={text}
              endIcon={<SmallCross />}
              aria-label={t("remove", { name: text })}
              onClick={() => onChange(value.filter((other) => other !== id))}
            />
          ))}
        </div>
      )}
    </>
  );
}

interface OrderDialogProps {
  /** To rename or reassign. */
  order?: Order;
  selection?: AssetSelection;
  onClose: () => void;
}

export function OrderDialog({ order, selection, onClose }: OrderDialogProps): ReactElement {
  const t = useText();
  const navigate = useNavigate();
  const save = useSave();
  const counters = useLookup(listCounters, {}).data ?? [];
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys ?? [];
  const departments = useDepartments().list.filter(({ inScope }) => inScope);
  const form = useForm(
    {
      name: order?.name ?? t("defaultName", { date: today() }),
      counters: order?.counters.map(({ id }) => id) ?? [],
      departments: [] as number[],
      classifications: [] as number[],
      locations: "",
      includeScrapped: false,
      // As the dialog opened: the order in the page goes on being refreshed.
      revision: order?.revision,
    },
    ({ name }) => ({ name: name.trim() === "" && t("nameRequired") }),
  );
  const { values } = form;
  const multiPicker = (
    key: "counters" | "departments" | "classifications",
    choices: Choice[],
    help?: string,
  ): ReactElement => (
    <MultiPicker
      label={t(key)}
      help={help}
      choices={choices}
      value={values[key]}
      onChange={(ids) => form.set({ [key]: ids })}
    />
  );

  async function submit(): Promise<void> {
    const locations = values.locations.split("\n").filter((line) => line.trim() !== "");
    const id = await save(saveOrder, { ...values, id: order?.id, locations, selection });
    if (!order) await navigate(orderPath(id));
  }

  return (
    <FormDialog
      title={t(order ? "editOrder" : "newOrder")}
      submitText={order ? undefined : t("create")}
      check={form.check}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field required label={t("name")} error={form.errors.name}>
        <InputGroup autoFocus maxLength={100} {...form.bind("name")} />
      </Field>
      {multiPicker(
        "counters",
        counters.map(({ id, name }) => ({ id, text: name })),
        t("countersHelp"),
      )}
      {!order && !selection && (
        <>
          {multiPicker(
            "departments",
            departments.map(({ id, path }) => ({ id, text: path })),
          )}
          {multiPicker(
            "classifications",
            classifications.map(({ id, name }) => ({ id, text: name })),
          )}
          <Field label={t("locations")} help={t("locationsHelp")}>
            <TextArea fill rows={2} {...form.bind("locations")} />
          </Field>
        </>
      )}
      {!order && (
        <>
          <Checkbox
            label={t("includeScrapped")}
            checked={values.includeScrapped}
            onChange={({ target }) => form.set({ includeScrapped: target.checked })}
          />
          <Callout compact>{t(selection ? "fromSelection" : "criteriaHelp")}</Callout>
        </>
      )}
    </FormDialog>
  );
}

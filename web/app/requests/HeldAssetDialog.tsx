import { TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { MyAsset } from "../../common/my/assets.ts";
import { findColleagues, MY_REQUESTS_PATH } from "../../common/requests/api.ts";
import { useLookup } from "../core/queries.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { useForm } from "../ui/form.ts";
import { type Choice, Picker, type PickerControl } from "../ui/Picker.tsx";
import { useSending } from "./sending.ts";
import { useText } from "./text.ts";

export type HeldKind = "return" | "alter" | "maintain";

interface ColleaguePickerProps extends PickerControl {
  value: Choice | null;
  onChange: (colleague: Choice | null) => void;
}

function ColleaguePicker({ value, onChange, ...control }: ColleaguePickerProps): ReactElement {
  const [name, setName] = useState("");
  const { data = [] } = useLookup(findColleagues, { name }, { enabled: name !== "" });
  const choices = data.map(({ id, name, deptLabel }) => ({ id, text: name, note: deptLabel }));
  return (
    <Picker
      {...control}
      chosen={value}
      choices={choices}
      total={choices.length}
      onQuery={(typed) => setName(typed.trim().slice(0, 100))}
      onChoose={(chosen) => onChange(choices.find(({ id }) => id === chosen) ?? null)}
    />
  );
}

interface HeldAssetDialogProps {
  kind: HeldKind;
  asset: MyAsset;
  onClose: () => void;
}

export default function HeldAssetDialog({ kind, asset, onClose }: HeldAssetDialogProps): ReactElement {
  const t = useText();
  const send = useSending(MY_REQUESTS_PATH);
  const form = useForm({ colleague: null as Choice | null, reason: "" }, ({ colleague }) => ({
    colleague: kind === "alter" && !colleague && t("chooseColleague"),
  }));
  const { colleague, reason } = form.values;
  return (
    <FormDialog
      title={t(`askTo_${kind}`)}
      submitText={t("send")}
      check={form.check}
      onSubmit={() => send({ kind, assetIds: [asset.id], affiliatedStaff: colleague?.id, reason })}
      onClose={onClose}
    >
      <p>
        {asset.name} <span className="muted">{asset.code}</span>
      </p>
      {kind === "alter" && (
        <Field label={t("colleague")} required help={t("colleagueHelp")} error={form.errors.colleague}>
          <ColleaguePicker value={colleague} onChange={(chosen) => form.set({ colleague: chosen })} />
        </Field>
      )}
      <Field label={t("reason")}>
        <TextArea fill rows={2} maxLength={1000} {...form.bind("reason")} />
      </Field>
    </FormDialog>
  );
}

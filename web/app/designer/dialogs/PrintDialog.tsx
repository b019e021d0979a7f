// Chooses the pages. The print page does the rest, from the saved template, as it does for any other job.
import { InputGroup, Radio, RadioGroup } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { formatCount } from "../../core/format.ts";
import { printPath } from "../../printing/link.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { useForm } from "../../ui/form.ts";
import { save } from "../files/save.ts";
import { dataOf, pageCountOf, pageOf } from "../state/data.ts";
import { storedIdOf, useEditor } from "../state/editor.ts";
import { useDialogText } from "./text.ts";

/** Serial numbers have no natural end, so their first offer is this many. */
const FIRST_SERIALS = 10;

export function PrintDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useDialogText();
  const editor = useEditor();
  const navigate = useNavigate();
  // What prints is the spreadsheet that the template holds, even while the preview shows something else.
  const state = dataOf(editor.state).source === "none" ? { ...editor.state, source: "sheet" as const } : editor.state;
  const { source } = dataOf(state);
  const page = pageOf(state) + 1;
  const count = pageCountOf(state);
  const asset = source === "assets" ? state.assets.list[page - 1] : undefined;
  const storedId = storedIdOf(state);

  const isSerial = source === "none" && count > 1;
  const usualChoice = source === "sheet" ? "all" : "page";
  const first = {
    which: isSerial ? "range" : usualChoice,
    from: String(page),
    to: String(isSerial ? Math.min(count, page + FIRST_SERIALS - 1) : count),
  };
  const form = useForm(first, ({ which, from, to }) => {
    const low = Number(from);
    const high = Number(to);
    const isRange = Number.isInteger(low) && Number.isInteger(high) && low >= 1 && low <= high && high <= count;
    return { to: which === "range" && !isRange && t("badRange", { count: formatCount(count) }) };
  });
  const { which, from, to } = form.values;

  function chosenPages(): string {
    if (which === "range") return `${Number(from)}-${Number(to)}`;
    return which === "all" ? `1-${count}` : `${page}-${page}`;
  }

  function address(): string {
    if (!asset) return `/asset/print?data=own&pages=${chosenPages()}`;
    if (which === "all") return printPath({ filter: {} });
    // The label keeps the serial number that it has on this page.
    return `${printPath({ ids: [asset.id] })}&serial=${page}`;
  }

  async function submit(): Promise<void> {
    const go = (id = editor.state.origin?.templateID ?? ""): void =>
      void navigate(`${address()}&template=${encodeURIComponent(id)}`);
    if (storedId) go(storedId);
    else await save(editor, go);
  }

  return (
    <FormDialog
      title={t("print")}
      submitText={t(storedId ? "next" : "saveAndNext")}
      width={420}
      onSubmit={submit}
      onClose={onClose}
      check={form.check}
    >
      <RadioGroup
        label={t("pages")}
        selectedValue={which}
        onChange={(event) => form.set({ which: event.currentTarget.value })}
      >
        <Radio value="page" label={asset ? t("thisAsset", { code: asset.assetCoding }) : t("thisPage", { page })} />
        {asset && <Radio value="all" label={t("allAssets", { count: formatCount(state.assets.total) })} />}
        {source === "sheet" && <Radio value="all" label={t("allPages", { count: formatCount(count) })} />}
        {!asset && count > 1 && <Radio value="range" label={t("range")} />}
      </RadioGroup>
      {which === "range" && (
        <div className="designer-controls">
          <Field label={t("from")}>
            <InputGroup inputMode="numeric" {...form.bind("from")} />
          </Field>
          <Field label={t("to")} error={form.errors.to}>
            <InputGroup inputMode="numeric" {...form.bind("to")} />
          </Field>
        </div>
      )}
      {asset && <p className="muted">{t("assetsHelp")}</p>}
      <p className="muted">{t("printHelp")}</p>
    </FormDialog>
  );
}

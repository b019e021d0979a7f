import { HTMLSelect, TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { type CodeColumn, codesOfText, readCodeColumns } from "../../../common/inventory/code-list.ts";
import { bytesOf } from "../../core/files.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { showError } from "../../ui/feedback.tsx";
import type { OrderCopy } from "./copy.ts";
import { useText } from "./text.ts";

interface ListDialogProps {
  copy: OrderCopy;
  onCodes: (codes: string[]) => Promise<void>;
  onClose: () => void;
}

/** A file only fills the box, so the user sees what is about to be counted. */
export function ListDialog({ copy, onCodes, onClose }: ListDialogProps): ReactElement {
  const t = useText();
  const [text, setText] = useState("");
  const [columns, setColumns] = useState<CodeColumn[]>([]);
  const codes = codesOfText(text);
  const show = (column?: CodeColumn): void => setText(column?.codes.join("\n") ?? "");

  async function read(file?: File): Promise<void> {
    if (!file) return;
    const found = await readCodeColumns(await bytesOf(file), (code) => copy.find(code) !== undefined);
    setColumns(found);
    show(found[0]);
  }

  async function submit(): Promise<void> {
    if (codes.length === 0) throw new Error(t("emptyList"));
    await onCodes(codes);
  }

  return (
    <FormDialog
      title={t("list")}
      submitText={t("countThese", { count: codes.length })}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t("listHelp")}>
        <TextArea
          autoFocus
          fill
          rows={8}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <Field label={t("listFile")}>
        <input
          type="file"
          accept=".txt,.csv,.tsv,.xlsx,.xls"
          onChange={({ target }) => read(target.files?.[0]).catch(showError)}
        />
      </Field>
      {columns.length > 1 && (
        <Field label={t("column")}>
          <HTMLSelect
            fill
            options={columns.map(({ name }) => name)}
            onChange={({ target }) => show(columns[target.selectedIndex])}
          />
        </Field>
      )}
    </FormDialog>
  );
}

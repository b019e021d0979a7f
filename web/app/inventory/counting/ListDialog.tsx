import { FileInput, FormGroup, HTMLSelect, TextArea } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import {
  type CodeList,
  type FindAsset,
  readFileOfCodes,
  readPastedCodes,
} from "../../../common/inventory/code-list.ts";
import { bytesOf } from "../../core/files.ts";
import { Field } from "../../ui/Field.tsx";
import { FormDialog } from "../../ui/FormDialog.tsx";
import { showError } from "../../ui/feedback.tsx";
import { useText } from "./text.ts";

const MAX_NAMED = 5;

interface ListDialogProps {
  firstText: string;
  findAsset: FindAsset;
  onCodes: (codes: string[]) => Promise<void>;
  onClose: () => void;
}

/** What is in the box or the chosen file, and the ways to read it. */
interface Source {
  /** Absent for a file, whose chosen column the box shows. */
  readonly text?: string;
  readonly lists: readonly CodeList[];
  readonly chosen: number;
}

export function ListDialog({ firstText, findAsset, onCodes, onClose }: ListDialogProps): ReactElement {
  const t = useText();
  const fromText = (text: string): Source => ({ text, lists: readPastedCodes(text, findAsset), chosen: 0 });
  const [source, setSource] = useState(() => fromText(firstText));
  const codes = source.lists[source.chosen]?.codes ?? [];
  const notInOrder = codes.filter((code) => !findAsset(code));
  const named = notInOrder.slice(0, MAX_NAMED).join(", ") + (notInOrder.length > MAX_NAMED ? " …" : "");

  async function readFile(file?: File): Promise<void> {
    if (file) setSource({ lists: await readFileOfCodes(await bytesOf(file), findAsset), chosen: 0 });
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
          value={source.text ?? codes.join("\n")}
          onChange={({ target }) => setSource(fromText(target.value))}
        />
      </Field>
      <FormGroup>
        <FileInput
          fill
          text={t("listFile")}
          buttonText={t("browse")}
          inputProps={{ accept: ".txt,.csv,.tsv,.xlsx,.xls" }}
          onInputChange={({ currentTarget }) => readFile(currentTarget.files?.[0]).catch(showError)}
        />
      </FormGroup>
      {source.lists.length > 1 && (
        <Field label={t("column")}>
          <HTMLSelect
            fill
            value={source.chosen}
            options={source.lists.map(({ column }, value) => ({ value, label: column ?? t("everyCell") }))}
            onChange={({ target }) => setSource({ ...source, chosen: target.selectedIndex })}
          />
        </Field>
      )}
      {notInOrder.length > 0 && (
        <p className="muted count-wrap">{t("notInOrder", { count: notInOrder.length, codes: named })}</p>
      )}
    </FormDialog>
  );
}

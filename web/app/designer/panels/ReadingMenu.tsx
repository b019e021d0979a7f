import { Button, HTMLSelect, PopoverNext } from "@blueprintjs/core";
import { CaretDown } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { ENCODING_NAMES, type Encoding, encodings } from "../../../common/decode-text.ts";
import type { TableOptions } from "../../../common/spreadsheet/index.ts";
import { Field } from "../../ui/Field.tsx";
import { loadSpreadsheet } from "../files/spreadsheet.ts";
import { type Reading, useEditor } from "../state/editor.ts";
import { useText } from "../text.ts";

const HEADER_ROWS = 20;

/** Reads the loaded file again with another sheet, encoding or header row. */
export function ReadingMenu({ reading }: { reading: Reading }): ReactElement {
  const t = useText();
  const editor = useEditor();
  const { file, sheet, sheetNames, encoding, headerRow } = reading;
  const again = (changes: TableOptions): void =>
    void loadSpreadsheet(editor, file, { sheet, encoding: encoding ?? undefined, headerRow, ...changes });
  const headerName = (row: number): string => (row === 0 ? t("noHeader") : t("headerOnRow", { row }));
  const rows = [...Array(Math.max(HEADER_ROWS, headerRow + 5) + 1).keys()];
  const choices = (
    <div className="designer-reading">
      {sheetNames.length > 1 && (
        <Field label={t("sheet")}>
          <HTMLSelect
            fill
            options={sheetNames}
            value={sheet}
            onChange={({ target }) => again({ sheet: target.value, headerRow: undefined })}
          />
        </Field>
      )}
      {encoding && (
        <Field label={t("encoding")}>
          <HTMLSelect
            fill
            options={encodings.map((value) => ({ value, label: ENCODING_NAMES[value] }))}
            value={encoding}
            onChange={({ target }) => again({ encoding: target.value as Encoding })}
          />
        </Field>
      )}
      <Field label={t("header")}>
        <HTMLSelect
          fill
          options={rows.map((value) => ({ value, label: headerName(value) }))}
          value={headerRow}
          onChange={({ target }) => again({ headerRow: Number(target.value) })}
        />
      </Field>
    </div>
  );
  return (
    <PopoverNext content={choices} placement="top" animation="minimal">
      <Button size="small" text={t("reading")} endIcon={<CaretDown />} />
    </PopoverNext>
  );
}

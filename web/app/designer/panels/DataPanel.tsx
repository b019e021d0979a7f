import { Button, HTMLSelect, SegmentedControl } from "@blueprintjs/core";
import { Import } from "@blueprintjs/icons";
import { type ReactElement, useMemo } from "react";
import { Grid, type GridColumn } from "../../ui/Grid.tsx";
import { goToPage } from "../actions.ts";
import { loadSpreadsheet } from "../files/spreadsheet.ts";
import { type LabelPatch, setLabel } from "../model/properties.ts";
import { type Data, type DataSource, dataOf, pageOf } from "../state/data.ts";
import { designOf, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { ReadingMenu } from "./ReadingMenu.tsx";

function Rows({ data }: { data: Data }): ReactElement {
  const t = useText();
  const editor = useEditor();
  const page = useEditorState(pageOf);
  const pages = useMemo(() => [...data.rows.keys()], [data]);
  const columns = useMemo((): GridColumn<number>[] => {
    const pageButton = (index: number): ReactElement => (
      <Button
        fill
        size="small"
        variant={index === page ? "solid" : "minimal"}
        intent="primary"
        tabIndex={-1}
        text={index + 1}
        aria-label={t("showPage", { page: index + 1 })}
        onClick={() => goToPage(editor, index)}
      />
    );
    return [
      { id: "page", title: t("page"), width: 76, frozen: true, cell: pageButton },
      ...data.columns.map((name) => ({
        id: `column ${name}`,
        title: name,
        cell: (index: number) => data.rows[index]?.[name]?.slice(0, 200),
      })),
    ];
  }, [t, editor, data, page]);
  return (
    <Grid
      label={t("data")}
      rows={pages}
      columns={columns}
      rowName={(index) => String(index + 1)}
      onOpen={(index) => goToPage(editor, index)}
    />
  );
}

export function DataPanel(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const data = useEditorState(dataOf);
  const sheet = useEditorState((state) => state.sheet);
  const reading = useEditorState((state) => state.readings.get(designOf(state).dataFile));
  const assets = useEditorState((state) => state.assets);
  const readOnly = useEditorState((state) => state.readOnly);
  const { dataFile, dataSheet, printCopyBindName } = useEditorState(designOf);
  const change = (patch: LabelPatch): void => editor.apply((edit) => setLabel(edit, patch));
  const copyColumns = [...new Set([...data.columns, printCopyBindName])].filter(Boolean);

  return (
    <>
      <div className="row designer-databar">
        <SegmentedControl
          size="small"
          aria-label={t("previewWith")}
          options={[
            { value: "none", label: t("sourceNone") },
            { value: "assets", label: t("sourceAssets"), disabled: assets.list.length === 0 },
            { value: "sheet", label: t("sourceSheet"), disabled: sheet.rows.length === 0 },
          ]}
          value={data.source}
          onValueChange={(source) => editor.set({ source: source as DataSource, page: 0 })}
        />
        {!readOnly && (
          <Button size="small" icon={<Import />} text={t("loadSheet")} onClick={() => void loadSpreadsheet(editor)} />
        )}
        {!readOnly && reading && <ReadingMenu reading={reading} />}
        {!readOnly && dataFile && (
          <Button size="small" variant="minimal" text={t("removeSheet")} onClick={() => change({ dataFile: "" })} />
        )}
        {/* A template from another program may hold a whole workbook. */}
        {sheet.sheetNames.length > 1 && (
          <HTMLSelect
            aria-label={t("sheet")}
            disabled={readOnly}
            options={sheet.sheetNames}
            value={sheet.sheetNames[Math.max(1, dataSheet) - 1]}
            onChange={({ target }) => change({ dataSheet: target.selectedIndex + 1 })}
          />
        )}
        <span className="grow muted designer-cut">
          {data.source === "assets" &&
            assets.total > assets.list.length &&
            t("newestAssets", { shown: assets.list.length })}
        </span>
        <HTMLSelect
          aria-label={t("copiesFrom")}
          title={t("copiesFrom")}
          disabled={readOnly}
          options={[
            { value: "", label: t("oneCopy") },
            ...copyColumns.map((name) => ({ value: name, label: t("copiesColumn", { name }) })),
          ]}
          value={printCopyBindName}
          onChange={(event) => change({ printCopyBindName: event.target.value })}
        />
      </div>
      {data.rows.length > 0 ? <Rows data={data} /> : <p className="muted designer-hint">{t("noData")}</p>}
    </>
  );
}

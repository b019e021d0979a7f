import { Button, Callout } from "@blueprintjs/core";
import { type DragEvent, type ReactElement, useEffect } from "react";
import { formatMoment } from "../core/format.ts";
import { useCommonText } from "../ui/text.ts";
import { Canvas } from "./canvas/Canvas.tsx";
import { showsCentredDots } from "./canvas/viewport.ts";
import { Dialogs } from "./dialogs/Dialogs.tsx";
import { Address } from "./files/Address.tsx";
import { keepDraft } from "./files/drafts.ts";
import { takeFiles } from "./files/drop.ts";
import { revert } from "./files/open.ts";
import { explain } from "./files/text.ts";
import { Inspector } from "./inspector/Inspector.tsx";
import { DataPanel } from "./panels/DataPanel.tsx";
import { HiddenPrice } from "./panels/HiddenPrice.tsx";
import { ProblemList } from "./panels/Problems.tsx";
import { ScaleOffer } from "./panels/ScaleOffer.tsx";
import { Sidebar } from "./panels/Sidebar.tsx";
import { StatusBar } from "./panels/StatusBar.tsx";
import { Toolbar } from "./panels/Toolbar.tsx";
import { startChecker } from "./state/checker.ts";
import { useEditor, useEditorState } from "./state/editor.ts";
import { startPainter } from "./state/painter.ts";
import { useSources } from "./state/useSources.ts";
import { useText } from "./text.ts";
import { useShortcuts } from "./useShortcuts.ts";

function Notices(): ReactElement {
  const t = useText();
  const common = useCommonText();
  const editor = useEditor();
  const failure = useEditorState((state) => state.failure);
  const restoredAt = useEditorState((state) => state.restoredAt);
  const hasOtherDrafts = useEditorState((state) => state.hasOtherDrafts);
  const isCentred = useEditorState((state) => showsCentredDots(state) && !state.readOnly);
  function drawAgain(): void {
    // With a new host, the painter and the checker both start afresh.
    const { host } = editor.state;
    editor.set({ failure: undefined, host: host && { ...host } });
  }
  return (
    <>
      {failure !== undefined && (
        <Callout compact intent="danger" icon={null} className="row" role="alert">
          <span className="grow">{explain(failure)}</span>
          <Button size="small" text={common("retry")} onClick={drawAgain} />
        </Callout>
      )}
      <ScaleOffer />
      <HiddenPrice />
      {isCentred && (
        <Callout compact icon={null} role="status">
          {t("centred")}
        </Callout>
      )}
      {restoredAt && (
        <Callout compact intent="primary" icon={null} className="row" role="status">
          <span className="grow">{common("draftRestored", { time: formatMoment(restoredAt) })}</span>
          <Button size="small" text={common("discardDraft")} onClick={() => void revert(editor)} />
          <Button size="small" text={t("keepDraft")} onClick={() => editor.set({ restoredAt: undefined })} />
        </Callout>
      )}
      {hasOtherDrafts && (
        <Callout compact icon={null} className="row" role="status">
          <span className="grow">{t("otherDrafts")}</span>
          <Button size="small" text={t("showDrafts")} onClick={() => editor.set({ dialog: { kind: "start" } })} />
          <Button size="small" text={common("close")} onClick={() => editor.set({ hasOtherDrafts: false })} />
        </Callout>
      )}
    </>
  );
}

function Drawer(): ReactElement | undefined {
  const drawer = useEditorState((state) => state.drawer);
  return drawer && <div className="designer-drawer">{drawer === "data" ? <DataPanel /> : <ProblemList />}</div>;
}

/** What runs beside the screen for as long as it is open. */
function BackgroundWork(): null {
  const editor = useEditor();
  useEffect(() => startPainter(editor), [editor]);
  useEffect(() => startChecker(editor), [editor]);
  useEffect(() => keepDraft(editor), [editor]);
  useSources();
  useShortcuts();
  return null;
}

export function Designer(): ReactElement {
  const editor = useEditor();
  const readOnly = useEditorState((state) => state.readOnly);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") void takeFiles(editor, [...event.dataTransfer.files]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: each kind of file also has its button
    <div className="designer" onDragOver={onDrag} onDrop={onDrag}>
      <BackgroundWork />
      <Address />
      <Toolbar />
      {!readOnly && <Sidebar />}
      <div className="designer-middle">
        <Notices />
        <Canvas />
        <Drawer />
      </div>
      {!readOnly && <Inspector />}
      <StatusBar />
      <Dialogs />
    </div>
  );
}

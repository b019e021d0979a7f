import { Button, Divider, HTMLSelect, SegmentedControl, Spinner, Switch } from "@blueprintjs/core";
import { Error as ErrorIcon, ThList, TickCircle, WarningSign } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { formatCount } from "../../core/format.ts";
import { goToPage } from "../actions.ts";
import { viewportOf } from "../canvas/viewport.ts";
import { NumberInput } from "../inspector/NumberInput.tsx";
import { RESOLUTIONS } from "../inspector/options.ts";
import { problemsOf, progressOf } from "../state/checker.ts";
import { dataOf, guessesOf, pageCountOf, pageNameOf, pageOf } from "../state/data.ts";
import { useEditor, useEditorState, type View } from "../state/editor.ts";
import { useText } from "../text.ts";
import { ActionButton } from "./menus.tsx";

function Paging(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const page = useEditorState(pageOf);
  const count = useEditorState(pageCountOf);
  return (
    <div className="designer-paging">
      <ActionButton action="previousPage" size="small" />
      <NumberInput aria-label={t("page")} value={page + 1} step={1} onChange={(to) => goToPage(editor, to - 1)} />
      <span> / {formatCount(count)}</span>
      <ActionButton action="nextPage" size="small" />
      <span className="muted designer-cut">{useEditorState(pageNameOf)}</span>
    </div>
  );
}

function Drawers(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const drawer = useEditorState((state) => state.drawer);
  const source = useEditorState((state) => dataOf(state).source);
  const count = useEditorState((state) => problemsOf(state).length + guessesOf(state).length);
  const worst = useEditorState((state) => problemsOf(state)[0]?.warning.severity);
  const progress = useEditorState(progressOf);
  const toggle = (name: "data" | "problems") => ({
    active: drawer === name,
    "aria-expanded": drawer === name,
    onClick: () => editor.set({ drawer: drawer === name ? undefined : name }),
  });
  const signs = {
    error: <ErrorIcon className="bp6-intent-danger" />,
    warning: <WarningSign className="bp6-intent-warning" />,
    none: <TickCircle className="bp6-intent-success" />,
  };
  const icons = {
    checking: <Spinner size={16} aria-hidden />,
    notChecked: signs.warning,
    checked: signs[worst ?? (count > 0 ? "warning" : "none")],
  };
  const sourceName = t(({ none: "sourceNone", assets: "sourceAssets", sheet: "sourceSheet" } as const)[source]);
  return (
    <div className="designer-drawers">
      <Button
        variant="minimal"
        size="small"
        icon={<ThList />}
        text={`${t("data")} · ${sourceName}`}
        {...toggle("data")}
      />
      <Button
        variant="minimal"
        size="small"
        icon={icons[progress]}
        text={count > 0 ? t("problems", { count }) : t(progress === "checked" ? "noProblems" : progress)}
        {...toggle("problems")}
      />
    </div>
  );
}

export function StatusBar(): ReactElement {
  const t = useText();
  const editor = useEditor();
  const view = useEditorState((state) => state.view);
  const dpi = useEditorState((state) => state.dpi);
  const snapping = useEditorState((state) => state.snapping);
  const readOnly = useEditorState((state) => state.readOnly);
  const zoom = useEditorState((state) => Math.round(viewportOf(state).zoom * 100));
  return (
    <div className="designer-statusbar">
      <Drawers />
      <Paging />
      {!readOnly && (
        <Switch label={t("snapping")} checked={snapping} onChange={() => editor.set({ snapping: !snapping })} />
      )}
      <Divider />
      <SegmentedControl
        size="small"
        aria-label={t("view")}
        options={[
          { value: "color", label: t("colourView") },
          { value: "dots", label: t("dotsView") },
        ]}
        value={view}
        onValueChange={(chosen) => editor.set({ view: chosen as View })}
      />
      <HTMLSelect
        minimal
        aria-label={t("resolution")}
        options={[...new Set([...RESOLUTIONS, dpi])].map((value) => ({ value, label: `${value} dpi` }))}
        value={dpi}
        onChange={(event) => editor.set({ dpi: Number(event.target.value) })}
      />
      <Divider />
      <ActionButton action="zoomOut" size="small" />
      <Button
        variant="minimal"
        size="small"
        className="designer-zoom"
        text={`${zoom}%`}
        title={t("trueSize")}
        onClick={() => editor.set({ zoom: 1 })}
      />
      <ActionButton action="zoomIn" size="small" />
      <ActionButton action="fit" size="small" />
    </div>
  );
}

import { Button } from "@blueprintjs/core";
import { Error as ErrorIcon, WarningSign } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { describeFix, describeWarning } from "../../../common/labels/index.ts";
import { sourceName } from "../../../common/printing/bindings.ts";
import { useLanguage } from "../../core/text.ts";
import { goToPage } from "../actions.ts";
import { select } from "../model/document.ts";
import { setProperties } from "../model/properties.ts";
import { cellAt, selectCells } from "../model/table.ts";
import { problemKey, problemsOf, progressOf } from "../state/checker.ts";
import { dataOf, guessesOf, pageOf } from "../state/data.ts";
import { designOf, type Problem, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { KINDS, nameOf } from "./kinds.ts";

/** Its buttons select the element at fault, and lead through the pages that have the problem. */
export function ProblemLine({ problem, named }: { problem: Problem; named?: boolean }): ReactElement {
  const t = useText();
  const editor = useEditor();
  const language = useLanguage();
  const { warning, pages, id } = problem;
  const page = useEditorState(pageOf);
  const hasRows = useEditorState((state) => dataOf(state).rows.length > 1);
  const readOnly = useEditorState((state) => state.readOnly);
  const item = useEditorState((state) => designOf(state).elements.find((each) => each.id === id));
  const cell = item?.kind === "table" ? item.cells[warning.cell ?? -1] : undefined;
  const next = pages.find((each) => each > page) ?? pages[0] ?? page;

  function show(to: number): void {
    goToPage(editor, to);
    editor.apply((edit) => {
      if (!cell || item?.kind !== "table") return select(edit, item ? [item.id] : []);
      const index = warning.cell ?? 0;
      return selectCells(edit, item, cellAt(Math.floor(index / item.cols), index % item.cols));
    });
  }

  function printColoursBlack(): void {
    show(page);
    editor.apply((edit, around) =>
      setProperties(edit, { colorMode: "blackWhite", threshold: Number(warning.detail) }, around),
    );
  }

  function name(): string {
    const element = cell ?? item;
    if (!element) return t("wholeLabel");
    // The sentence beside it names the field.
    return warning.field ? KINDS[element.kind].name[language] : nameOf(element, language);
  }

  const Sign = warning.severity === "error" ? ErrorIcon : WarningSign;
  return (
    <li className="designer-problem">
      <Sign
        className={warning.severity === "error" ? "bp6-intent-danger" : "bp6-intent-warning"}
        title={t(warning.severity)}
      />
      {named && (
        <Button
          variant="minimal"
          size="small"
          intent="primary"
          ellipsizeText
          text={name()}
          onClick={() => show(pages.includes(page) ? page : next)}
        />
      )}
      <div className="designer-cause">
        <div>{describeWarning(warning, language)}</div>
        <div className="muted">{describeFix(warning, language)}</div>
      </div>
      {warning.reason === "pale" && !readOnly && (
        <Button size="small" text={t("printBlack")} onClick={printColoursBlack} />
      )}
      {hasRows && <span className="muted">{t("onPages", { count: pages.length })}</span>}
      {next !== page && <Button size="small" text={t("showPage", { page: next + 1 })} onClick={() => show(next)} />}
    </li>
  );
}

export function ProblemList(): ReactElement {
  const t = useText();
  const problems = useEditorState(problemsOf);
  const progress = useEditorState(progressOf);
  const count = useEditorState((state) => dataOf(state).rows.length);
  const dpi = useEditorState((state) => state.dpi);
  const guesses = useEditorState(guessesOf);
  const language = useLanguage();
  if (problems.length + guesses.length === 0) {
    const passed = count > 1 ? "checkedPages" : "checkedPage";
    const verdict = t(progress === "checked" ? passed : progress, { count, dpi });
    return <p className="muted designer-hint">{verdict}</p>;
  }
  return (
    <ul className="designer-problems" aria-label={t("problems", { count: problems.length + guesses.length })}>
      {problems.map((problem) => (
        <ProblemLine key={problemKey(problem)} problem={problem} named />
      ))}
      {guesses.map(({ column, source }) => (
        <li key={column} className="designer-problem">
          <WarningSign className="bp6-intent-warning" title={t("warning")} />
          <span className="designer-cause">{t("guessed", { column, source: sourceName(source, language) })}</span>
        </li>
      ))}
    </ul>
  );
}

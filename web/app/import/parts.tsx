// What the dry run, the details of an import and the staff import all show.
import type { ImportKind } from "../../common/import/options.ts";
import { isStaffTarget, STAFF_HEADERS } from "../../common/import/staff/fields.ts";
import "./import.css";
import { Callout, type Intent, Tag } from "@blueprintjs/core";
import type { ReactElement, ReactNode } from "react";
import type { Additions, ImportRecord, ImportState, ShownProblem } from "../../common/import/api.ts";
import { FIELD_HEADERS, isField, type Target } from "../../common/import/fields.ts";
import { withoutFlag } from "../../common/import/problems.ts";
import { formatCount, joined } from "../core/format.ts";
import { useLanguage } from "../core/text.ts";
import { useText } from "./text.ts";

export function useTargetName(kind: ImportKind = "assets"): (target: Target) => string {
  const t = useText();
  const language = useLanguage();
  return (target) => {
    if (target === "custom" || target === "ignore" || target === "attributes" || target === "life") return t(target);
    if (!isStaffTarget(target)) return FIELD_HEADERS[target][language];
    return (kind === "assets" && isField(target) ? FIELD_HEADERS[target] : STAFF_HEADERS[target])[language];
  };
}

export const isUnderWay = (state: ImportState | undefined): boolean =>
  state === "running" || state === "updating" || state === "undoing";

/** The page that tells most about an import in its present state. */
export function recordPath({ recordID, state }: ImportRecord): string {
  if (isUnderWay(state)) return `/asset/importProgress?id=${recordID}`;
  if (state === "failed") return `/asset/importFailCause?id=${recordID}`;
  return `/asset/importDetails?id=${recordID}`;
}

export function StateTag({ record }: { record: ImportRecord }): ReactElement {
  const state = record.isCancelled ? "cancelled" : record.state;
  const intent: Intent = isUnderWay(record.state)
    ? "primary"
    : state === "done"
      ? "success"
      : state === "failed"
        ? "danger"
        : "none";
  return (
    <Tag minimal intent={intent}>
      {useText()(state)}
    </Tag>
  );
}

export function NewNames({ additions }: { additions: Additions }): ReactNode {
  const t = useText();
  return (["departments", "classifications", "staff"] as const).map((kind) => {
    const { count, names } = additions[kind];
    return (
      count > 0 && (
        <details key={kind} className="panel import-names" open={count <= 12}>
          <summary>{t(kind, { total: formatCount(count) })}</summary>
          <ul className="import-list">
            {[...new Set(names)].map((name) => (
              <li key={name}>{name}</li>
            ))}
            {count > names.length && <li>…</li>}
          </ul>
        </details>
      )
    );
  });
}

export function ProblemList(props: { title: string; intent: Intent; problems: readonly ShownProblem[] }): ReactNode {
  const t = useText();
  const lines = props.problems.map(({ sheet, row, column, message }) => ({
    place: joined(sheet, row && t("atRow", { row }), column),
    message: withoutFlag(message),
  }));
  return (
    lines.length > 0 && (
      <Callout intent={props.intent} icon={null} compact>
        <strong>{props.title}</strong>
        <ul className="import-list">
          {lines.map(({ place, message }) => (
            <li key={place + message}>
              {place && <strong>{t("place", { place })}</strong>}
              {message}
            </li>
          ))}
        </ul>
      </Callout>
    )
  );
}

// The sources of a template's columns on the print page. A pick shows in the preview at once, and becomes the
// company's only when it is confirmed.
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Bindings, Source } from "../../../common/printing/bindings.ts";
import {
  type Binding,
  bindColumns,
  chooseSource,
  hasParameterNamed,
  listChoices,
  sourcesOf,
} from "../../../common/printing/choices.ts";
import { CallError, call } from "../../core/api.ts";
import { choicesInBrowser, forgetInBrowser, readChoices } from "../field-choices.ts";
import type { LoadedTemplate } from "../template.ts";

/** The template has brought its choices along, so they are not read again at once. */
const FRESH_MS = 5000;

export interface Fields {
  readonly list: readonly Binding[];
  /** It keeps its identity while no source changes, so that confirming a guess does not restart the preflight. */
  readonly sources: Bindings;
  /** The columns that hold the print. */
  readonly unconfirmed: readonly string[];
  pick(column: string, source: Source): void;
  /** Back to the company's choice, or to the match. */
  dropPick(column: string): void;
  confirm(column: string, source: Source): Promise<void>;
  /** Reads the choices again, and answers whether they still give what the page shows. */
  areCurrent(): Promise<boolean>;
}

const NO_COLUMNS = { columns: [], optionalColumns: [] };

/** `parameterNames` are those of the assets. A template's own rows have none, and need no sources. */
export function useFields(template: LoadedTemplate, parameterNames: readonly string[] | undefined): Fields {
  const { templateID } = template.item;
  const columns = parameterNames ? template : NO_COLUMNS;
  const names = parameterNames ?? [];
  const { data: choices, refetch } = useQuery({
    queryKey: [listChoices.path, templateID],
    queryFn: () => readChoices(templateID),
    initialData: template.choices,
    staleTime: FRESH_MS,
    gcTime: 0,
  });
  const [picks, setPicks] = useState(() => choicesInBrowser(templateID));

  const standing = bindColumns(columns, names, choices);
  const list = standing.map((binding): Binding => {
    const source = picks.get(binding.column) ?? binding.source;
    return source === binding.source ? binding : { ...binding, source, doubt: "picked" };
  });
  const sourcesText = JSON.stringify(sourcesOf(list));
  const sources = useMemo(() => sourcesOf(list), [sourcesText]);

  function dropPick(column: string): void {
    forgetInBrowser(templateID, column);
    setPicks((old) => new Map([...old].filter(([name]) => name !== column)));
  }

  function pick(column: string, source: Source): void {
    const isStanding = standing.some((binding) => binding.column === column && binding.source === source);
    if (isStanding) dropPick(column);
    else setPicks((old) => new Map(old).set(column, source));
  }

  async function confirm(column: string, source: Source): Promise<void> {
    const seen = choices.find((choice) => choice.column === column)?.source ?? null;
    try {
      await call(chooseSource, { templateID, column, source, seen, sawParameter: hasParameterNamed(column, names) });
    } catch (error) {
      if (error instanceof CallError && error.code === "staleChoice") {
        await refetch();
        dropPick(column);
      }
      throw error;
    }
    await refetch({ throwOnError: true });
    dropPick(column);
  }

  async function areCurrent(): Promise<boolean> {
    const { data = choices } = await refetch({ throwOnError: true });
    const now = bindColumns(columns, names, data);
    return now.every(({ doubt }) => !doubt) && JSON.stringify(sourcesOf(now)) === sourcesText;
  }

  const unconfirmed = list.filter(({ doubt }) => doubt).map(({ column }) => column);
  return { list, sources, unconfirmed, pick, dropPick, confirm, areCurrent };
}

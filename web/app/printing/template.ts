// The template in use, and what its columns are bound to.
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { type FontRef, listFonts } from "../../common/fonts/api.ts";
import { describeError } from "../../common/labels/errors.ts";
import { labelWorker } from "../../common/labels/worker-client.ts";
import { type Bindings, isSource, type Match, matchColumn } from "../../common/printing/bindings.ts";
import { readTemplate, type TemplateItem } from "../../common/templates/api.ts";
import { call } from "../core/api.ts";
import { useStored } from "../core/stored.ts";
import { language } from "../core/text.ts";
import { chosenSources } from "./remembered.ts";

export interface LoadedTemplate {
  readonly item: TemplateItem;
  readonly content: string;
  readonly fonts: FontRef[];
  /** Those bound by position come first, as `#1`, `#2`…: the engine takes a row's values in order. */
  readonly columns: readonly string[];
  /** Read only if a row has them. */
  readonly optionalColumns: readonly string[];
  readonly ownRows: number;
}

async function load(item: TemplateItem): Promise<LoadedTemplate> {
  const { templateID, templateVersion } = item;
  const [{ templateContent }, fonts] = await Promise.all([
    call(readTemplate, { templateID, templateVersion }),
    call(listFonts, {}),
  ]);
  const label = await labelWorker()
    .openLabel(templateContent)
    .catch((cause: unknown) => {
      throw new Error(describeError(cause, language.get()), { cause });
    });
  label.close();
  const positions = Array.from({ length: Math.max(0, ...label.columnPositions) }, (_, at) => `#${at + 1}`);
  const { columns, optionalColumns, rows } = label;
  return {
    item,
    content: templateContent,
    fonts,
    columns: [...positions, ...columns],
    optionalColumns,
    ownRows: rows.length,
  };
}

export function useTemplate(item: TemplateItem | undefined): UseQueryResult<LoadedTemplate> {
  return useQuery({
    queryKey: ["loaded template", item?.templateID, item?.templateVersion],
    queryFn: () => load(item as TemplateItem),
    enabled: item !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
}

export interface Binding extends Omit<Match, "quality"> {
  readonly column: string;
  readonly quality: Match["quality"] | "chosen";
}

/** The user's remembered choices, and else the best match. `parameterNames` must keep its identity. */
export function useBindings(template: LoadedTemplate, parameterNames: readonly string[]): [Binding[], Bindings] {
  const chosen = JSON.stringify(useStored(chosenSources)[template.item.templateID] ?? {});
  return useMemo(() => {
    const sources = new Map(Object.entries(JSON.parse(chosen) as Record<string, string>));
    const bind = (column: string): Binding => {
      const source = sources.get(column);
      return isSource(source)
        ? { column, source, quality: "chosen" }
        : { column, ...matchColumn(column, parameterNames) };
    };
    const optional = template.optionalColumns
      .map(bind)
      .filter(({ quality }) => quality === "exact" || quality === "chosen");
    // Where "Price [CNY]" has a source, "CNY" is no column. The engine reports it if another element does need it.
    const isPartOfName = ({ column, quality }: Binding): boolean =>
      quality !== "exact" && optional.some((whole) => whole.column.includes(`[${column}]`));
    const list = [...template.columns.map(bind).filter((binding) => !isPartOfName(binding)), ...optional];
    return [list, Object.fromEntries(list.map(({ column, source }) => [column, source]))];
  }, [template, parameterNames, chosen]);
}

export function chooseSource(templateID: string, column: string, source: string): void {
  const all = chosenSources.get();
  chosenSources.set({ ...all, [templateID]: { ...all[templateID], [column]: source } });
}

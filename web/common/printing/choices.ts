// The sources that a company has chosen for a template's columns.
import { z } from "zod";
import { endpoint } from "../api/endpoint.ts";
import { defineErrors } from "../api/errors.ts";
import { moment, text } from "../api/fields.ts";
import { Permission } from "../api/permissions.ts";
import { type Bindings, isSource, matchColumn, parameterOf, type Source } from "./bindings.ts";

export const MAX_CHOICES = 1000;

export const choiceErrors = defineErrors({
  staleChoice: {
    http: 409,
    statusCode: 6,
    zh: "{{chosenBy}} 已于 {{time}} 为“{{column}}”选了另一个来源，您的选择未保存。请核对后再改。",
    en: "{{chosenBy}} has chosen another source for “{{column}}” ({{time}}), so yours was not saved. Look at theirs first.",
  },
  tooManyChoices: {
    zh: `一个模板最多保存 ${MAX_CHOICES} 个字段的来源。`,
    en: `A template keeps the sources of ${MAX_CHOICES} fields at most.`,
  },
});

const templateID = text(64).min(1);
const source = (z.string().max(500).refine(isSource) as z.ZodType<Source, Source>).describe(
  "blank, field:KEY or parameter:NAME",
);

const fieldChoice = z.object({
  column: z.string(),
  source,
  sawParameter: z.boolean().describe("It was chosen for assets that had a custom parameter of the column's name"),
  chosenBy: z.string(),
  chosenAt: moment,
});
export type FieldChoice = z.output<typeof fieldChoice>;

export const listChoices = endpoint({
  method: "GET",
  path: "/api/Template/Fields",
  summary: "The sources that the company has chosen for a template's columns. They hold for all its versions",
  access: "user",
  input: z.object({ templateID }),
  output: z.object({ choices: z.array(fieldChoice) }),
});

export const chooseSource = endpoint({
  method: "POST",
  path: "/api/Template/Fields",
  summary: "Choose the source of a template's column, for the whole company",
  access: [Permission.printLabels, Permission.designLabels],
  input: z.object({
    templateID,
    column: z.string().min(1).max(500),
    source,
    sawParameter: fieldChoice.shape.sawParameter.default(false),
    seen: source.nullable().describe("The choice as last read, or null. The call is refused if that has changed"),
  }),
  output: fieldChoice,
});

/** Why a column's source must be confirmed before anything prints. */
export type Doubt =
  /** The name only contains a keyword. */
  | "guessed"
  | "unmatched"
  /** The assets have a custom parameter of this name, which those had not for which the source was chosen. */
  | "newParameter"
  /** The user has picked it, and not yet confirmed it. */
  | "picked";

export interface Binding {
  readonly column: string;
  readonly source: Source;
  readonly doubt?: Doubt;
  readonly choice?: FieldChoice;
}

export interface TemplateColumns {
  /** Those bound by position come first, as `#1`, `#2`…: the engine takes a row's values in order. */
  readonly columns: readonly string[];
  /** Read only if a row has them. */
  readonly optionalColumns: readonly string[];
}

export function templateColumns(label: TemplateColumns & { columnPositions: readonly number[] }): TemplateColumns {
  const positions = Array.from({ length: Math.max(0, ...label.columnPositions) }, (_, at) => `#${at + 1}`);
  return { columns: [...positions, ...label.columns], optionalColumns: label.optionalColumns };
}

export function hasParameterNamed(column: string, parameterNames: readonly string[]): boolean {
  return parameterOf(matchColumn(column, parameterNames).source) !== undefined;
}

const DOUBT_OF_MATCH = { exact: undefined, partial: "guessed", none: "unmatched" } as const;

/** The company's choice, and else the best match. */
function bindColumn(column: string, parameterNames: readonly string[], choices: readonly FieldChoice[]): Binding {
  const match = matchColumn(column, parameterNames);
  const choice = choices.find((each) => each.column === column);
  if (!choice) return { column, source: match.source, doubt: DOUBT_OF_MATCH[match.quality] };
  const passesOverParameter = hasParameterNamed(column, parameterNames) && choice.source !== match.source;
  const doubt = passesOverParameter && !choice.sawParameter ? "newParameter" : undefined;
  return { column, source: choice.source, doubt, choice };
}

/** An optional column is bound only where its source is no guess. */
export function bindColumns(
  { columns, optionalColumns }: TemplateColumns,
  parameterNames: readonly string[],
  choices: readonly FieldChoice[],
): Binding[] {
  const bind = (column: string): Binding => bindColumn(column, parameterNames, choices);
  const optional = optionalColumns.map(bind).filter(({ doubt, choice }) => choice || !doubt);
  // Where "Price [CNY]" has a source, "CNY" is no column. The engine reports it if another element does need it.
  const isPartOfName = ({ column, doubt }: Binding): boolean =>
    doubt !== undefined && optional.some((whole) => whole.column.includes(`[${column}]`));
  return [...columns.map(bind).filter((binding) => !isPartOfName(binding)), ...optional];
}

export function sourcesOf(bindings: readonly Binding[]): Bindings {
  return Object.fromEntries(bindings.map(({ column, source }) => [column, source]));
}

// Moves custom parameters into fields. A parameter goes only where the field then holds its value, so nothing is
// lost, and a move that is cut short can simply be asked for again.
import type { OutputOf } from "../../../../common/api/endpoint.ts";
import { FIELD_NAMES } from "../../../../common/assets/change-text.ts";
import {
  DETAIL_FIELDS,
  type DetailField,
  type Details,
  MOVE_OUTCOMES,
  type MoveOutcome,
  moveParameters,
  type OutcomeCount,
  type ParameterMoves,
  previewParameterMoves,
} from "../../../../common/assets/field-parameters.ts";
import { parameterMap, parametersJson } from "../../../../common/assets/model.ts";
import { detailValues } from "../../../../common/import/details.ts";
import type { Language } from "../../../../common/language.ts";
import { route } from "../../../platform/http/route.ts";
import type { Committed } from "../../../platform/scope/commit.ts";
import type { RootScope, Scope, WriteScope } from "../../../platform/scope/scope.ts";
import { logActivity } from "../../../platform/writes/activity.ts";
import { readAssets } from "../query/select.ts";
import { updateAssets } from "../store/index.ts";
import { saveFieldNames } from "./names.ts";

/** One call looks at so many assets. */
const PAGE = 2000;
const ASSETS_A_STEP = 250;
const EXAMPLES = 3;
const LONGEST_EXAMPLE = 80;

type Candidate = Details & { id: number; code: string; attributes: string };

function pageAfter(scope: Scope, after: number): Promise<Candidate[]> {
  const assets = scope.companyAssets("both").select(["id", "code", "attributes", ...DETAIL_FIELDS]);
  // With both ends of the company's ids, a page costs the same however many assets other companies have.

  return assets
    .where("id", ">", Math.max(after, scope.firstId))
    .where("id", "<", scope.endId)
    .orderBy("id")
    .limit(PAGE)
    .execute();
}

interface Finding {
  readonly name: string;
  readonly outcome: MoveOutcome;
  readonly parameter: string;
  readonly field: string;
}

function outcomeOf(values: readonly string[], present: string): MoveOutcome {
  if (values.length === 0) return "unreadable";
  if (present !== "") return values.includes(present) ? "moved" : "bothFilled";
  return values.length > 1 ? "ambiguous" : "moved";
}

/** `patch` is absent for an asset that stays as it is. */
function moveOf(
  asset: Candidate,
  { moves, dateOrder }: ParameterMoves,
): { findings: Finding[]; patch?: Partial<Details> & { attributes: string } } {
  const parameters = parameterMap(asset.attributes);
  const details: Partial<Record<DetailField, string>> = {};
  const findings: Finding[] = [];
  for (const { name, field } of moves) {
    const parameter = parameters.get(name);
    if (parameter === undefined) continue;
    const present = details[field] ?? asset[field] ?? "";
    const values = parameter === "" ? [present] : detailValues(field, parameter, dateOrder);
    const outcome = outcomeOf(values, present);
    if (outcome === "moved") parameters.delete(name);
    if (outcome === "moved" && present === "" && values[0]) details[field] = values[0];
    findings.push({ name, outcome, parameter, field: details[field] ?? present });
  }
  if (!findings.some(({ outcome }) => outcome === "moved")) return { findings };
  return { findings, patch: { ...details, attributes: parametersJson(parameters) } };
}

async function preview(scope: Scope, input: ParameterMoves): Promise<OutputOf<typeof previewParameterMoves>> {
  const noCounts = (): OutcomeCount[] => MOVE_OUTCOMES.map((outcome) => ({ outcome, count: 0, examples: [] }));
  const counts = new Map(input.moves.map(({ name }) => [name, noCounts()]));
  let assetCount = 0;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page = await pageAfter(scope, after);
    for (const asset of page) {
      const { findings, patch } = moveOf(asset, input);
      if (patch) assetCount += 1;
      for (const { name, outcome, parameter, field } of findings) {
        const found = counts.get(name)?.find((each) => each.outcome === outcome) as OutcomeCount;
        found.count += 1;
        if (found.examples.length >= EXAMPLES) continue;
        found.examples.push({
          id: asset.id,
          assetCoding: asset.code,
          parameter: parameter.slice(0, LONGEST_EXAMPLE),
          field,
        });
      }
    }
    after = page[PAGE - 1]?.id;
  }
  const met = (name: string): OutcomeCount[] => counts.get(name)?.filter(({ count }) => count > 0) ?? [];
  return { assetCount, moves: input.moves.map((move) => ({ ...move, outcomes: met(move.name) })) };
}

async function logMoves(tx: WriteScope, { moves }: ParameterMoves): Promise<void> {
  const list = (language: Language): string[] =>
    moves.map(({ name, field }) => `${name} → ${FIELD_NAMES[field][language]}`);
  await logActivity(tx, "asset.moveParameters", {
    zh: `将自定义参数移入字段：${list("zh").join("；")}`,
    en: `Moved custom parameters into fields: ${list("en").join("; ")}`,
  });
}

async function moveNext(
  scope: RootScope,
  input: ParameterMoves,
  after = 0,
): Promise<Committed<OutputOf<typeof moveParameters>>> {
  const page = await pageAfter(scope, after);
  const waiting = page.filter((asset) => moveOf(asset, input).patch).map(({ id }) => id);
  let isLogged = after !== 0;
  let done = 0;
  return scope.commitInSteps(async (tx) => {
    await saveFieldNames(tx, new Map(input.moves.map(({ name, field }) => [name, field])));
    if (!isLogged) await logMoves(tx, input);
    isLogged = true;
    // Each is read again, since it may have been edited meanwhile.
    const assets = await readAssets(tx, waiting.splice(0, ASSETS_A_STEP), "both");
    const updates = assets
      .map((before) => ({ before, patch: moveOf(before, input).patch }))
      .filter(({ patch }) => patch);
    await updateAssets(tx, updates, { kind: "edit" });
    done += updates.length;
    return waiting.length > 0 ? undefined : { done, after: page[PAGE - 1]?.id ?? null };
  });
}

export const parameterMoveRoutes = [
  route(previewParameterMoves, ({ scope, input }) => preview(scope, input)),
  route(moveParameters, ({ scope, input }) => moveNext(scope, input, input.after)),
];

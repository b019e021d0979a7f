// An asset's last printed label beside the one that it would get now.
import { z } from "zod";
import { idsOf } from "../../../../common/collections.ts";
import type { LabelAsset } from "../../../../common/printing/fields.ts";
import { changesIn, type Shows, storedShows, valuesReader } from "../../../../common/printing/shown.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { AssetRow } from "../tables.ts";
import { currentAssets, readCompany } from "./current.ts";

const storedValues = z.array(z.string());

export interface Comparison {
  readonly assetId: number;
  readonly shows: Shows;
  /** These three have an entry for each source of `shows`. */
  readonly printed: readonly string[];
  readonly current: readonly string[];
  readonly changes: readonly boolean[];
}

export const readShows = (json: string): Shows => storedShows.parse(JSON.parse(json));

/** By the forms' ids. Forms that show the same share one object, so that the work on it is done once. */
async function readForms(scope: Scope, ids: readonly number[]): Promise<Map<number, Shows>> {
  const forms = await scope.select("labelForms").select(["id", "shows"]).where(scope.among("id", ids)).execute();
  const texts = new Set(forms.map(({ shows }) => shows));
  const parsed = new Map(Array.from(texts, (text) => [text, readShows(text)]));
  return new Map(forms.map(({ id, shows }) => [id, parsed.get(shows) as Shows]));
}

/** One for each of the assets that has a known label. */
export async function compareLabels(scope: Scope, rows: readonly AssetRow[]): Promise<Comparison[]> {
  const ids = idsOf(rows);
  const stored = scope.select("printedLabels").select(["assetId", "formId", "shown"]);
  const labels = await stored.where(scope.among("assetId", ids)).execute();
  if (labels.length === 0) return [];
  const forms = await readForms(scope, [...new Set(labels.map(({ formId }) => formId))]);
  const distinct = [...new Set(forms.values())];
  const company = await readCompany(scope);
  const readers = new Map(distinct.map((shows) => [shows, valuesReader(shows, company)]));
  const assets = new Map((await currentAssets(scope, rows, distinct)).map((asset) => [asset.id, asset]));

  return labels.map(({ assetId, formId, shown }) => {
    const shows = forms.get(formId) as Shows;
    const printed = storedValues.parse(JSON.parse(shown));
    const current = readers.get(shows)?.(assets.get(assetId) as LabelAsset) ?? [];
    return { assetId, shows, printed, current, changes: changesIn(shows, printed, current, company.currency) };
  });
}

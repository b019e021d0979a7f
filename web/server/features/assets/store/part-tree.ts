// Which assets are parts of which: enough of it to tell whether a new link may be made.
import type { AppError } from "../../../../common/api/errors.ts";
import { partErrors } from "../../../../common/assets/parts.ts";
import { assetErrors } from "../../../../common/assets/rules.ts";
import { idsOf } from "../../../../common/collections.ts";
import { LIMITS } from "../../../../common/limits.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import type { AssetUpdate } from "./rows.ts";

/**
 * The ids of these assets' own parts, those in the bin and of a running import included. No other company has the
 * assets' ids, and without the company's the database keeps to the small index of parts.
 */
export async function partIdsOf(scope: Scope, wholeIds: readonly number[]): Promise<number[]> {
  if (wholeIds.length === 0) return [];
  const rows = await scope.db.selectFrom("assets").select("id").where(scope.among("parentId", wholeIds)).execute();
  return idsOf(rows);
}

export class PartTree {
  readonly #wholes = new Map<number, number | null>();
  readonly #parts = new Map<number, Set<number>>();

  /** Reads the whole families of these assets. Those in the bin count, since they may come back. */
  async learn(scope: Scope, ids: readonly number[]): Promise<void> {
    let wanted = ids;
    for (;;) {
      const unknown = [...new Set(wanted)].filter((id) => !this.#wholes.has(id));
      if (unknown.length === 0) return;
      const assets = scope.companyAssets("both").select(["id", "parentId"]);
      const rows = await assets.where(scope.among("id", unknown)).execute();
      for (const { id, parentId } of rows) this.link(id, parentId);
      const parts = await partIdsOf(scope, idsOf(rows));
      wanted = [...parts, ...rows.flatMap(({ parentId }) => parentId ?? [])];
    }
  }

  wholeOf(id: number): number | null {
    return this.#wholes.get(id) ?? null;
  }

  link(id: number, wholeId: number | null): void {
    this.#parts.get(this.wholeOf(id) ?? 0)?.delete(id);
    this.#wholes.set(id, wholeId);
    if (wholeId !== null) this.#parts.set(wholeId, (this.#parts.get(wholeId) ?? new Set<number>()).add(id));
  }

  /** The asset, then its parts, then theirs. */
  #levelsFrom(id: number): number[][] {
    const levels: number[][] = [];
    for (let level = [id]; level.length > 0; level = level.flatMap((each) => [...(this.#parts.get(each) ?? [])])) {
      levels.push(level);
    }
    return levels;
  }

  /** `id` is undefined for `count` assets that do not exist yet. */
  refusalOf(id: number | undefined, wholeId: number, count = 1): AppError | undefined {
    if (!this.#wholes.has(wholeId)) return assetErrors.noLongerValid();
    const above: number[] = [];
    for (let each: number | null = wholeId; each !== null; each = this.wholeOf(each)) above.push(each);
    if (id !== undefined && above.includes(id)) return partErrors.partOfItself();
    const coming = id === undefined ? undefined : this.#levelsFrom(id);
    if (above.length + (coming?.length ?? 1) > LIMITS.partDepth) return partErrors.partsTooDeep();
    const [, ...present] = this.#levelsFrom(above.at(-1) ?? wholeId);
    const parts = new Set([...present, ...(coming ?? [])].flat()).size + (coming ? 0 : count);
    return parts > LIMITS.parts ? partErrors.tooManyParts() : undefined;
  }

  /** Makes the links that these updates ask for, in their order. Answers with why each of the others cannot be made. */
  async tryLinks(scope: Scope, updates: readonly AssetUpdate[]): Promise<Map<number, AppError>> {
    const links = updates.flatMap(({ before, patch }) => {
      const wholeId = patch?.parentId;
      return wholeId === undefined || wholeId === before.parentId ? [] : { id: before.id, wholeId };
    });
    await this.learn(
      scope,
      links.flatMap(({ id, wholeId }) => [id, wholeId ?? id]),
    );
    for (const { id, wholeId } of links) if (wholeId === null) this.link(id, null);
    const refusals = new Map<number, AppError>();
    for (const { id, wholeId } of links) {
      const refusal = wholeId !== null && this.refusalOf(id, wholeId);
      if (refusal) refusals.set(id, refusal);
      else this.link(id, wholeId);
    }
    return refusals;
  }
}

// What new assets add to the search index and to the summaries. An import keeps one through all of its transactions:
// its assets are hidden until the last, so each block of the index need be written only once.
import { blockOf } from "../../../../common/assets/search/bits.ts";
import { ColumnPlan, changesByBlock } from "../../../../common/assets/search/column-edits.ts";
import { TEXT_FIELDS } from "../../../../common/assets/search/fields.ts";
import { IndexEdits } from "../../../../common/assets/search/terms.ts";
import { batchesOf } from "../../../../common/batches.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import { eachInSlices } from "../../../platform/work/slices.ts";
import { updateAliases } from "../search/aliases.ts";
import { saveColumns, savePostings } from "../search/update.ts";
import type { AssetRow } from "../tables.ts";
import { Tally } from "./tally.ts";

/** Assets with long texts are indexed before their block is full, which bounds the memory and the transaction. */
const MOST_WAITING_CHARACTERS = 1_500_000;
const ROWS_AT_ONCE = 25;

function charactersOf(row: AssetRow): number {
  return TEXT_FIELDS.reduce((sum, field) => sum + row[field].length, row.attributes.length);
}

export class Additions {
  /** By location text. No place can change while an import runs. */
  readonly placeIds = new Map<string, number | null>();
  readonly #tally = new Tally();
  #edits = new IndexEdits();
  /** By block. */
  #columns = new Map<number, ColumnPlan>();
  #characters = 0;

  async add(tx: WriteScope, rows: readonly AssetRow[]): Promise<void> {
    const added = rows.map((after) => ({ after }));
    await eachInSlices(batchesOf(added, ROWS_AT_ONCE), (changes) => {
      this.#edits.add(changes);
      for (const [block, inBlock] of changesByBlock(changes)) {
        const plan = this.#columns.get(block) ?? new ColumnPlan(tx.firstId);
        this.#columns.set(block, plan.add(inBlock));
      }
      for (const { after } of changes) {
        this.#tally.count(after, 1);
        this.#characters += charactersOf(after);
      }
    });
    await updateAliases(tx, added);
  }

  /** Whether what waits should be indexed before this row joins it. */
  isDueBefore(next: AssetRow | undefined): boolean {
    if (!next || this.#columns.size === 0) return false;
    return !this.#columns.has(blockOf(next.id)) || this.#characters > MOST_WAITING_CHARACTERS;
  }

  /** Saves the index of the rows that have been added so far. More may be added meanwhile. */
  async index(tx: WriteScope): Promise<void> {
    const { blocks } = this.#edits;
    const columns = this.#columns;
    this.#edits = new IndexEdits();
    this.#columns = new Map();
    this.#characters = 0;
    for (const [block, edits] of blocks) await savePostings(tx, block, edits.postings());
    for (const [block, plan] of columns) await saveColumns(tx, block, plan.edits());
  }

  async save(tx: WriteScope): Promise<void> {
    await this.index(tx);
    await this.#tally.save(tx);
  }
}

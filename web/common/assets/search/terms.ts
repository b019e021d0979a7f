// What a change of assets does to the index of their texts, which holds each pair of characters with its position.
// Terms and positions are stored, so a change here needs a migration that builds the index again.
import { initialsAt, isChinese } from "../../text/pinyin.ts";
import { searchForm } from "../../text/words.ts";
import { blockOf, offsetOf } from "./bits.ts";
import { type IndexedAsset, initialsField, NAME_FIELDS, parametersOf, type Reindexed, TEXT_FIELDS } from "./fields.ts";
import { editAt } from "./posting.ts";

/** Two terms that are no pair. This one lists the assets that have the field, or are in the state. */
export const ANY_TERM = 0;
/** This one lists those whose `remark` or `attributes` are too long to index. A search reads their rows. */
export const LONG_TERM = 1;

/** In characters: of a remark, and of the JSON of all parameters. They bound what one asset adds to a write. */
const LONGEST_INDEXED = { remark: 200, attributes: 600 } as const;

const STATES = {
  live: (asset: IndexedAsset): boolean => asset.deletedAt === null,
  binned: (asset: IndexedAsset): boolean => asset.deletedAt !== null,
  printed: (asset: IndexedAsset): boolean => asset.printedAt !== null,
};
export type State = keyof typeof STATES;

/** The last character pairs with 0, so every character begins a pair and a single one is a range of terms. */
export function pairAt(text: string, at: number): number {
  return text.charCodeAt(at) * 0x10000 + (at + 1 < text.length ? text.charCodeAt(at + 1) : 0);
}

/** The edits of one field in one block. */
class FieldEdits {
  /** By term, as a signed 32-bit number, which a map finds much sooner. */
  readonly #edits = new Map<number, number[]>();

  note(term: number, edit: number): void {
    const edits = this.#edits.get(term | 0);
    if (edits) edits.push(edit);
    else this.#edits.set(term | 0, [edit]);
  }

  notePairs(text: string, offset: number, isAdded: boolean): void {
    for (let at = 0; at < text.length; at++) this.note(pairAt(text, at), editAt(at, offset, isAdded));
  }

  /** Each reading of each character. Words without Chinese are left out: their own pairs say the same. */
  noteInitials(text: string, offset: number, isAdded: boolean): void {
    let start = 0;
    for (const word of text.split(" ")) {
      const pairs = hasChinese(word) ? word.length - 1 : 0;
      for (let at = 0; at < pairs; at++) {
        const firsts = initialsAt(word, at);
        const seconds = initialsAt(word, at + 1);
        const edit = editAt(start + at, offset, isAdded);
        for (let first = 0; first < firsts.length; first++) {
          for (let second = 0; second < seconds.length; second++)
            this.note(firsts.charCodeAt(first) * 0x10000 + seconds.charCodeAt(second), edit);
        }
      }
      start += word.length + 1;
    }
  }

  *byTerm(): Generator<[term: number, edits: number[]]> {
    for (const [term, edits] of this.#edits) yield [term >>> 0, edits];
  }
}

function hasChinese(word: string): boolean {
  for (let at = 0; at < word.length; at++) if (isChinese(word.charCodeAt(at))) return true;
  return false;
}

export interface PostingEdits {
  readonly field: string;
  readonly term: number;
  readonly edits: readonly number[];
}

const STATE_TESTS = Object.entries(STATES).map(([state, holds]) => ({ state, holds }));
const INITIALS_FIELDS = new Map<string, string>(NAME_FIELDS.map((field) => [field, initialsField(field)]));

class BlockEdits {
  readonly #fields = new Map<string, FieldEdits>();

  #of(field: string): FieldEdits {
    const known = this.#fields.get(field);
    if (known) return known;
    const edits = new FieldEdits();
    this.#fields.set(field, edits);
    return edits;
  }

  #noteText(field: string, text: string, offset: number, isAdded: boolean): void {
    if (text === "") return;
    const edits = this.#of(field);
    edits.note(ANY_TERM, editAt(0, offset, isAdded));
    if (field === "remark" && text.length > LONGEST_INDEXED.remark) {
      edits.note(LONG_TERM, editAt(0, offset, isAdded));
      return;
    }
    const folded = searchForm(text);
    edits.notePairs(folded, offset, isAdded);
    const initials = INITIALS_FIELDS.get(field);
    if (initials) this.#of(initials).noteInitials(folded, offset, isAdded);
  }

  #noteParameters(attributes: string, offset: number, isAdded: boolean): void {
    if (attributes.length > LONGEST_INDEXED.attributes) {
      this.#of("attributes").note(LONG_TERM, editAt(0, offset, isAdded));
      return;
    }
    for (const [field, value] of parametersOf(attributes))
      this.#of(field).notePairs(searchForm(value), offset, isAdded);
  }

  /** Adds or removes what `asset` has and `other` has not. */
  note(asset: IndexedAsset, other: IndexedAsset | undefined, isAdded: boolean): void {
    const offset = offsetOf(asset.id);
    for (const field of TEXT_FIELDS) {
      if (asset[field] !== other?.[field]) this.#noteText(field, asset[field], offset, isAdded);
    }
    if (asset.attributes !== other?.attributes) this.#noteParameters(asset.attributes, offset, isAdded);
    for (const { state, holds } of STATE_TESTS) {
      if (holds(asset) && !(other && holds(other))) this.#of(state).note(ANY_TERM, editAt(0, offset, isAdded));
    }
  }

  postings(): PostingEdits[] {
    return [...this.#fields].flatMap(([field, ofField]) =>
      Array.from(ofField.byTerm(), ([term, edits]) => ({ field, term, edits })),
    );
  }
}

/** What some changes do to the index. No asset may be added twice. */
export class IndexEdits {
  readonly blocks = new Map<number, BlockEdits>();

  #of({ id }: IndexedAsset): BlockEdits {
    const edits = this.blocks.get(blockOf(id)) ?? new BlockEdits();
    this.blocks.set(blockOf(id), edits);
    return edits;
  }

  add(changes: readonly Reindexed[]): this {
    for (const { before, after } of changes) {
      if (before) this.#of(before).note(before, after, false);
      if (after) this.#of(after).note(after, before, true);
    }
    return this;
  }
}

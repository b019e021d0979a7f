// The sorted keys of a column of texts. They stay one text, since thousands of small ones take several times the memory.

/** From the least key to the greatest, both included. */
export interface KeyRange {
  readonly least: string;
  readonly greatest: string;
}

export const NO_KEYS: KeyRange = { least: "1", greatest: "0" };

export const isInRange = (key: string, { least, greatest }: KeyRange): boolean => key >= least && key <= greatest;

export class Keys {
  readonly length: number;
  /** Where each key begins, and last where another would. */
  readonly #starts: Uint32Array;

  /** One key to a line. */
  constructor(private readonly lines: string) {
    const starts = [0];
    for (let end = lines.indexOf("\n"); end !== -1; end = lines.indexOf("\n", end + 1)) starts.push(end + 1);
    if (lines !== "") starts.push(lines.length + 1);
    this.#starts = Uint32Array.from(starts);
    this.length = starts.length - 1;
  }

  get bytes(): number {
    return this.lines.length * 2 + this.#starts.byteLength;
  }

  at(place: number): string {
    return this.lines.slice(this.#starts[place], (this.#starts[place + 1] as number) - 1);
  }

  /** The first and the last place of the keys in this range. If there is none, `to` is less than `from`. */
  placesIn({ least, greatest }: KeyRange): { from: number; to: number } {
    return { from: this.#countWhile((key) => key < least), to: this.#countWhile((key) => key <= greatest) - 1 };
  }

  #countWhile(holds: (key: string) => boolean): number {
    let low = 0;
    let high = this.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.at(middle))) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

// What this server remembers between requests. Each value is kept with the version of the rows that it was made from,
// which the reader looks up in its own snapshot. So another server's write needs no telling.

interface Entry<Value> {
  readonly version: string;
  readonly value: Value;
  readonly weight: number;
}

/** When it is full, it forgets what was used least recently. */
export class Memory<Value> {
  /** The least recently used comes first. */
  readonly #entries = new Map<string, Entry<Value>>();
  #weight = 0;

  constructor(
    private readonly capacity: number,
    private readonly weightOf: (value: Value) => number,
  ) {}

  /** Undefined unless it was kept with this very version. */
  get(key: string, version: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry?.version !== version) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  keep(key: string, version: string, value: Value): Value {
    this.#forget(key);
    const weight = this.weightOf(value);
    this.#entries.set(key, { version, value, weight });
    this.#weight += weight;
    for (const oldest of this.#entries.keys()) {
      if (this.#weight <= this.capacity) break;
      this.#forget(oldest);
    }
    return value;
  }

  #forget(key: string): void {
    this.#weight -= this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}

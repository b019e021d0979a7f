// From frozen data to the engine's pages. Preview, preflight, print and download all come through here.

import type { FontRef } from "../fonts/api.ts";
import { LabelError } from "../labels/errors.ts";
import { withTextOverruled } from "../labels/overrule.ts";
import type { HostOptions, Label, LabelEngine, LabelOptions, Page, RenderOptions, Row } from "../labels/types.ts";
import type { PrintBatch, Rendering } from "./api.ts";
import { codeColumns, rowMaker } from "./bindings.ts";
import { dividerDocument, dividerRowOf, dividersBefore } from "./dividers.ts";
import type { LabelAsset } from "./fields.ts";
import { PART_ROWS } from "./plan.ts";
import { signedColumns } from "./price-signs.ts";

/** Plain data that decides every dot. */
export interface LabelSet {
  readonly templateContent: string;
  readonly rendering: Rendering;
  /** Null when the rows are the template's own. */
  readonly batch: PrintBatch | null;
}

/** How the set's rows, fonts and pictures are fetched. */
export interface Loaders {
  part(batchId: number, part: number): Promise<LabelAsset[]>;
  font(hash: string): Promise<Uint8Array>;
  picture(name: string): Promise<Uint8Array | undefined>;
}

export type LabelOpener = Pick<LabelEngine, "openLabel" | "labelDefaults">;

const MAX_CACHED_PARTS = 4;

/** The engine fetches a font or a picture only when a label uses it. */
export function hostOptions(fonts: readonly FontRef[], loaders: Loaders): HostOptions {
  return {
    fonts: fonts.map(({ hash, family, bold, italic, weight }) => ({
      id: hash,
      family,
      bold,
      italic,
      weight,
      data: () => loaders.font(hash),
    })),
    // A picture that exists but did not arrive stops the job, rather than leaving a label without it.
    loadImage: (name) =>
      loaders.picture(name).catch((cause) => Promise.reject(LabelError.of("loadFailed", name, cause))),
  };
}

export function labelOptions({ rendering, batch }: LabelSet, loaders: Loaders): LabelOptions {
  const { dpi, now, printWidth, printOffset, bindings, fonts } = rendering;
  return {
    dpi,
    now,
    printWidth,
    printOffset,
    codeColumns: batch ? codeColumns(bindings) : undefined,
    ...hostOptions(fonts, loaders),
  };
}

/** A prepared template with its rows, of which it holds only a few parts at a time. Rows count from 0. */
export class Labels {
  readonly #parts = new Map<number, Promise<LabelAsset[]>>();
  readonly #toRow: ((asset: LabelAsset) => Row) | undefined;

  private constructor(
    readonly label: Label,
    readonly set: LabelSet,
    readonly loaders: Loaders,
    private readonly divider?: Label,
  ) {
    const { batch, rendering } = set;
    const { bindings, language } = rendering;
    const signed = batch?.currency ? signedColumns(label.document.elements, bindings, batch.currency) : [];
    this.#toRow = batch ? rowMaker(bindings, { ...batch, language }, signed) : undefined;
  }

  static async open(engine: LabelOpener, set: LabelSet, loaders: Loaders): Promise<Labels> {
    const options = labelOptions(set, loaders);
    const label = await engine.openLabel(set.templateContent, options);
    if (!set.batch?.dividers?.length) return new Labels(label, set, loaders);
    const divider = await engine.openLabel(dividerDocument(label.document, await engine.labelDefaults()), options);
    return new Labels(label, set, loaders, divider);
  }

  /** The engine counts serial numbers by a page's index. It is the row's, moved by the numbers that are skipped. */
  serialIndex(row: number): number {
    const { batch, rendering } = this.set;
    return batch ? row - dividersBefore(batch, row) + (rendering.serialsSkipped ?? 0) : row;
  }

  isDivider(row: number): boolean {
    return this.#nextDivider(row) === row;
  }

  async asset(index: number): Promise<LabelAsset | undefined> {
    const { batch } = this.set;
    if (!batch) return undefined;
    const asset = (await this.#part(batch.id, Math.floor(index / PART_ROWS)))[index % PART_ROWS];
    if (!asset) throw new RangeError(`The batch has no row ${index + 1}`);
    if (asset.outOfScope) throw LabelError.of("outOfScope", String(index + 1));
    return asset;
  }

  async row(index: number): Promise<Row | undefined> {
    const asset = await this.asset(index);
    if (asset?.divider) return {};
    return asset ? this.#toRow?.(asset) : this.label.rows[index];
  }

  async page(index: number): Promise<Page> {
    if (this.divider && this.isDivider(index)) return this.#dividerPage(this.divider, index);
    const page = { ...(await this.label.renderPage(await this.row(index), this.serialIndex(index))), index };
    return page.failed && this.set.rendering.overruledRows?.includes(index) ? withTextOverruled(page) : page;
  }

  /** Rows `from` to `to - 1`. */
  async *pages(from: number, to: number, { dots }: Pick<RenderOptions, "dots"> = {}): AsyncGenerator<Page, void> {
    const overrule = this.set.rendering.overruledRows?.map((row) => this.serialIndex(row));
    let start = from;
    while (start < to) {
      const end = Math.min(this.#nextDivider(start) ?? to, to);
      if (end > start) yield* this.#templatePages(start, end, { overrule, dots });
      if (end < to) yield await this.page(end);
      start = end + 1;
    }
  }

  close(): void {
    this.label.close();
    this.divider?.close();
  }

  /** The first from this row on. */
  #nextDivider(row: number): number | undefined {
    const { batch } = this.set;
    return batch?.dividers?.[dividersBefore(batch, row)];
  }

  /** A room's name that is cut short is still a good divider, so nothing about it is reported. */
  async #dividerPage(divider: Label, index: number): Promise<Page> {
    const path = (await this.asset(index))?.depositSite ?? "";
    const page = await divider.renderPage(dividerRowOf(path, this.set.rendering.language));
    return { ...page, index, warnings: [], failed: false };
  }

  /** None of these rows is a divider. */
  async *#templatePages(from: number, to: number, options: RenderOptions): AsyncGenerator<Page, void> {
    const { batch } = this.set;
    const firstIndex = this.serialIndex(from);
    const rows = batch ? this.#rows(batch.id, from, to) : undefined;
    for await (const page of this.label.render(rows, { ...options, firstIndex, count: to - from })) {
      yield { ...page, index: page.index - firstIndex + from };
    }
  }

  async *#rows(batchId: number, from: number, to: number): AsyncGenerator<Row> {
    for (let index = from; index < to; index++) {
      // Half a part ahead, so that the printer never waits for the server.
      const next = Math.floor(index / PART_ROWS) + 1;
      if (index % PART_ROWS === PART_ROWS / 2 && next * PART_ROWS < to) void this.#part(batchId, next);
      yield (await this.row(index)) ?? {};
    }
  }

  #part(batchId: number, number: number): Promise<LabelAsset[]> {
    const held = this.#parts.get(number);
    if (held) return held;
    const part = this.loaders.part(batchId, number);
    part.catch(() => this.#parts.delete(number));
    this.#parts.set(number, part);
    const [oldest = number] = this.#parts.keys();
    if (this.#parts.size > MAX_CACHED_PARTS) this.#parts.delete(oldest);
    return part;
  }
}

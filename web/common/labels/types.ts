// The engine's public types. The document's own are generated from the Rust source.
import type { Element, Document as LabelDocument, LabelSummary, Layout, Warning } from "../generated/engine/engine.js";

export type {
  Align,
  Area as Box,
  CellLayout,
  ColorMode,
  ContentType,
  DataMatrixShape,
  EccLevel,
  ElementLayout,
  Extra,
  FlagLayout,
  FontChoice,
  GapType,
  Layout,
  LineSpace,
  LineType,
  MatrixType,
  MirrorMode,
  Region,
  Rotation,
  Severity,
  ShapeType,
  Symbology,
  TailDirection,
  Warning,
  WarningCode,
  Wrap,
} from "../generated/engine/engine.js";
export type { LabelDocument, LabelSummary };

export type LabelElement = Element;
export type ElementKind = LabelElement["kind"];
export type ElementOf<Kind extends ElementKind> = Extract<LabelElement, { kind: Kind }>;

/** The bits of `fontStyle`. */
export const FontStyle = { bold: 1, italic: 2, underline: 4, strikeThrough: 8 } as const;
/** The bits of a barcode's `flags`. */
export const BarcodeFlags = { textAbove: 1, textBelow: 2, textMask: 3, hideStartStop: 4 } as const;

/** The text or bytes of a .wdfx or JSON file, or a document. */
export type Template = string | Uint8Array | LabelDocument;
/** Values by column name. Names match in any letter case. */
export type Row = Readonly<Record<string, string>>;
export type Rows = Iterable<Row> | AsyncIterable<Row>;

/** A TrueType or OpenType font of the host's. Templates choose it by `family`. */
export interface HostFont {
  family: string;
  bold?: boolean;
  italic?: boolean;
  /** 100 to 900. Among a family's fonts, the nearest to 400 is its regular and the nearest to 700 its bold. */
  weight?: number;
  /** Names these very bytes, as a content hash does. With it, the font is loaded once for all labels. */
  id?: string;
  /** A function is called only when a label uses the font. */
  data: Uint8Array | (() => Promise<Uint8Array>);
}

/** What a font file says of itself. */
export type FontInfo = Required<Pick<HostFont, "family" | "bold" | "italic" | "weight">>;

export interface HostOptions {
  fonts?: readonly HostFont[];
  /**
   * Gives the file for a picture that is named, not embedded. The engine itself never fetches one.
   * A `LabelError` from it stops the job; after any other failure the picture is reported as missing.
   */
  loadImage?: (name: string) => Promise<Uint8Array | undefined>;
}

export interface LabelOptions extends HostOptions {
  /** 203, the default, means 8 dots a millimetre. */
  dpi?: number;
  /** What date elements show: a Date in local time, or ISO text read as written. By default, the time of opening. */
  now?: Date | string;
  /** Columns whose text must never be cut: that is then an error. By default, those named like a code. */
  codeColumns?: readonly string[];
  /** The columns from the left, for elements bound by position. Needed only if one is named by a whole number. */
  columnOrder?: readonly string[];
  /** The print head's width in mm. A wider label with `autoRotation` is turned to fit; else what the head cuts is reported. */
  printWidth?: number;
  /** How far the printer moves each label right and down, in mm. What that cuts off is reported; no dot changes. */
  printOffset?: { x: number; y: number };
}

/** One bit a dot: 1 is black, high bit leftmost, rows padded to bytes. */
export interface Raster {
  width: number;
  height: number;
  bits: Uint8Array;
}

export interface Page extends Raster {
  /** From 0; it sets the serial numbers. */
  index: number;
  warnings: Warning[];
  /** Some warning is an error, such as a cut number or a code that will not scan: do not print this page. */
  failed: boolean;
  /** From the label's copies column; else 1. */
  copies: number;
  /** Only for a mirror print: the dots to print before `bits`, for each copy. See `printsOf`. */
  withoutMirror?: Uint8Array;
}

/** The indexes of pages, or all of them. */
export type Overrule = readonly number[] | "all";

export interface RenderOptions {
  /** Pages whose errors of text count as warnings. Errors of a code always stand. */
  overrule?: Overrule;
  /** The index of the first row given, so that a range or a resumed job keeps its serial numbers. */
  firstIndex?: number;
  /** At most this many pages. With no rows at all, exactly this many; 1 by default. */
  count?: number;
  /** With false, `render` draws and checks each page as ever, but its `bits` is empty. That is quicker. */
  dots?: boolean;
  signal?: AbortSignal;
}

export interface PreflightOptions extends RenderOptions {
  onProgress?: (checked: number) => void;
}

/** All warnings of one kind on one element. */
export interface Finding {
  /** The first of them. */
  warning: Warning;
  /** The index of every page that has it. */
  pages: number[];
}

export interface PreflightReport {
  pages: number;
  /** Labels that would leave the printer, with copies and mirror prints. */
  prints: number;
  /** Pages with an error. */
  failed: number;
  /** Errors first. */
  findings: Finding[];
}

/** A template, prepared for one resolution and one time. */
export interface Label extends Readonly<LabelSummary> {
  readonly document: LabelDocument;
  /** The rows embedded in the template; empty without any. */
  readonly rows: readonly Row[];
  /** One page for each row. Without `rows`, the embedded ones (from `firstIndex` on), or else `count` pages. */
  render(rows?: Rows, options?: RenderOptions): AsyncGenerator<Page, void>;
  /** One page. Without a row, the embedded row of that index, or else each element's own sample content. */
  renderPage(row?: Row, index?: number): Promise<Page>;
  /** Checks the very dots that `render` would give, and keeps only the findings. */
  preflight(rows?: Rows, options?: PreflightOptions): Promise<PreflightReport>;
  /** Frees its memory now. */
  close(): void;
}

export interface DrawOptions extends Omit<LabelOptions, keyof HostOptions> {
  /** Without it, bound elements show their sample content. */
  row?: Row;
  index?: number;
  /** "color" by default. "dots" are the printer's, before the page is turned, shifted or flipped. */
  view?: "color" | "dots" | "none";
  /** Pixels a millimetre of the colour view; by default one for each dot. Very large pictures get fewer. */
  pixelsPerMm?: number;
  /** As the designer shows it: highlights, and grey for what is not printed. On by default; off for an export. */
  highlight?: boolean;
  /** Shown in empty text elements of the highlighted colour view. */
  placeholder?: string;
  /** Paints only these elements, on a transparent ground. */
  only?: readonly number[];
  /** Leaves these elements out of the picture. */
  hidden?: readonly number[];
}

/** Ready for `new ImageData(rgba, width, height)`. It covers the label's body exactly. */
export interface Picture {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

export interface Drawing extends Layout {
  /** Absent for the view "none". */
  picture?: Picture;
}

/** Draws a changing document. It keeps decoded pictures between calls, so hold one for as long as you edit. */
export interface Designer {
  draw(document: LabelDocument, options?: DrawOptions): Promise<Drawing>;
  close(): void;
}

/** An empty label and one element of each kind, every property at its default. */
export interface Defaults {
  document: LabelDocument;
  elements: { [Kind in Exclude<ElementKind, "unknown">]: ElementOf<Kind> };
}

/** The embedded data of a document. */
export interface EmbeddedData {
  /** Empty unless a workbook is embedded. */
  sheetNames: string[];
  columns: string[];
  rows: Row[];
  /** Why it could not be read; the rest is then empty. */
  error?: string;
}

/** The same in this thread (node.ts, browser.ts) and in a worker (worker-client.ts). Refusals are `LabelError`s. */
export interface LabelEngine {
  openLabel(template: Template, options?: LabelOptions): Promise<Label>;
  openDesigner(options?: HostOptions): Promise<Designer>;
  /** With `fileName`, as opening a file does: the label takes that name, unless it is a UUID, and a new id. */
  parseLabel(file: string | Uint8Array, options?: { fileName?: string }): Promise<LabelDocument>;
  saveLabel(document: LabelDocument, format?: "wdfx" | "json"): Promise<string>;
  labelDefaults(): Promise<Defaults>;
  /** The family and the style inside a font file. Refuses what is no usable font. */
  inspectFont(data: Uint8Array): Promise<FontInfo>;
}

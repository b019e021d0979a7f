// Bringing a row's amounts into the company's currency. Amounts in different currencies are never added as they stand.
import { convertFen, NO_ORIGINAL, rateText } from "../assets/original.ts";
import { MAX_YUAN, toFen } from "../money.ts";
import { cellText } from "../spreadsheet/sheet.ts";
import { matchKey } from "../spreadsheet/text.ts";
import { doubts } from "./doubts.ts";
import { LOCAL } from "./mapping.ts";
import { Fault, RowFault } from "./problems.ts";
import type { Doubt } from "./questions.ts";
import type { RowPrice } from "./sheet-amounts.ts";
import type { SheetAsset } from "./sheet-asset.ts";
import { type Column, isPlaceholder, remembering } from "./values/column.ts";
import { type CurrencyMark, currencyOf, findCurrency } from "./values/currencies.ts";
import { type NumberReader, roughNumber } from "./values/numbers.ts";

export interface AmountColumn {
  column: Column;
  numbers: NumberReader;
}

export interface PriceColumns {
  price?: AmountColumn;
  unitPrice?: AmountColumn;
  residual?: AmountColumn;
  originalPrice?: AmountColumn;
  originalCurrency?: Column;
  bookCurrency?: Column;
}

/** What the sheets of one file share. */
export class Currencies {
  /** The currency that the user chose to make the company's. */
  adopted: string | undefined;
  readonly #doubts = new Map<string, Doubt>();

  /** `inFile` gives the currencies of all the file's prices. It is called only once a foreign one is met. */
  constructor(
    readonly own: string,
    private readonly mayAdopt: boolean,
    private readonly inFile: () => ReadonlySet<string>,
  ) {}

  doubtOf(currency: string, fileRate: boolean): Doubt {
    let doubt = this.#doubts.get(currency);
    if (!doubt) {
      const adopt = this.mayAdopt && this.#doubts.size === 0 && this.inFile().size === 1;
      doubt = doubts.rate(currency, this.own, { adopt, fileRate });
      this.#doubts.set(currency, doubt);
    }
    return doubt;
  }
}

const BOOK_AMOUNTS = ["accumulatedFen", "yearFen", "impairmentFen", "netFen"] as const;

export class Prices {
  /** Of the row last read. */
  readonly last: RowPrice = { writtenFen: 0, ownFen: 0, currency: "" };
  readonly #markIn = remembering((words) => findCurrency(words).mark);
  readonly #namedIn = remembering((text): CurrencyMark | Fault | undefined => {
    if (text.trim() === "" || isPlaceholder(text)) return undefined;
    if (LOCAL.test(matchKey(text))) return this.currencies.own;
    return findCurrency(text.slice(0, 40)).mark ?? new Fault("badCurrency", { value: text });
  });
  /** The column of currencies tells only what the assets were bought in, and the prices are the company's own. */
  readonly #pricesAreOwn: boolean;
  readonly #bareDoubt: Doubt | undefined;

  constructor(
    private readonly columns: PriceColumns,
    private readonly currencies: Currencies,
  ) {
    const header = matchKey((columns.price ?? columns.unitPrice)?.column.header ?? "");
    this.#pricesAreOwn = columns.originalPrice !== undefined || LOCAL.test(header);
    this.#bareDoubt = this.#doubtOfBareAmounts(columns.price ?? columns.unitPrice);
  }

  /** The currency of a row's price, as far as the file says; undefined where it has none. */
  currencyAt(at: number): string | undefined {
    const source = this.#source(at);
    if (!source || roughNumber(source.column.cells[at]) === 0) return undefined;
    return this.#currency(source, at);
  }

  /** Starts a row, whose price is the company's own until `settle` finds otherwise. */
  begin(writtenFen: number): void {
    this.last.writtenFen = writtenFen;
    this.last.ownFen = writtenFen;
    this.last.currency = this.currencies.own;
  }

  /** Converts the draft's amounts, and gives it its original. */
  settle(draft: SheetAsset, at: number): RowFault | undefined {
    const { last } = this;
    last.ownFen = draft.priceFen ?? 0;
    const { originalCurrency, bookCurrency } = this.columns;
    const named = this.#named(originalCurrency, at);
    if (named instanceof Fault) return new RowFault("originalCurrency", named);
    const book = this.#named(bookCurrency, at);
    if (book instanceof Fault) return new RowFault("bookCurrency", book);

    const fileRate = draft.exchangeRate;
    const source = this.#source(at);
    this.#stateOriginal(draft, at, named);
    const isOriginal = source !== undefined && source === this.columns.originalPrice;
    if (isOriginal && !draft.originalCurrency && draft.originalFen)
      return new RowFault("originalPrice", new Fault("noCurrency"));
    if (isOriginal) draft.priceFen = draft.originalFen ?? draft.priceFen;
    const currency = source && draft.priceFen ? this.#askedCurrency(source, at) : this.currencies.own;
    last.ownFen = currency === this.currencies.own ? (draft.priceFen ?? 0) : undefined;
    if (currency instanceof Fault) return new RowFault("price", currency);
    if (source && currency !== this.currencies.own) {
      const rate = isOriginal && fileRate ? fileRate : this.#rate(source.column, currency, fileRate, at);
      if (rate !== null) last.currency = currency;
      if (rate instanceof Fault) return new RowFault(isOriginal ? "originalPrice" : "price", rate);
      last.ownFen = rate === null ? (draft.priceFen ?? 0) : convertFen(draft.priceFen ?? 0, rate);
      return this.#convert(draft, at, currency, rate, isOriginal);
    }
    return this.#convertResidual(draft, at, undefined);
  }

  #named(column: Column | undefined, at: number): string | Fault | undefined {
    const mark = column && this.#namedIn(cellText(column.cells[at]));
    return typeof mark === "string" ? currencyOf(mark, [this.currencies.own]) : mark;
  }

  /** The column that gives the row its price. */
  #source(at: number): AmountColumn | undefined {
    const { price, unitPrice, originalPrice } = this.columns;
    if (price?.numbers.wordsAt(at) !== undefined) return price;
    if (unitPrice?.numbers.wordsAt(at) !== undefined) return unitPrice;
    return originalPrice?.numbers.wordsAt(at) === undefined ? undefined : originalPrice;
  }

  #mark({ column, numbers }: AmountColumn, at: number): CurrencyMark | undefined {
    const inCell = this.#markIn(numbers.wordsAt(at) ?? "");
    const inHeader = this.#markIn(column.note);
    if (inCell === undefined || inHeader === undefined) return inCell ?? inHeader;
    // Under 原值(港币), $100 and 3万元 are Hong Kong dollars.
    return currencyOf(inCell, [inHeader]) === inHeader || inCell === "元" ? inHeader : inCell;
  }

  #currency(source: AmountColumn, at: number): string {
    const { originalPrice, originalCurrency, bookCurrency } = this.columns;
    const byPurchase = source === originalPrice || (!bookCurrency && !this.#pricesAreOwn);
    const found = this.#named(byPurchase ? originalCurrency : bookCurrency, at);
    const named = found instanceof Fault ? undefined : found;
    const mark = this.#mark(source, at);
    if (mark === undefined || (mark === "元" && named)) return named ?? this.currencies.own;
    return currencyOf(mark, [named, this.currencies.own]);
  }

  #askedCurrency(source: AmountColumn, at: number): string | Fault {
    const isBare = this.#bareDoubt !== undefined && this.#mark(source, at) === undefined;
    return isBare ? source.column.ask(this.#bareDoubt, at) : this.#currency(source, at);
  }

  #doubtOfBareAmounts(source: AmountColumn | undefined): Doubt | undefined {
    if (!source || this.columns.originalCurrency || this.columns.bookCurrency) return undefined;
    const { own } = this.currencies;
    const marked = new Set<string>();
    for (let at = 0; at < source.column.cells.length; at++) {
      const mark = this.#mark(source, at);
      if (mark !== undefined) marked.add(currencyOf(mark, [own]));
    }
    return marked.size === 0 || marked.has(own)
      ? undefined
      : doubts.bareAmounts(source.column.header, [own, ...marked]);
  }

  /** Ledgers also give an original amount and a rate of 1 for their own currency, or a currency with no amount. */
  #stateOriginal(draft: SheetAsset, at: number, named: string | undefined): void {
    const { originalPrice } = this.columns;
    if (!originalPrice) {
      if (draft.exchangeRate !== undefined) draft.exchangeRate = undefined;
      return;
    }
    const isNamed = named !== undefined || this.#mark(originalPrice, at) !== undefined;
    draft.originalCurrency = isNamed ? this.#currency(originalPrice, at) : null;
    const isOwn = draft.originalCurrency === this.currencies.own;
    if (isOwn && typeof draft.originalFen === "number") draft.priceFen ??= draft.originalFen;
    const hasPrice = typeof draft.priceFen === "number";
    if (isOwn || !draft.originalFen || (!isNamed && hasPrice)) {
      Object.assign(draft, NO_ORIGINAL);
    }
  }

  /** Null where the amounts need no converting. */
  #rate(column: Column, currency: string, fileRate: string | null | undefined, at: number): string | null | Fault {
    const answer = column.ask(this.currencies.doubtOf(currency, Boolean(fileRate)), at);
    if (answer instanceof Fault) return answer;
    if (answer === "adopt") this.currencies.adopted = currency;
    if (answer === "adopt" || answer === "converted") return null;
    return answer === "file" ? (fileRate ?? new Fault("noRate", { value: currency })) : rateText(Number(answer));
  }

  #convert(
    draft: SheetAsset,
    at: number,
    currency: string,
    rate: string | null,
    isOriginal: boolean,
  ): RowFault | undefined {
    if (rate === null) {
      if (isOriginal) Object.assign(draft, NO_ORIGINAL);
      return undefined;
    }
    const originalFen = draft.priceFen ?? 0;
    const priceFen = convertFen(originalFen, rate);
    if (priceFen > toFen(MAX_YUAN)) {
      return new RowFault("price", new Fault("outOfRange", { value: priceFen / 100, min: 0, max: MAX_YUAN }));
    }
    Object.assign(draft, {
      priceFen,
      originalFen,
      originalCurrency: currency,
      exchangeRate: rate,
      unitYuan: undefined,
    });
    if (!isOriginal) for (const key of BOOK_AMOUNTS) draft[key] &&= convertFen(draft[key], rate);
    if (typeof draft.residualRate !== "number") return this.#convertResidual(draft, at, { currency, rate, isOriginal });
    draft.residualFen = toFen((priceFen * draft.residualRate) / 100);
    return undefined;
  }

  /** A residual value with no mark of its own is in the currency of the price beside it. */
  #convertResidual(
    draft: SheetAsset,
    at: number,
    price: { currency: string; rate: string; isOriginal: boolean } | undefined,
  ): RowFault | undefined {
    const { residual } = this.columns;
    if (!residual || !draft.residualFen) return undefined;
    const { own } = this.currencies;
    const mark = this.#mark(residual, at);
    const unmarked = price && !price.isOriginal ? price.currency : own;
    const currency = mark === undefined || mark === "元" ? unmarked : currencyOf(mark, [price?.currency, own]);
    if (currency === own) return undefined;
    const rate = currency === price?.currency ? price.rate : this.#rate(residual.column, currency, undefined, at);
    if (rate instanceof Fault) return new RowFault("residual", rate);
    if (rate !== null) draft.residualFen = convertFen(draft.residualFen, rate);
    return undefined;
  }
}

// Sets up a reader for each mapped column of a sheet, and puts a row's values together.

import { MAX_UNITS } from "../assets/book-fields.ts";
import type { DetailField } from "../assets/field-parameters.ts";
import { AssetStatus, TEXT_LIMITS } from "../assets/model.ts";
import { MAX_LIFE_MONTHS } from "../assets/rules.ts";
import { addMonths } from "../calendar.ts";
import { cellText } from "../spreadsheet/sheet.ts";
import { cleanText } from "../spreadsheet/text.ts";
import { ColumnReaders, type FileSpelling } from "./column-readers.ts";
import { lifeFromRate } from "./depreciation-rates.ts";
import type { Dialect } from "./dialects.ts";
import { doubts } from "./doubts.ts";
import { type Field, isField, PATH_SEPARATOR, type Target } from "./fields.ts";
import { headerKey } from "./headers.ts";
import { dropNobody, Hints } from "./hints.ts";
import { parameterName, partIndex } from "./mapping.ts";
import { monthReader, type OldLedger } from "./opening.ts";
import { parametersOverLimit, setMergedParameters, setParameter } from "./parameters.ts";
import { EACH_WITH_RESIDUAL, priceBasisDoubt, WHOLE_ROW } from "./price-basis.ts";
import { type Currencies, type PriceColumns, Prices } from "./prices.ts";
import { Fault, type Problem, RowFault } from "./problems.ts";
import type { Doubt } from "./questions.ts";
import { derivedAmounts, type SheetAsset } from "./sheet-asset.ts";
import {
  identifier,
  into,
  joinedInto,
  type MappedColumn,
  type Step,
  type ValueReader,
  withoutIdleFormulas,
  withUnitAsked,
} from "./steps.ts";
import type { CellReader, Column } from "./values/column.ts";
import { withMonthsAsked } from "./values/dates.ts";
import { methodReader, type StatusWord, statusReader } from "./values/meanings.ts";
import { amountReader, convert, countReader, fenReader, scaleOf, within } from "./values/measures.ts";
import { type NumberReader, roughNumber } from "./values/numbers.ts";
import { hasLostDigits, mayHaveLostDigits, nameReader, oneLine, textReader } from "./values/words.ts";

export const NAME_LIMIT = 200;
export const PATH_LIMIT = 1000;
const EMAIL = /^[^\s@]+@[^\s@]+$/;
/** An expiry in a year of two digits may lie far ahead. Any other date that does is from the last century. */
const LAST_EXPIRY_YEAR = 2059;
const YEARS_AHEAD = 5;
/** The row states its total units of work, or is an export of an asset that has them. */
const KNOWS_UNITS: readonly Target[] = ["totalUnits", "stamp"];
const SERIAL_HEADER = /序列号|串号|机身号|出厂编号|设备号|车架号|serial|^sn$|imei|iccid|^vin$/;

const UNFITTING: readonly string[] = ["tooLong", "badDate", "noDay", "cellError", "uncalculated"];

const LEDGER_AMOUNTS = {
  accumulated: "accumulatedFen",
  yearDepreciation: "yearFen",
  impairment: "impairmentFen",
  netValue: "netFen",
} as const;
type LedgerCell = (typeof LEDGER_AMOUNTS)[keyof typeof LEDGER_AMOUNTS] | "monthsUsed" | "unitsUsed";

/** What the sheets of one file share. */
export interface Reading extends FileSpelling {
  currencies: Currencies;
  ledger: OldLedger;
  statusWords: Map<string, StatusWord>;
  today: string;
}

export class RowReader {
  readonly columnReaders: ColumnReaders;
  readonly prices: Prices;
  /** Of the price column, in the file's own currency. */
  readPrice: CellReader<number> | undefined;
  /** Where the price may be that of one piece: the question, and its reader that keeps fractions of a fen. */
  #priceBasis: { doubt: Doubt; read: CellReader<number>; mapped: MappedColumn } | undefined;
  #lifeFromRate: Step | undefined;
  readonly #steps: { header: string; step: Step }[];
  readonly #columns = new Map<Target, Column>();
  readonly #priceColumns: PriceColumns = {};
  readonly #hints: Hints;
  /** The parameter that holds them. */
  readonly #warrantyMonths: string | undefined;
  /** Whether its ledger's figures become opening balances. */
  readonly hasOpening: boolean;

  constructor(
    columns: readonly MappedColumn[],
    private readonly reading: Reading,
    private readonly dialect: Dialect | undefined,
    /** What the headings say of each row. */
    headings?: Column,
  ) {
    this.columnReaders = new ColumnReaders(reading);
    const partOf = ({ column, target }: MappedColumn): number =>
      target === "custom" ? -1 : partIndex(target, column.header);
    for (const { column, target } of columns) this.#columns.set(target, column);
    const accumulated = this.headerOf("accumulated");
    // Another asset manager's current value is its own reckoning, and no ledger.
    const isOnlyReckoned =
      dialect !== undefined && (accumulated === null || dialect.targets.has(headerKey(accumulated)));
    this.hasOpening = !isOnlyReckoned && reading.ledger.isUsedBy(this.#columns);
    this.#steps = columns
      .toSorted((a, b) => partOf(a) - partOf(b))
      .map((mapped) => ({
        header: mapped.column.header,
        step: isField(mapped.target)
          ? withUnitAsked(mapped, this.#fieldStep(mapped.target, mapped))
          : this.#parameterStep(mapped.column),
      }));
    const headers = columns.filter(({ target }) => target === "custom").map(({ column }) => column.header);
    this.#warrantyMonths =
      dialect?.warrantyMonths && headers.find((header) => dialect.warrantyMonths?.test(headerKey(header)));
    this.#hints = new Hints(headings ? [{ column: headings, target: "custom" }, ...columns] : columns);
    this.prices = new Prices(this.#priceColumns, reading.currencies);
  }

  headerOf(field: Field): string | null {
    return this.#columns.get(field)?.header ?? null;
  }

  /** Adds the row's faults to `errors`. */
  read(at: number, row: number, errors: Problem[]): SheetAsset {
    const draft: SheetAsset = { row };
    const errorsBefore = errors.length;
    for (const { header, step } of this.#steps) {
      const fault = step(draft, at);
      if (fault) errors.push(fault.at(row, header));
    }
    const tooMany = parametersOverLimit(draft);
    if (tooMany) errors.push(tooMany.at(row, null));
    if (this.dialect?.namesByModel && draft.name === null && !this.reading.options.update) {
      draft.name = draft.specifications?.slice(0, TEXT_LIMITS.name) ?? null;
    }
    this.#placeCheckedOut(draft, at);
    if (this.#warrantyMonths) this.#deriveWarranty(draft);
    // An exported row holds the register's own words.
    if (!draft.stamp) {
      this.#hints.apply(draft, at, errors);
      const users = this.#columns.get("staff");
      if (users) dropNobody(draft, users, at);
    }

    this.prices.begin(draft.priceFen ?? 0);
    const priceIsRead = draft.priceFen !== undefined || !this.#columns.has("price");
    const refusal = priceIsRead ? (this.#deriveAmounts(draft, at) ?? this.prices.settle(draft, at)) : undefined;
    if (refusal) errors.push(refusal.fault.at(row, this.headerOf(refusal.field) ?? this.headerOf("unitPrice")));
    const lifeFault = refusal ? undefined : this.#lifeFromRate?.(draft, at);
    if (lifeFault) errors.push(lifeFault.at(row, this.headerOf("depreciationRate")));
    const isConverted = this.prices.last.ownFen !== undefined;
    const unsettled = this.hasOpening ? this.reading.ledger.settle(draft, this.#columns, at, isConverted) : undefined;
    // What follows from a cell that could not be read is no second fault.
    if (unsettled && errors.length === errorsBefore) {
      errors.push(unsettled.fault.at(row, this.headerOf(unsettled.field)));
    }
    return draft;
  }

  #deriveAmounts(draft: SheetAsset, at: number): RowFault | undefined {
    const quantities = this.#columns.get("quantity");
    if (draft.quantity === 0 && quantities) {
      const isPriced = Boolean(draft.priceFen || draft.originalFen);
      if (isPriced) quantities.warn("zeroQuantity", at);
      const answer = isPriced ? undefined : quantities.ask(doubts.zeroQuantity(quantities.header), at);
      if (answer instanceof Fault) return new RowFault("quantity", answer);
      draft.quantity = 1;
    }
    const prices = this.#columns.get("price");
    if (draft.priceFen === 0 && draft.unitYuan && prices) {
      const answer = prices.ask(doubts.zeroPrice(prices.header), at);
      if (answer instanceof Fault) return new RowFault("price", answer);
      if (answer === "unitPrice") draft.priceFen = null;
    }
    const unsure = this.#priceBasis && this.#askPriceBasis(draft, at);
    if (unsure) return unsure;
    // What the row states itself wins.
    if (typeof draft.priceFen === "number" && draft.unitYuan !== undefined) draft.unitYuan = undefined;
    if (typeof draft.residualFen === "number" && draft.residualRate !== undefined) draft.residualRate = undefined;
    if (draft.unitYuan === undefined && draft.residualRate === undefined) return undefined;
    const amounts = derivedAmounts(draft);
    if (amounts instanceof Fault) return new RowFault("unitPrice", amounts);
    Object.assign(draft, amounts);
    this.prices.last.writtenFen ||= draft.priceFen ?? 0;
    return undefined;
  }

  /** Where the user says so, the price becomes a unit price. One that is merged over several rows is their sum. */
  #askPriceBasis(draft: SheetAsset, at: number): RowFault | undefined {
    const basis = this.#priceBasis;
    const quantity = draft.quantity ?? 1;
    if (!basis || quantity <= 1 || !draft.priceFen || basis.mapped.merged?.has(at)) return undefined;
    const answer = basis.mapped.column.ask(basis.doubt, at);
    if (answer === WHOLE_ROW) return undefined;
    const unitYuan = answer instanceof Fault ? answer : basis.read(at);
    if (unitYuan instanceof Fault) return new RowFault("price", unitYuan);
    draft.unitYuan = unitYuan;
    draft.priceFen = null;
    if (answer === EACH_WITH_RESIDUAL) draft.residualFen &&= draft.residualFen * quantity;
    return undefined;
  }

  #priceStep(mapped: MappedColumn): Step {
    const { column } = mapped;
    const { read } = this.#amounts("price", column);
    const doubt = priceBasisDoubt(column.header, [...this.#columns.keys()]);
    if (doubt && !this.dialect) this.#priceBasis = { doubt, read: amountReader(column, read), mapped };
    this.readPrice = fenReader(column, read);
    return into("priceFen", this.columnReaders.settledOnce(mapped, withoutIdleFormulas(column, this.readPrice)));
  }

  /** Snipe-IT checks an asset out to a person, a place or another asset, and names all three in one column. */
  #placeCheckedOut(draft: SheetAsset, at: number): void {
    const types = this.#columns.get("holderType");
    const places = this.#columns.get("usedAt");
    if (!types && !places && !this.dialect?.namesByModel) return;
    const type = headerKey(cellText(types?.cells[at]));
    const place = oneLine(cellText(places?.cells[at])).slice(0, TEXT_LIMITS.location);
    const isAtPlace =
      type === "location" || (type === "" && (place !== "" || (!!draft.staff && draft.staff === draft.location)));
    if (isAtPlace) draft.location = place || draft.staff || draft.location;
    else if (type === "asset" && draft.staff) setParameter(draft, "Checked out to", draft.staff);
    if (isAtPlace || type === "asset") draft.staff &&= null;
    if (isAtPlace || type === "asset" || type === "user") draft.status ??= AssetStatus.inUse;
  }

  /** A value whose digits are lost is stored only in a new asset, where it takes the place of nothing. */
  #describing(column: Column, read: CellReader<string>, isIdentifier = false): ValueReader<string> {
    return (at) => {
      const value = read(at);
      if (typeof value !== "string") return value;
      if (!(isIdentifier ? mayHaveLostDigits(column.cells[at], value) : hasLostDigits(value))) return value;
      column.warn("lostDigits", at, { value });
      return this.reading.options.update ? undefined : value;
    };
  }

  /** An export that comes back may hold such a value because the register does, so nothing is asked of it. */
  #identifying(column: Column, read: CellReader<string>): ValueReader<string> {
    const isRoundTrip = this.reading.options.update && this.#columns.has("stamp");
    return isRoundTrip ? this.#describing(column, read, true) : identifier(column, read);
  }

  #parameterStep(column: Column): Step {
    const name = parameterName(column.header);
    const readText = textReader(column, Number.POSITIVE_INFINITY);
    const isSerial = SERIAL_HEADER.test(headerKey(name));
    const read = isSerial ? this.#identifying(column, readText) : this.#describing(column, readText);
    return (draft, at) => {
      const value = read(at);
      if (!(value instanceof Fault)) return value === undefined ? undefined : setParameter(draft, name, value ?? "");
      if (value.kind !== "cellError" && value.kind !== "uncalculated") return value;
      // A custom parameter's column often holds helper formulas, so a fault in it does not refuse the row.
      column.warn("errorLeftBlank", at);
      return undefined;
    };
  }

  /** A cell that the field cannot hold, such as a warranty "for life", is kept as a parameter and refuses no row. */
  #detailStep(field: DetailField, column: Column, read: ValueReader<string>): Step {
    const step = into(field, read);
    const asParameter = this.#parameterStep(column);
    return (draft, at) => {
      const fault = step(draft, at);
      if (!fault || !UNFITTING.includes(fault.kind)) return fault;
      const isText = fault.kind !== "cellError" && fault.kind !== "uncalculated";
      if (isText) column.warn("keptAsParameter", at, { value: cellText(column.cells[at]) });
      return asParameter(draft, at);
    };
  }

  /** Snipe-IT states a warranty in months from the purchase. */
  #deriveWarranty(draft: SheetAsset): void {
    const months = this.#warrantyMonths && draft.attributes?.[this.#warrantyMonths];
    const count = Number(/^(\d{1,3})( ?months?)?$/i.exec(months ?? "")?.[1]);
    if (count > 0 && draft.boughtOn) draft.warrantyEnd ??= addMonths(draft.boughtOn, count);
  }

  #fieldStep(field: Field, mapped: MappedColumn): Step {
    const { column } = mapped;
    switch (field) {
      case "code":
        return into(field, identifier(column, textReader(column, TEXT_LIMITS.code), true));
      case "epc":
      case "tid":
        return into(field, this.#identifying(column, textReader(column, TEXT_LIMITS[field])));
      case "serial":
        return this.#detailStep(field, column, this.#identifying(column, textReader(column, TEXT_LIMITS.serial)));
      case "manufacturer":
      case "orderNumber":
        return this.#detailStep(field, column, this.#describing(column, textReader(column, TEXT_LIMITS[field])));
      case "warrantyEnd":
        return this.#detailStep(field, column, this.columnReaders.dates(column, LAST_EXPIRY_YEAR));
      case "parent":
        return into(field, nameReader(column, TEXT_LIMITS.name));
      case "jobNumber":
        return into(field, this.#identifying(column, nameReader(column, NAME_LIMIT)));
      case "remark":
        return into(field, this.#describing(column, textReader(column, TEXT_LIMITS.remark, cleanText)));
      case "stamp":
        return into(field, nameReader(column, NAME_LIMIT));
      case "staffEmail":
        return into(field, (at) => {
          const address = cellText(column.cells[at]).trim().toLowerCase();
          return address.length <= NAME_LIMIT && EMAIL.test(address) ? address : undefined;
        });
      case "classification":
        return into(field, nameReader(column, NAME_LIMIT));
      case "department":
        return joinedInto(field, nameReader(column, PATH_LIMIT), PATH_SEPARATOR);
      case "staff":
        return joinedInto(field, nameReader(column, NAME_LIMIT), " ");
      case "boughtOn":
      case "inUseOn":
      case "storedOn":
        return into(field, withMonthsAsked(column, this.#pastDates(column)));
      case "scrappedOn":
        return into(field, this.#pastDates(column));
      case "expiresOn":
        return into(field, this.columnReaders.dates(column, LAST_EXPIRY_YEAR));
      case "price":
        return this.#priceStep(mapped);
      case "originalPrice": {
        const read = fenReader(column, this.#amounts(field, column).read);
        return into("originalFen", this.columnReaders.settledOnce(mapped, read));
      }
      case "residual":
        return this.#residualStep(mapped);
      case "unitPrice":
        return into("unitYuan", withoutIdleFormulas(column, amountReader(column, this.#amounts(field, column).read)));
      case "accumulated":
      case "yearDepreciation":
      case "impairment":
      case "netValue": {
        const read = fenReader(column, this.columnReaders.numbers(column).read);
        return this.#balanceStep(LEDGER_AMOUNTS[field], column, this.columnReaders.settledOnce(mapped, read));
      }
      case "monthsUsed":
        return this.#balanceStep(field, column, this.#wholeNumbers(column, MAX_LIFE_MONTHS));
      case "unitsUsed":
        return this.#balanceStep(field, column, this.#wholeNumbers(column, MAX_UNITS));
      case "totalUnits":
        return into(field, this.#wholeNumbers(column, MAX_UNITS));
      case "openingMonth":
        return this.hasOpening ? into(field, monthReader(column)) : () => undefined;
      case "exchangeRate":
        return into(field, this.columnReaders.exchangeRates(column));
      case "residualRate":
        return into(field, this.columnReaders.rates(column));
      case "depreciationRate":
        this.#lifeFromRate = lifeFromRate(column, this.columnReaders.rates(column));
        return () => undefined;
      case "life":
        return into("lifeMonths", this.columnReaders.lives(column));
      case "quantity":
        return into(field, countReader(column, this.columnReaders.numbers(column).read));
      case "depreciationMethod": {
        const knowsUnits = KNOWS_UNITS.some((target) => this.#columns.has(target));
        return into(field, methodReader(column, knowsUnits));
      }
      case "attributes":
        return this.#mergedParametersStep(column);
      case "status":
        return this.#statusStep(column);
      // These qualify other columns, and are read with them.
      case "originalCurrency":
      case "bookCurrency":
        this.#priceColumns[field] = column;
        return () => undefined;
      case "holderType":
      case "usedAt":
        return () => undefined;
      default:
        return into(field, this.#describing(column, textReader(column, TEXT_LIMITS[field])));
    }
  }

  #pastDates(column: Column): CellReader<string> {
    return this.columnReaders.dates(column, Number(this.reading.today.slice(0, 4)) + YEARS_AHEAD);
  }

  #statusStep(column: Column): Step {
    const { options, statusWords } = this.reading;
    const read = statusReader(column, options.statuses ?? {}, this.dialect?.statuses, statusWords);
    return (draft, at) => {
      const stated = read(at);
      if (stated instanceof Fault) return stated;
      draft.status = stated?.status ?? null;
      if (stated?.isSurelyIdle && stated.status === AssetStatus.idle) draft.isSurelyIdle = true;
      return undefined;
    };
  }

  #mergedParametersStep(column: Column): Step {
    const read = textReader(column, Number.POSITIVE_INFINITY, cleanText);
    return (draft, at) => {
      const json = read(at);
      draft.listsAllAttributes = true;
      return typeof json === "string" ? setMergedParameters(draft, json) : (json ?? undefined);
    };
  }

  /** A ledger's own figure. Where it is left out, one that cannot be read refuses no row. */
  #balanceStep(key: LedgerCell, column: Column, read: CellReader<number>): Step {
    if (this.hasOpening) return into(key, read);
    column.warn("balanceLeftOut", null);
    return () => undefined;
  }

  #wholeNumbers(column: Column, max: number): CellReader<number> {
    return convert(column, this.columnReaders.numbers(column, ".").read, ({ value }, at) =>
      Number.isInteger(value) ? within(column, at, value, 0, max) : undefined,
    );
  }

  #residualStep(mapped: MappedColumn): Step {
    const { column } = mapped;
    const readAmount = fenReader(column, this.#amounts("residual", column).read);
    const amountStep = into("residualFen", this.columnReaders.settledOnce(mapped, readAmount));
    const isSmall = (cell: Column["cells"][number]): boolean => (roughNumber(cell) ?? 0) < 1;
    const isOfAmounts =
      scaleOf(column.note) || mapped.doubt || this.#columns.has("residualRate") || this.#columns.has("stamp");
    if (isOfAmounts || !column.cells.every(isSmall)) return amountStep;
    const doubt = doubts.tinyResidual(column.header);
    return (draft, at) => {
      const value = roughNumber(column.cells[at]);
      const answer = value && value > 0 ? column.ask(doubt, at) : undefined;
      if (answer instanceof Fault) return answer;
      if (answer !== "rate") return amountStep(draft, at);
      draft.residualRate = value;
      return undefined;
    };
  }

  #amounts(field: "price" | "unitPrice" | "residual" | "originalPrice", column: Column): NumberReader {
    const numbers = this.columnReaders.numbers(column);
    this.#priceColumns[field] = { column, numbers };
    return numbers;
  }
}

// From an asset, an event and a patch to the next row. Nothing here touches the database.
import { atAnyPrice, fallsBelow, higherPrice } from "../../../../common/assets/approval.ts";
import { BLANK_BOOK_FIELDS } from "../../../../common/assets/book-fields.ts";
import type { LifeEvent, Statement } from "../../../../common/assets/events.ts";
import { type Circumstances, decide, lifeErrors, Refusal } from "../../../../common/assets/life-cycle.ts";
import type { AssetFields } from "../../../../common/assets/model.ts";
import { setOrderKeys } from "../../../../common/assets/search/fields.ts";
import {
  BLANK_STANDING,
  contradictionsIn,
  STANDING_FIELDS,
  type Standing,
} from "../../../../common/assets/standing.ts";
import { fold } from "../../../../common/fold.ts";
import { searchForm } from "../../../../common/text/words.ts";
import type { Scope, WriteScope } from "../../../platform/scope/scope.ts";
import type { AssetMarks, AssetRow } from "../tables.ts";

/** What describes an asset, and has no bearing on its life cycle. */
export type Details = Omit<AssetFields, keyof Standing>;

/** It cannot hold the status, the holder or the expiry, not even from a wider object: those change by events. */
export type AssetPatch = Partial<Details & AssetMarks> & { [Field in keyof Standing]?: never };

/** What a form or a row of a sheet says about an asset. */
export type AssetEdit = Partial<Details> & Statement;

/** An `id` comes from `newIds`; without one the store takes the next. */
export type NewAsset = AssetEdit &
  Pick<AssetFields, "code" | "name"> & { id?: number; importId?: number; ledger?: string | null };

export interface AssetUpdate {
  /** The whole row, read in this transaction or by the plan that it saves. */
  readonly before: AssetRow;
  readonly event?: LifeEvent;
  readonly patch?: AssetPatch;
  /** For an undo: the place that the patch's `location` named then. */
  readonly formerPlaceId?: number;
}

const BLANK_DETAILS: Details = {
  code: "",
  name: "",
  classificationId: null,
  specifications: "",
  unit: "",
  supplier: "",
  manufacturer: "",
  serial: "",
  orderNumber: "",
  warrantyEnd: null,
  parentId: null,
  priceFen: null,
  originalFen: null,
  originalCurrency: null,
  exchangeRate: null,
  residualFen: null,
  depreciationMethod: null,
  location: "",
  epc: "",
  tid: "",
  remark: "",
  quantity: 1,
  attributes: "{}",
  pictureId: null,
  storedOn: "",
  ...BLANK_BOOK_FIELDS,
};

const BLANK_MARKS: AssetMarks = {
  printedAt: null,
  importId: null,
  lastTransactionId: null,
  lastTransactionKind: 0,
  ledger: null,
};

const PATCH_KEYS = new Set(Object.keys({ ...BLANK_DETAILS, ...BLANK_MARKS }));
const STANDING_KEYS = new Set<string>(STANDING_FIELDS);

export function codeKeyOf(code: string): string {
  return fold(code.trim());
}

export function circumstancesOf(scope: Scope): Circumstances {
  const { approvalGates, approvalAmounts, isAdmin } = scope.actor;
  const gates = approvalGates && !scope.seesPrices ? atAnyPrice(approvalGates) : approvalGates;
  return { today: scope.today(), rights: scope.actor, gates, priceFloors: isAdmin ? [] : approvalAmounts };
}

/** Undefined leaves a value alone. */
function copyInto(row: AssetRow, source: Partial<AssetRow>, keys: ReadonlySet<string>): void {
  for (const key in source) {
    const value = source[key as keyof AssetRow];
    if (value !== undefined && keys.has(key)) (row as unknown as Record<string, unknown>)[key] = value;
  }
}

function standingOf(row: AssetRow): Standing {
  const standing = { ...BLANK_STANDING };
  for (const field of STANDING_FIELDS) (standing as Record<keyof Standing, unknown>)[field] = row[field];
  return standing;
}

/** Parts what was said into the event for the life cycle, and the rest. */
export function editOf(
  edit: AssetEdit,
  kind: "enter" | "edit" = "edit",
): Required<Pick<AssetUpdate, "event" | "patch">> {
  const { status, departmentId, staffId, boughtOn, lifeMonths, expiresOn, scrappedOn, scrapDateUnknown, ...patch } =
    edit;
  const stated = { status, departmentId, staffId, boughtOn, lifeMonths, expiresOn, scrappedOn, scrapDateUnknown };
  return { event: { kind, stated }, patch };
}

/** Cheaper than `nextRow`. Undefined if the life cycle refuses the update. */
export function nextStanding(update: AssetUpdate, now: Circumstances): Standing | undefined {
  const { before, event } = update;
  const standing = event ? standingAfter(event, update, now) : before;
  return standing instanceof Refusal ? undefined : standing;
}

function standingAfter(event: LifeEvent, update: AssetUpdate, now: Circumstances): Standing | Refusal {
  const { before, patch } = update;
  const standing = decide(standingOf(before), event, now, priceForApproval(update));
  if (standing instanceof Refusal || event.kind !== "edit" || patch?.priceFen === undefined) return standing;
  const escapesStep = fallsBelow(now.priceFloors ?? [], before.priceFen, patch.priceFen);
  return escapesStep ? new Refusal(lifeErrors.priceNeedsAdmin) : standing;
}

/** A write that also lowers the price is judged by the former one. */
function priceForApproval({ before, event, patch }: AssetUpdate): number | null {
  if (patch?.priceFen === undefined) return before.priceFen;
  return event?.kind === "enter" ? patch.priceFen : higherPrice(before.priceFen, patch.priceFen);
}

/** The row after the update, with the columns that follow from the others. */
export function nextRow(update: AssetUpdate, now: Circumstances): AssetRow | Refusal {
  const { before, event, patch } = update;
  const next = { ...before };
  if (event) {
    const standing = standingAfter(event, update, now);
    if (standing instanceof Refusal) return standing;
    copyInto(next, standing, STANDING_KEYS);
    if (before.contradiction) next.contradiction = contradictionsIn(standing, now.today)[0] ?? null;
  }
  if (patch) copyInto(next, patch, PATCH_KEYS);
  if (next.location !== before.location) next.locationKey = searchForm(next.location);
  if (next.code !== before.code) next.codeKey = codeKeyOf(next.code);
  setOrderKeys(next, before);
  return next;
}

/** What a new asset starts from. */
export function blankRow(tx: Pick<WriteScope, "companyId" | "now" | "today">): AssetRow {
  return {
    ...BLANK_DETAILS,
    ...BLANK_STANDING,
    ...BLANK_MARKS,
    id: 0,
    companyId: tx.companyId,
    codeKey: "",
    locationKey: "",
    placeId: null,
    codeOrder: "",
    nameOrder: "",
    specificationsOrder: "",
    serialOrder: "",
    locationOrder: "",
    remarkOrder: "",
    contradiction: null,
    revision: 1,
    createdAt: tx.now,
    storedOn: tx.today(),
  };
}

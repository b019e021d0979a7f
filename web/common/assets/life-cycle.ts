// What each event does to an asset. The store calls `decide` for every change, and has no other way to make one.
import { type AppError, apiErrors, defineErrors, type ErrorMaker } from "../api/errors.ts";
import { allows, type Rights } from "../api/permissions.ts";
import { addMonths } from "../calendar.ts";
import type { MessageParams } from "../language.ts";
import { type ApprovalGates, needsApproval, operationsIn } from "./approval.ts";
import {
  BOOK_EVENT_NAMES,
  EVENT_RULES,
  type LifeEvent,
  type Statement,
  TRANSACTION_NAMES,
  type TransactionName,
} from "./events.ts";
import { AssetStatus, STATUS_NAMES } from "./model.ts";
import { assetErrors } from "./rules.ts";
import {
  contradictionErrors,
  contradictionsIn,
  custodyOf,
  type Holder,
  NO_LOAN,
  NO_REPAIR,
  STANDING_FIELDS,
  type Standing,
  type Term,
} from "./standing.ts";

const { idle, inUse, borrowed, maintenance, scrapped } = AssetStatus;

export const lifeErrors = defineErrors({
  statusForbids: {
    http: 409,
    zh: "状态为“{{status}}”的资产不能办理{{kind}}",
    en: "{{kind}} does not apply to an asset whose status is “{{status}}”",
  },
  stepForbidden: {
    http: 403,
    statusCode: 4,
    zh: "这相当于办理{{kind}}，而您没有该权限",
    en: "This amounts to the operation “{{kind}}”, for which you have no permission",
  },
  approvalNeeded: {
    http: 403,
    statusCode: 4,
    zh: "这相当于办理{{kind}}，须经审批，请在该操作的表单中提交申请",
    en: "This amounts to the operation “{{kind}}”, which needs approval: send a request from that operation's form",
  },
  deletionNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "本公司的报废须经审批，因此未报废的资产只有管理员能删除",
    en: "Scrapping needs approval in this company, so only the admin can delete an asset that has not been scrapped",
  },
  splitNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "这样拆分会使其中一部分免于某一步审批，因此只有管理员能拆分",
    en: "This split would spare a part of the asset a step of approval, so only the admin can enter it",
  },
  priceNeedsAdmin: {
    http: 403,
    statusCode: 4,
    zh: "改成这个价格会使该资产免于某一步审批，因此只有管理员能修改",
    en: "This price would spare the asset a step of approval, so only the admin can enter it",
  },
  scrappedTakesNoUser: { http: 409, zh: "已报废的资产不能再分配使用人", en: "A scrapped asset cannot be given a user" },
  cannotFollow: {
    http: 409,
    zh: "此状态的部件不随所属资产移动",
    en: "A part in this status does not move with its parent asset",
  },
  assetIsOut: {
    http: 409,
    zh: "借出或维修中的资产不能删除，请先归还或报废",
    en: "An asset that is borrowed or under maintenance cannot be deleted until it is returned or scrapped",
  },
  changedSince: {
    http: 409,
    zh: "此后资产又被修改过，撤销会抹掉那些修改",
    en: "The asset has been edited since, and undoing this would wipe that edit out",
  },
});

export interface Circumstances {
  /** The company's day. */
  readonly today: string;
  readonly rights: Rights;
  /** The operations that need an approval which this write does not have. */
  readonly gates?: ApprovalGates;
  /** The amounts in fen of the approval steps, below which this user may not bring a price. */
  readonly priceFloors?: readonly number[];
}

/** Why an event cannot happen. It is returned, not thrown: an import may meet thousands. */
export class Refusal {
  constructor(
    private readonly make: ErrorMaker,
    private readonly params: MessageParams = {},
  ) {}

  get error(): AppError {
    return this.make(this.params);
  }
}

type Outcome = Standing | Refusal;
type EventOf<Kind> = Extract<LifeEvent, { kind: Kind }>;

/** An asset is idle or in use by whether it has a user. In any other status, a new user changes nothing. */
function statusWithUser(status: AssetStatus, staffId: number | null): AssetStatus {
  if (status !== idle && status !== inUse) return status;
  return staffId === null ? idle : inUse;
}

/** Sets the holder and nothing else. */
function heldBy(asset: Standing, to: Partial<Holder>): Standing {
  const { departmentId = asset.departmentId, staffId = asset.staffId } = to;
  return { ...asset, departmentId, staffId };
}

/** Gives the asset to someone for good. One that is under repair will come back to them. */
function handOver(asset: Standing, to: Partial<Holder>): Standing {
  const next = heldBy(asset, to);
  const hasNewUser = next.staffId !== asset.staffId;
  if (hasNewUser) next.status = statusWithUser(asset.status, next.staffId);
  if (asset.resumeStatus === null) return next;
  if (hasNewUser || next.departmentId !== asset.departmentId) next.resumeDepartmentId = next.departmentId;
  if (hasNewUser) {
    next.resumeStaffId = next.staffId;
    next.resumeStatus = statusWithUser(asset.resumeStatus, next.staffId);
  }
  return next;
}

function freed(asset: Standing): Standing {
  return { ...asset, ...NO_LOAN, ...NO_REPAIR, status: idle, staffId: null };
}

/** Nothing is held by a department or a person that is gone. What such a person used or borrowed is idle. */
function without(gone: ReadonlySet<number>, asset: Standing): Standing {
  const isGone = (id: number | null): boolean => id !== null && gone.has(id);
  const next = { ...asset };
  if (isGone(asset.departmentId)) next.departmentId = null;
  if (isGone(asset.staffId)) next.staffId = null;
  const lostHolder = isGone(asset.staffId ?? asset.departmentId);
  return lostHolder && (asset.status === inUse || asset.status === borrowed) ? freed(next) : next;
}

function merged(asset: Standing, { successors }: EventOf<"merge">): Standing {
  return {
    ...asset,
    departmentId: successors.get(asset.departmentId ?? 0) ?? asset.departmentId,
    resumeDepartmentId: successors.get(asset.resumeDepartmentId ?? 0) ?? asset.resumeDepartmentId,
  };
}

function sendToRepair(asset: Standing, { to, repairId }: EventOf<"maintain">): Standing {
  return {
    ...heldBy(asset, to),
    status: maintenance,
    repairId,
    resumeStatus: asset.status,
    resumeDepartmentId: asset.departmentId,
    resumeStaffId: asset.staffId,
  };
}

function takeBack(asset: Standing, { gone }: EventOf<"return">): Standing {
  if (asset.status !== maintenance) return freed(asset);
  const back = { ...asset, ...NO_REPAIR };
  // One that came into the register under repair has no earlier state.
  if (asset.resumeStatus === null) return without(gone, { ...back, status: statusWithUser(idle, asset.staffId) });
  const departmentId = gone.has(asset.resumeDepartmentId ?? 0) ? asset.departmentId : asset.resumeDepartmentId;
  return possible(without(gone, { ...back, status: asset.resumeStatus, departmentId, staffId: asset.resumeStaffId }));
}

/** For going back to an earlier state, which an older release may have let be a contradiction. */
function possible(asset: Standing): Standing {
  const isFree = asset.status === idle || (asset.status === borrowed && asset.staffId === null);
  return isFree ? freed(asset) : asset;
}

export function endOfLife({ boughtOn, lifeMonths }: Term): string | null {
  return boughtOn !== null && lifeMonths ? addMonths(boughtOn, lifeMonths) : null;
}

/** A blank expiry is the end of the asset's life, and one that was goes on following it. */
function withTerm(asset: Standing, stated: Partial<Term>): Standing {
  const { boughtOn = asset.boughtOn, lifeMonths = asset.lifeMonths, expiresOn = asset.expiresOn } = stated;
  const next = { ...asset, boughtOn, lifeMonths, expiresOn };
  const follows = expiresOn === asset.expiresOn && expiresOn === endOfLife(asset);
  if (expiresOn === null || follows) next.expiresOn = endOfLife(next);
  return next;
}

/** The transactions that a stated change of status stands for, in order. */
function stepsBetween(from: AssetStatus, to: AssetStatus, resumeStatus: AssetStatus | null): TransactionName[] {
  if (to === scrapped) return ["scrap"];
  if (to === maintenance) return ["maintain"];
  if (from === maintenance && to === borrowed && resumeStatus !== borrowed) return ["return", "borrow"];
  if (from === maintenance || to === idle) return ["return"];
  return to === inUse ? ["receive"] : ["borrow"];
}

function refuseForbidden(steps: readonly TransactionName[], rights: Rights): Refusal | undefined {
  const forbidden = steps.find((step) => !allows(rights, EVENT_RULES[step].access));
  return forbidden && new Refusal(lifeErrors.stepForbidden, { kind: TRANSACTION_NAMES[forbidden] });
}

const STEP_NAMES = { ...TRANSACTION_NAMES, ...BOOK_EVENT_NAMES };
type Step = keyof typeof STEP_NAMES;

function refuseStatus(step: Step, status: AssetStatus): Refusal | undefined {
  if (EVENT_RULES[step].from.includes(status)) return undefined;
  return new Refusal(lifeErrors.statusForbids, { kind: STEP_NAMES[step], status: STATUS_NAMES[status] });
}

function scrapDate(stated: Statement, now: Circumstances): string | null {
  return stated.scrappedOn ?? (stated.scrapDateUnknown ? null : now.today);
}

/** A sheet states another status. That needs what the transaction would need, and has its effect. */
function changeStatus(asset: Standing, status: AssetStatus, stated: Statement, now: Circumstances): Outcome {
  const steps = stepsBetween(asset.status, status, asset.resumeStatus);
  const refusal = refuseStatus(steps[0] as TransactionName, asset.status) ?? refuseForbidden(steps, now.rights);
  if (refusal) return refusal;
  if (status === maintenance)
    return sendToRepair(handOver(asset, stated), { kind: "maintain", to: {}, repairId: null });
  const next = { ...heldBy(asset, stated), ...NO_REPAIR, status };
  if (status === idle && next.staffId === asset.staffId) next.staffId = null;
  if (status === scrapped) next.scrappedOn = scrapDate(stated, now);
  return status === borrowed ? next : { ...next, ...NO_LOAN };
}

function edit(asset: Standing, stated: Statement, now: Circumstances): Outcome {
  const { status = asset.status, scrappedOn = asset.scrappedOn } = stated;
  const dated = { ...withTerm(asset, stated), scrappedOn };
  const next = handOver(dated, stated);
  if (status !== asset.status && status !== next.status) return changeStatus(dated, status, stated, now);
  if (asset.status !== scrapped) return next;
  if (next.staffId !== null && next.staffId !== asset.staffId) return new Refusal(lifeErrors.scrappedTakesNoUser);
  next.scrappedOn ??= asset.scrappedOn;
  return next.scrappedOn === asset.scrappedOn ? next : (refuseForbidden(["scrap"], now.rights) ?? next);
}

function enter(blank: Standing, stated: Statement, now: Circumstances): Outcome {
  const next = handOver(withTerm(blank, stated), stated);
  next.scrappedOn = stated.scrappedOn ?? null;
  next.status = stated.status ?? (next.scrappedOn === null ? next.status : scrapped);
  // A department alone can have an asset in use.
  if (next.status === idle || next.status === inUse) return next;
  if (next.status === scrapped) next.scrappedOn = scrapDate(stated, now);
  return refuseForbidden(stepsBetween(idle, next.status, null), now.rights) ?? next;
}

/** Only what was changed goes back, and only if nobody has changed it again. */
function undo(asset: Standing, { of, before, after, gone }: EventOf<"undo">, { rights }: Circumstances): Outcome {
  if (STANDING_FIELDS.some((field) => field in after && after[field] !== asset[field])) {
    return new Refusal(lifeErrors.changedSince);
  }
  const next = { ...handOver(asset, before), ...before };
  // An edit that only gave or took the user needed no permission for a transaction.
  const wasStep = next.status !== asset.status && handOver(next, after).status !== asset.status;
  const steps = of === "edit" && wasStep ? stepsBetween(next.status, asset.status, next.resumeStatus) : [];
  const changesHolding = "status" in before || "staffId" in before;
  return refuseForbidden(steps, rights) ?? without(gone, changesHolding ? possible(next) : next);
}

function effectOf(asset: Standing, event: LifeEvent, now: Circumstances): Outcome {
  switch (event.kind) {
    case "enter":
      return enter(asset, event.stated, now);
    case "edit":
      return edit(asset, event.stated, now);
    case "receive":
      return { ...heldBy(asset, event.to), status: inUse };
    case "borrow":
      return { ...heldBy(asset, event.to), status: borrowed, loanId: event.loanId, dueAt: event.dueAt };
    case "return":
      return takeBack(asset, event);
    case "follow":
      return { ...asset, ...custodyOf(event.whole) };
    case "followLater":
    case "alter":
      return handOver(asset, event.to);
    case "maintain":
      return sendToRepair(asset, event);
    case "scrap":
      return { ...asset, ...NO_LOAN, ...NO_REPAIR, status: scrapped, scrappedOn: event.on };
    case "improve":
    case "estimate":
    case "impair":
    case "split":
    case "dispose":
      return withTerm(asset, { lifeMonths: event.lifeMonths });
    case "delete":
    case "withdraw":
      return { ...asset, deletedAt: event.at };
    case "restore":
      return { ...asset, deletedAt: null };
    case "release":
      return without(event.gone, asset);
    case "merge":
      return merged(asset, event);
    case "undo":
      return undo(asset, event, now);
  }
}

function refuseEvent(asset: Standing, event: LifeEvent, rights: Rights): Refusal | undefined {
  const act = event.kind === "undo" ? event.of : event.kind;
  if (!allows(rights, EVENT_RULES[act].access)) return new Refusal(apiErrors.forbidden);
  if (event.kind === "undo" || event.kind === "merge") return undefined;
  const needsBin = event.kind === "restore" || event.kind === "release";
  if (needsBin !== (asset.deletedAt !== null)) return new Refusal(assetErrors.noLongerValid);
  const isOut = !EVENT_RULES.delete.from.includes(asset.status);
  if (event.kind === "delete" && isOut) return new Refusal(lifeErrors.assetIsOut);
  const follows = event.kind === "follow" || event.kind === "followLater";
  if (follows && !EVENT_RULES[event.kind].from.includes(asset.status)) return new Refusal(lifeErrors.cannotFollow);
  return event.kind in STEP_NAMES ? refuseStatus(event.kind as Step, asset.status) : undefined;
}

function refuseUnapproved(
  asset: Standing,
  next: Standing,
  event: LifeEvent,
  { gates, rights }: Circumstances,
  priceFen: number | null,
): Refusal | undefined {
  if (!gates) return undefined;
  // Someone must be able to remove an asset that was entered by mistake.
  const isBinned = asset.deletedAt === null && next.deletedAt !== null;
  const removes = isBinned && asset.status !== scrapped && !rights.isAdmin;
  if (removes && needsApproval(gates, "scrap", priceFen)) return new Refusal(lifeErrors.deletionNeedsAdmin);
  const gated = operationsIn(asset, next, event).find((kind) => needsApproval(gates, kind, priceFen));
  return gated && new Refusal(lifeErrors.approvalNeeded, { kind: TRANSACTION_NAMES[gated] });
}

/** The asset's standing after the event, or why the event cannot happen. Its price tells whether that needs approval. */
export function decide(
  asset: Standing,
  event: LifeEvent,
  now: Circumstances,
  priceFen: number | null = null,
): Standing | Refusal {
  const next = refuseEvent(asset, event, now.rights) ?? effectOf(asset, event, now);
  if (next instanceof Refusal) return next;
  // A contradiction that an older release left does not block other changes.
  const added = contradictionsIn(next, now.today).find((each) => !contradictionsIn(asset, now.today).includes(each));
  if (added) return new Refusal(contradictionErrors[added]);
  return refuseUnapproved(asset, next, event, now, priceFen) ?? next;
}

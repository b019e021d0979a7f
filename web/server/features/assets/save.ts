import { AppError } from "../../../common/api/errors.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { type AssetInput, copyAsset, saveAsset } from "../../../common/assets/api.ts";
import { withFieldParameters } from "../../../common/assets/field-parameters.ts";
import { isSerialName, parametersJson, readAttributes } from "../../../common/assets/model.ts";
import { type Price, priceErrors, rateText, settlePrice } from "../../../common/assets/original.ts";
import { assetErrors, checkCode, codesFrom } from "../../../common/assets/rules.ts";
import { type Parameter, readStoredParameters } from "../../../common/classifications/api.ts";
import { idsOf } from "../../../common/collections.ts";
import { toFen } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { departmentOf } from "../organization/lists.ts";
import { attachToAssets } from "./attachments.ts";
import { moveToBin } from "./bin.ts";
import { checkBookFields, openingIn } from "./book-fields.ts";
import { checkHolder, requireAsset } from "./checks.ts";
import { nextCodeLike } from "./codes.ts";
import { readFieldNames, withValuesInFields } from "./field-parameters/names.ts";
import { checkedAttributes, refuseOversized } from "./parameters.ts";
import { linkParts } from "./parts.ts";
import { checkPicture, releasePictures } from "./pictures.ts";
import { refuseChanged } from "./revisions.ts";
import { editOf, insertAssets, updateAssets } from "./store/index.ts";
import type { AssetEdit, NewAsset } from "./store/rows.ts";
import type { AssetRow } from "./tables.ts";

/** Of a field's two spellings, the one that differs from what is stored, or from blank in a new asset. */
const either = <T>(first: T | undefined, second: T | undefined, stored: T): T | undefined =>
  first === undefined || first === stored ? second : first;
const words = (text: string | null | undefined): string | undefined => (text === null ? "" : text);
const fen = (yuan: number | null | undefined): number | null | undefined => yuan && toFen(yuan);
const reference = (id: number | null | undefined): number | null | undefined => (id === 0 ? null : id);

function priceIn(scope: Scope, input: AssetInput, before?: AssetRow): Price {
  const { currency } = scope;
  if (input.currency && input.currency !== currency)
    throw priceErrors.otherCurrency({ code: input.currency, currency });
  const stated = {
    priceFen: fen(input.buyPrice),
    originalFen: fen(input.originalPrice),
    originalCurrency: input.originalCurrency,
    exchangeRate: typeof input.exchangeRate === "number" ? rateText(input.exchangeRate) : input.exchangeRate,
  };
  const price = settlePrice(stated, before, currency);
  if (price instanceof AppError) throw price;
  return price;
}

/** Only what the input gives, and only where it differs from the stored asset. */
export function changesIn(scope: Scope, input: AssetInput, before?: AssetRow): AssetEdit {
  const given: AssetEdit = {
    code: words(input.assetCoding),
    name: words(input.assetName),
    classificationId: either(
      reference(input.assetClassify),
      reference(input.classify),
      before?.classificationId ?? null,
    ),
    specifications: words(input.specifications),
    unit: words(input.unit),
    supplier: words(input.supplier),
    manufacturer: words(input.manufacturer),
    serial: words(input.serial),
    orderNumber: words(input.orderNumber),
    warrantyEnd: input.warrantyEnd,
    boughtOn: input.buyDate,
    ...priceIn(scope, input, before),
    residualFen: fen(input.surplusValue),
    lifeMonths: input.lossCycle,
    depreciationMethod: input.depreciationMethod,
    inUseOn: input.inUseDate,
    totalUnits: input.totalUnits,
    ...openingIn(input),
    expiresOn: input.expireDate,
    departmentId: either(
      departmentOf(scope, input.affiliatedDept),
      departmentOf(scope, input.dept),
      before?.departmentId ?? null,
    ),
    staffId: reference(input.affiliatedStaff),
    location: words(input.depositSite),
    epc: either(words(input.EPC), words(input.epc), before?.epc ?? ""),
    tid: either(words(input.TID), words(input.tid), before?.tid ?? ""),
    remark: words(input.remark),
    quantity: input.quantity,
    pictureId: reference(input.picture),
  };
  const differs = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && value !== before?.[key as keyof AssetRow];
  return Object.fromEntries(Object.entries(given).filter(differs));
}

async function parametersOf(scope: Scope, id: number | null | undefined): Promise<Parameter[]> {
  if (!id) return [];
  const row = await scope.select("classifications").select("parameters").where("id", "=", id).executeTakeFirst();
  if (!row) throw assetErrors.unknownClassification();
  return readStoredParameters(row.parameters);
}

export function checkResidual(patch: AssetEdit, before?: AssetRow): void {
  if (!("priceFen" in patch || "residualFen" in patch)) return;
  const { priceFen, residualFen } = { ...before, ...patch };
  if ((residualFen ?? 0) > (priceFen ?? Number.POSITIVE_INFINITY)) throw assetErrors.residualTooHigh();
}

/** A rule is applied only to fields that change, so that an imported oddity does not block other edits. */
async function checkedEdit(scope: Scope, input: AssetInput, before?: AssetRow): Promise<AssetEdit> {
  const patch = changesIn(scope, input, before);
  const after = { ...before, ...patch };
  if (!before || "code" in patch) checkCode(after.code ?? "");
  if (!after.name) throw assetErrors.nameRequired();
  checkResidual(patch, before);
  await checkHolder(scope, before ? patch : { departmentId: null, ...patch });
  if (patch.pictureId) await checkPicture(scope, patch.pictureId);
  const parameters = await parametersOf(scope, after.classificationId);
  if (input.attributeValues === undefined) return patch;
  const fieldNames = await readFieldNames(scope);
  const told = before ? withFieldParameters(before, fieldNames).attributeValues : "{}";
  patch.attributes = checkedAttributes(input.attributeValues, told, parameters, scope.seesPrices);
  return withValuesInFields(patch, fieldNames, before);
}

/** Checked on the saved row, since the expiry may follow the purchase date. The refusal ends the transaction. */
export function checkExpiry(changes: AssetEdit, { boughtOn, expiresOn }: AssetRow): void {
  const changesDate = changes.boughtOn || changes.expiresOn;
  if (changesDate && boughtOn && expiresOn && expiresOn < boughtOn) throw assetErrors.expiresTooEarly();
}

/** Adds an asset for each of `own`, with all else from the input. Answers with their ids. */
export async function addAlike(
  tx: WriteScope,
  input: AssetInput,
  own: readonly Partial<Pick<NewAsset, "code" | "serial">>[],
): Promise<number[]> {
  tx.require([Permission.addAsset]);
  const changes = await checkedEdit(tx, input);
  const assets = own.map((each) => ({ code: "", name: "", ...changes, ...each }));
  for (const { code } of assets) checkCode(code);
  const saved = await insertAssets(tx, assets, { kind: "create" });
  // The rules that are left come out the same for all.
  const [first] = saved as [AssetRow];
  checkExpiry(changes, first);
  checkBookFields(tx, first);
  const ids = idsOf(saved);
  if (input.parentId) await linkParts(tx, ids, input.parentId);
  await attachToAssets(tx, ids, input.attachmentIds);
  return ids;
}

async function add(tx: WriteScope, input: AssetInput): Promise<number> {
  const [id] = (await addAlike(tx, input, [{}])) as [number];
  return id;
}

async function edit(tx: WriteScope, id: number, input: AssetInput): Promise<number> {
  tx.require([Permission.editAsset]);
  if (input.revision !== undefined) await refuseChanged(tx, new Map([[id, input.revision]]));
  const before = await requireAsset(tx, id);
  const changes = await checkedEdit(tx, input, before);
  const cause = { kind: "edit", treatment: input.treatment } as const;
  const [saved] = (await updateAssets(tx, [{ before, ...editOf(changes) }], cause)) as [AssetRow];
  checkBookFields(tx, saved, before);
  checkExpiry(changes, saved);
  if (changes.pictureId !== undefined) await releasePictures(tx, [before.pictureId]);
  const parentId = reference(input.parentId);
  if (parentId !== undefined && parentId !== before.parentId) await linkParts(tx, [id], parentId);
  await attachToAssets(tx, [id], input.attachmentIds);
  return id;
}

/** What another of the same kind has too. Its user, its status and what tells it from the others are left out. */
export function likenessOf(source: AssetRow): Omit<NewAsset, "code"> {
  const parameters = Object.entries(readAttributes(source.attributes)).filter(([name]) => !isSerialName(name));
  return {
    name: source.name,
    classificationId: source.classificationId,
    specifications: source.specifications,
    unit: source.unit,
    supplier: source.supplier,
    manufacturer: source.manufacturer,
    orderNumber: source.orderNumber,
    warrantyEnd: source.warrantyEnd,
    boughtOn: source.boughtOn,
    priceFen: source.priceFen,
    originalFen: source.originalFen,
    originalCurrency: source.originalCurrency,
    exchangeRate: source.exchangeRate,
    residualFen: source.residualFen,
    lifeMonths: source.lifeMonths,
    depreciationMethod: source.depreciationMethod,
    inUseOn: source.inUseOn,
    totalUnits: source.totalUnits,
    expiresOn: source.expiresOn,
    departmentId: source.departmentId,
    location: source.location,
    remark: source.remark,
    quantity: source.quantity,
    pictureId: source.pictureId,
    attributes: parametersJson(parameters),
  };
}

async function copy(tx: WriteScope, id: number, count: number, firstCode?: string): Promise<number[]> {
  const source = await requireAsset(tx, id);
  refuseOversized(source.attributes);
  const first = firstCode ?? (await nextCodeLike(tx, source.code));
  const codes = codesFrom(first, count);
  for (const code of codes) checkCode(code);
  const likeness = likenessOf(source);
  const copies = codes.map((code) => ({ ...likeness, code }));
  return (await insertAssets(tx, copies, { kind: "create" })).map((row) => row.id);
}

export const saveRoutes = [
  route(saveAsset, async ({ input, scope }) => {
    if (input.ids !== undefined) {
      scope.require([Permission.deleteAsset]);
      return moveToBin(scope, input.ids === "all" ? { filter: {} } : { ids: input.ids }, ({ done }) => done);
    }
    const id = input.id || input.AssetId;
    return scope.commit((tx) => (id ? edit(tx, id, input) : add(tx, input)));
  }),
  route(copyAsset, ({ input, scope }) =>
    scope.commit(async (tx) => ({ ids: await copy(tx, input.id, input.count, input.firstCode) })),
  ),
];

import { apiErrors } from "../../../common/api/errors.ts";
import { Permission } from "../../../common/api/permissions.ts";
import { type AssetInput, copyAsset, saveAsset } from "../../../common/assets/api.ts";
import { AssetStatus, statusWithUser } from "../../../common/assets/model.ts";
import { assetErrors, checkCode, codeAfter } from "../../../common/assets/rules.ts";
import { addMonths, dayOf } from "../../../common/calendar.ts";
import type { Parameter } from "../../../common/classifications/api.ts";
import { toFen } from "../../../common/money.ts";
import { route } from "../../platform/http/route.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { departmentOf } from "../organization/lists.ts";
import { moveToBin } from "./bin.ts";
import { checkHolder, requireAsset } from "./checks.ts";
import { nextCodeLike } from "./codes.ts";
import { checkedAttributes } from "./parameters.ts";
import { checkPicture, releasePictures } from "./pictures.ts";
import { type AssetPatch, insertAssets, updateAssets } from "./store/index.ts";
import { ASSET_FIELDS } from "./store/rows.ts";
import type { AssetRow } from "./tables.ts";

/** Of a field's two spellings, the one that differs from what is stored, or from blank in a new asset. */
const either = <T>(first: T | undefined, second: T | undefined, stored: T): T | undefined =>
  first === undefined || first === stored ? second : first;
const words = (text: string | null | undefined): string | undefined => (text === null ? "" : text);
const fen = (yuan: number | null | undefined): number | null | undefined => yuan && toFen(yuan);
const reference = (id: number | null | undefined): number | null | undefined => (id === 0 ? null : id);

/** Only what the input gives, and only where it differs from the stored asset. */
function changesIn(scope: Scope, input: AssetInput, before?: AssetRow): AssetPatch {
  const given: AssetPatch = {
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
    boughtOn: input.buyDate,
    priceFen: fen(input.buyPrice),
    residualFen: fen(input.surplusValue),
    lifeMonths: input.lossCycle,
    depreciationMethod: input.depreciationMethod,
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
  return JSON.parse(row.parameters) as Parameter[];
}

/** A rule is applied only to fields that change, so that an imported oddity does not block other edits. */
async function checkedPatch(scope: Scope, input: AssetInput, before?: AssetRow): Promise<AssetPatch> {
  const patch = changesIn(scope, input, before);
  // An expiration date that came from the purchase date and the cycle goes on following them.
  const derived = before?.boughtOn && before.lifeMonths && addMonths(before.boughtOn, before.lifeMonths);
  if (derived && derived === before.expiresOn && !("expiresOn" in patch)) patch.expiresOn = null;

  const after = { ...before, ...patch };
  if (!before || "code" in patch) checkCode(after.code ?? "");
  if (!after.name) throw assetErrors.nameRequired();
  const { priceFen, residualFen, boughtOn, expiresOn } = after;
  if ((patch.priceFen || patch.residualFen) && priceFen && residualFen && residualFen > priceFen) {
    throw assetErrors.residualTooHigh();
  }
  if ((patch.boughtOn || patch.expiresOn) && boughtOn && expiresOn && expiresOn < boughtOn) {
    throw assetErrors.expiresTooEarly();
  }
  await checkHolder(scope, before ? patch : { departmentId: null, ...patch });
  if (patch.pictureId) await checkPicture(scope, patch.pictureId);
  const parameters = await parametersOf(scope, after.classificationId);
  if (input.attributeValues !== undefined) {
    patch.attributes = checkedAttributes(input.attributeValues, before?.attributes ?? "{}", parameters);
  }
  return patch;
}

async function add(tx: WriteScope, input: AssetInput): Promise<number> {
  tx.require([Permission.addAsset]);
  const asset = { code: "", name: "", ...(await checkedPatch(tx, input)), id: await tx.newId() };
  await insertAssets(tx, [asset], { kind: "create" });
  return asset.id;
}

async function edit(tx: WriteScope, id: number, input: AssetInput): Promise<number> {
  tx.require([Permission.editAsset]);
  const before = await requireAsset(tx, id);
  if (input.revision !== undefined && input.revision !== before.revision) throw apiErrors.stale();
  const patch = await checkedPatch(tx, input, before);
  if (patch.staffId !== undefined) patch.status = statusWithUser(before, patch.staffId);
  await updateAssets(tx, [{ before, patch }], { kind: "edit" });
  if (patch.pictureId !== undefined) await releasePictures(tx, [before.pictureId]);
  return id;
}

async function copy(tx: WriteScope, id: number, count: number, firstCode?: string): Promise<number[]> {
  const source = await requireAsset(tx, id);
  const first = firstCode ?? (await nextCodeLike(tx, source.code));
  const codes = Array.from({ length: count }, (_, index) => (index === 0 ? first : codeAfter(first, index)));
  for (const code of codes) checkCode(code);
  const fields = {
    ...Object.fromEntries(ASSET_FIELDS.map((field) => [field, source[field]])),
    status: AssetStatus.idle,
    staffId: null,
    epc: "",
    tid: "",
    storedOn: dayOf(tx.now),
    scrappedOn: null,
  };
  const copies = codes.map((code) => ({ ...fields, name: source.name, code }));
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

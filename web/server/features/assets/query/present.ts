import { hasDetails, withFieldParameters } from "../../../../common/assets/field-parameters.ts";
import { AssetStatus } from "../../../../common/assets/model.ts";
import type { Asset } from "../../../../common/assets/query.ts";
import { Book, withMethod } from "../../../../common/books/book.ts";
import { monthOf } from "../../../../common/books/months.ts";
import { openingOf, valuation } from "../../../../common/books/value.ts";
import { momentOrNull } from "../../../../common/calendar.ts";
import { distinctIds, idsOf } from "../../../../common/collections.ts";
import { yuanOrNull } from "../../../../common/money.ts";
import type { Scope } from "../../../platform/scope/scope.ts";
import { mapInSlices } from "../../../platform/work/slices.ts";
import { readBookState } from "../book-state.ts";
import { missingSince } from "../count-flags.ts";
import { readFieldNames } from "../field-parameters/names.ts";
import { withOutdatedLabel } from "../labels/sets.ts";
import type { AssetRow } from "../tables.ts";
import { withUnknownLabel } from "../unknown-labels.ts";
import { codesOf } from "./codes-of.ts";

/** Rows in their wire form, with the names that their ids stand for, and their value at the end of `month`. */
export async function presentAssets(
  scope: Scope,
  rows: readonly AssetRow[],
  month = monthOf(scope.today()),
): Promise<Asset[]> {
  if (rows.length === 0) return [];
  const used = (key: "staffId" | "classificationId"): number[] => distinctIds(rows.map((row) => row[key]));
  const tree = await scope.departmentTree();
  const staffRows = await scope
    .select("staff")
    .selectAll()
    .where(scope.among("id", used("staffId")))
    .execute();
  const classificationRows = await scope
    .select("classifications")
    .select(["id", "name", "depreciationMethod"])
    .where(scope.among("id", used("classificationId")))
    .execute();
  const missing = await missingSince(scope, idsOf(rows));
  const unprintedIds = rows.filter(({ printedAt }) => printedAt === null).map(({ id }) => id);
  const unknownLabels = await withUnknownLabel(scope, unprintedIds);
  const printedIds = rows.filter(({ printedAt }) => printedAt !== null).map(({ id }) => id);
  const outdatedLabels = await withOutdatedLabel(scope, printedIds);
  const parentCodes = await codesOf(
    scope,
    rows.map(({ parentId }) => parentId),
    scope.assets(),
  );
  const fieldNames = rows.some(hasDetails) ? await readFieldNames(scope) : new Map();
  const { timing } = await readBookState(scope);
  const staff = new Map(staffRows.map((person) => [person.id, person]));
  const classifications = new Map(classificationRows.map((row) => [row.id, row]));

  return mapInSlices(rows, (row): Asset => {
    const path = tree.path(row.departmentId);
    const person = staff.get(row.staffId ?? 0);
    const classification = classifications.get(row.classificationId ?? 0);
    const missedAt = row.status === AssetStatus.scrapped ? undefined : missing.get(row.id);
    return {
      id: row.id,
      AssetId: row.id,
      assetCoding: row.code,
      assetName: row.name,
      assetClassify: row.classificationId,
      classify: row.classificationId,
      ClassifyName: classification?.name ?? "",
      specifications: row.specifications,
      unit: row.unit,
      supplier: row.supplier,
      manufacturer: row.manufacturer,
      serial: row.serial,
      orderNumber: row.orderNumber,
      warrantyEnd: row.warrantyEnd,
      parentId: row.parentId,
      parentCode: parentCodes.get(row.parentId) ?? "",
      buyDate: row.boughtOn,
      currency: scope.currency,
      buyPrice: yuanOrNull(row.priceFen),
      originalPrice: yuanOrNull(row.originalFen),
      originalCurrency: row.originalCurrency,
      exchangeRate: row.exchangeRate === null ? null : Number(row.exchangeRate),
      surplusValue: yuanOrNull(row.residualFen),
      lossCycle: row.lifeMonths,
      depreciationMethod: row.depreciationMethod,
      ...valuation(new Book(withMethod(row, classification?.depreciationMethod), timing), month),
      inUseDate: row.inUseOn,
      totalUnits: row.totalUnits,
      opening: openingOf(row),
      expireDate: row.expiresOn,
      affiliatedDept: row.departmentId,
      dept: row.departmentId,
      DeptName: path.at(-1) ?? "",
      FirstDeptName: path[0] ?? "",
      deptPath: path.join("/"),
      deptLabel: tree.label(row.departmentId),
      affiliatedStaff: row.staffId,
      StaffName: person?.name ?? "",
      jobNumber: person?.jobNumber ?? "",
      depositSite: row.location,
      placeId: row.placeId,
      EPC: row.epc,
      epc: row.epc,
      TID: row.tid,
      tid: row.tid,
      remark: row.remark,
      quantity: row.quantity,
      status: row.status,
      BusinessStatus: row.lastTransactionKind,
      ...withFieldParameters(row, fieldNames),
      picture: row.pictureId,
      storageDate: row.storedOn,
      scrapDate: row.scrappedOn,
      missingDate: missedAt === undefined ? null : scope.dayOf(missedAt),
      createTime: new Date(row.createdAt).toISOString(),
      printTime: momentOrNull(row.printedAt),
      printUnknown: unknownLabels.has(row.id),
      labelOutdated: outdatedLabels.has(row.id),
      revision: row.revision,
    };
  });
}

// From the names in a row of assets to the ids of its category, department and user.
import { AssetStatus, TEXT_LIMITS } from "../../../../common/assets/model.ts";
import { Fault, RowFault } from "../../../../common/import/problems.ts";
import type { SheetAsset } from "../../../../common/import/sheet-asset.ts";
import { isPlaceholder } from "../../../../common/import/values/column.ts";
import { lacksZerosOf, oneLine } from "../../../../common/import/values/words.ts";
import { matchKey } from "../../../../common/spreadsheet/text.ts";
import type { AssetRow } from "../../assets/tables.ts";
import type { References } from "../references.ts";
import { pathKey } from "./departments.ts";
import type { Directory } from "./index.ts";
import type { Named, Person } from "./staff.ts";

/** Whether a cell only repeats a stored name, as an untouched export does. */
function repeats(cell: string | null, stored: string | undefined, key = matchKey): boolean {
  if (cell === null) return !stored || isPlaceholder(stored);
  return cell === stored || key(cell) === key(oneLine(stored ?? ""));
}

/**
 * Whom a row names in place of the asset's holder; undefined if it repeats them. An export has the name and the job
 * number side by side, and whoever edits it changes one of the two: that one counts.
 */
function newHolder(asset: SheetAsset, holder: Person | undefined, directory: Directory): Named | undefined | Fault {
  const { staff, jobNumber = null } = asset;
  const email = asset.staffEmail ?? null;
  const hasOwnNumber =
    jobNumber !== null &&
    (repeats(jobNumber, holder?.jobNumber) ||
      (lacksZerosOf(jobNumber, holder?.jobNumber ?? "") && !directory.staff.withNumber(jobNumber)));
  const hasOwnEmail = email !== null && email === holder?.email;
  const others = { jobNumber: hasOwnNumber ? null : jobNumber, email: hasOwnEmail ? null : email };
  if (staff !== undefined && !repeats(staff, holder?.name)) return { name: staff, ...others };
  if (others.jobNumber === null) {
    const clearsNumber = staff === undefined && asset.jobNumber === null && !!holder?.jobNumber;
    return clearsNumber ? { name: null, jobNumber: null, email: null } : undefined;
  }
  if (!holder || !staff || directory.staff.withNumber(jobNumber)) return { name: null, jobNumber, email: null };
  if (holder.jobNumber === "") return undefined;
  return new Fault("otherJobNumber", { name: holder.name, owned: holder.jobNumber, value: others.jobNumber });
}

function userOf(
  asset: SheetAsset,
  departmentId: number | null,
  directory: Directory,
  before?: AssetRow,
): number | null | undefined | Fault {
  if (asset.staff === undefined && asset.jobNumber === undefined) return undefined;
  const given = { name: asset.staff ?? null, jobNumber: asset.jobNumber ?? null, email: asset.staffEmail ?? null };
  const named = before ? newHolder(asset, directory.staff.byId.get(before.staffId ?? 0), directory) : given;
  if (named === undefined || named instanceof Fault) return named;
  if (!named.name && !named.jobNumber) return null;
  // Who last had a scrapped asset may well have left since.
  const isScrapped = asset.status === AssetStatus.scrapped || !!asset.scrappedOn;
  const person = directory.person(named, departmentId, isScrapped);
  return person === null || person instanceof Fault ? person : person.id;
}

/** The ids that a row's names stand for. Where `before` has that name already, the field is left out. */
export function references(asset: SheetAsset, directory: Directory, before?: AssetRow): References | RowFault {
  const found: References = {};
  const { classification, department } = asset;
  const storedClassification = directory.classifications.get(before?.classificationId ?? 0);
  if (classification !== undefined && !(before && repeats(classification, storedClassification))) {
    const id = classification === null ? null : directory.classification(classification);
    if (id instanceof Fault) return new RowFault("classification", id);
    found.classificationId = id;
  }

  const path = before && directory.departments.path(before.departmentId);
  const ownName = directory.departments.byId.get(before?.departmentId ?? 0)?.name;
  // A bare name that several departments share still names the one that has the asset.
  const isOwnName = !!department && repeats(department, ownName) && !directory.departments.isWholePath(department);
  if (department !== undefined && !(before && (repeats(department, path, pathKey) || isOwnName))) {
    const id = department === null ? null : directory.department(department);
    if (id instanceof Fault) return new RowFault("department", id);
    found.departmentId = id;
  }
  if (!before) found.departmentId ??= directory.homeDepartment;
  const departmentId = found.departmentId === undefined ? (before?.departmentId ?? null) : found.departmentId;
  if (!directory.covers(departmentId)) return new RowFault("department", new Fault("departmentNeeded"));

  const staffId = userOf(asset, departmentId, directory, before);
  if (staffId instanceof Fault) return new RowFault(asset.staff ? "staff" : "jobNumber", staffId);
  if (staffId !== undefined) found.staffId = staffId;
  return found;
}

/** The status of a new asset whose row states none: with a department and no person, the department has it in use. */
export function usedByDepartment(asset: SheetAsset, found: References): AssetStatus | undefined {
  return asset.department && found.departmentId && !asset.scrappedOn ? AssetStatus.inUse : undefined;
}

/** A new asset's remark, with the owners of whom only one could be recorded, and the note beside its user's name. */
export function withSharersNoted({ remark, department, staff }: SheetAsset, directory: Directory): string | undefined {
  const shared = [
    directory.departments.sharedCells.has(department ?? "") && department,
    directory.staff.sharedCells.has(staff ?? "") && staff,
  ].filter((cell) => typeof cell === "string");
  const isNoted = directory.staff.notedCells.has(staff ?? "");
  if (shared.length === 0 && !isNoted) return remark || undefined;
  const notes = shared.map((cell) => (/\p{Script=Han}/u.test(cell) ? `共用：${cell}` : `Shared by ${cell}`));
  if (isNoted) notes.push(/\p{Script=Han}/u.test(staff ?? "") ? `使用人：${staff}` : `User: ${staff}`);
  const noted = [remark, ...notes].filter(Boolean).join("\n");
  return noted.length <= TEXT_LIMITS.remark ? noted : (remark ?? undefined);
}

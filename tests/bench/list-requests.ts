import { ASSET_SORT_KEYS } from "../../web/common/assets/query.ts";

/** The one asset that has it is renamed for the purpose. */
export const RARE_WORD = "鲲鹏";
/** The other sort keys are these under another name. */
const SORT_KEYS = ASSET_SORT_KEYS.filter(
  (key) => !["id", "createTime", "assetClassify", "affiliatedDept", "affiliatedStaff"].includes(key),
);

/** Requests to GET /api/asset, by group. `known` is some asset of the register. */
export function listRequests(size, known) {
  const middle = Math.floor(size / 2);
  return {
    "First page": [{}],
    "Deep page": [{ location: middle }, { location: size - 50 }],
    "Sorted, every column": SORT_KEYS.flatMap((sortKey) => [
      { sortKey, isASC: true },
      { sortKey, isASC: false },
    ]),
    "Sorted, middle page": ["assetCoding", "assetName", "buyDate", "buyPrice"].map((sortKey) => ({
      sortKey,
      location: middle,
    })),
    Status: [{ status: 4 }, { status: 8 }],
    Department: [{ affiliatedDept: known.departmentId }],
    User: [{ affiliatedStaff: known.staffId }],
    Category: [{ assetClassify: known.classificationId }],
    Location: [{ depositSite: "3号楼" }, { depositSite: known.location }],
    Expiration: [{ beginExpireDate: "2027-01-01", endExpireDate: "2027-12-31" }, { expired: true }],
    "Never printed": [{ neverPrinted: true }],
    "Rare word": [{ keyword: RARE_WORD }],
    "One asset's code": [{ keyword: known.code }],
    "Two characters": [{ keyword: "电脑" }, { keyword: "叉车" }],
    "A word in every asset": [{ keyword: "科技" }, { keyword: "科技有限公司" }],
    "Word, filters and sort": [
      { keyword: "电脑", status: 4, affiliatedDept: known.departmentId, sortKey: "buyPrice" },
      { status: 8, assetClassify: known.classificationId, sortKey: "assetName" },
    ],
  };
}

/** For a sub-user who sees two of the ten departments. */
export const SCOPED_REQUESTS = [{}, { keyword: "电脑" }, { status: 4, sortKey: "buyPrice" }];

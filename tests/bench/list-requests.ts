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
    "Sorted by a parameter": ["parameter:内存", "parameter:合同号"].flatMap((sortKey) => [
      { sortKey },
      { sortKey, isASC: true },
    ]),
    Status: [{ status: 4 }, { status: 8 }],
    Department: [{ affiliatedDept: known.departmentId }],
    User: [{ affiliatedStaff: known.staffId }],
    Category: [{ assetClassify: known.classificationId }],
    Location: [{ depositSite: "3号楼" }, { depositSite: known.location }],
    Expiration: [{ beginExpireDate: "2027-01-01", endExpireDate: "2027-12-31" }, { expired: true }],
    "A place and those below": [{ placeId: known.buildingId }, { placeId: known.placeId }],
    Ranges: [
      { minBuyPrice: 5000, maxBuyPrice: 60_000, sortKey: "buyPrice" },
      { beginBuyDate: "2020-01-01", endBuyDate: "2020-12-31", notScrapped: true },
      { beginWarrantyEnd: "2027-01-01", endWarrantyEnd: "2027-03-31", sortKey: "warrantyEnd", isASC: true },
    ],
    "Net value": [
      { minNetValue: 1000, maxNetValue: 20_000 },
      { maxNetValue: 5000, status: 4, sortKey: "buyDate" },
      { minNetValue: 100, sortKey: "netValue", isASC: true },
      { sortKey: "netValue", location: middle },
      { keyword: "电脑", sortKey: "netValue" },
    ],
    "A column's text": [{ manufacturer: "青禾" }, { serial: "5CG1" }, { remark: "划痕" }, { filled: "remark" }],
    "A parameter's value": [
      { name: "内存", is: "16GB" },
      { name: "合同号", contains: "HT12" },
      { name: "合同号", from: "HT100", to: "HT5000" },
    ].map((filter) => ({ parameters: JSON.stringify([filter]) })),
    "Never printed": [{ neverPrinted: true }],
    "Outdated labels": [
      { labelOutdated: true },
      { labelOutdated: true, notScrapped: true, location: Math.floor(size / 40) },
      { labelQueued: true },
    ],
    "Outdated labels, filtered and sorted": [
      { labelOutdated: true, notScrapped: true, sortKey: "assetCoding", isASC: true },
      { labelOutdated: true, placeId: known.buildingId, sortKey: "depositSite", isASC: true },
      { labelOutdated: true, keyword: "电脑", affiliatedDept: known.departmentId, sortKey: "assetName" },
    ],
    "Rare word": [{ keyword: RARE_WORD }],
    "One asset's code": [{ keyword: known.code }],
    "One asset's serial number": [{ keyword: known.serial }],
    "200 pasted codes": [{ codes: known.codes.join("\n") }],
    "A person or department": [{ keyword: "赵安" }, { keyword: "王" }, { keyword: "研发" }],
    "Pinyin initials": [{ keyword: "bjb" }, { keyword: "zab" }, { keyword: "cwb" }],
    "Several words": [{ keyword: "青禾 电脑 3号楼" }, { keyword: "研发 王 打印机" }, { keyword: "bjb 16gb cwb" }],
    "Two characters": [{ keyword: "电脑" }, { keyword: "叉车" }],
    "A word in every asset": [{ keyword: "科技" }, { keyword: "科技有限公司" }],
    "Word, filters and sort": [
      { keyword: "电脑", status: 4, affiliatedDept: known.departmentId, sortKey: "buyPrice" },
      { status: 8, assetClassify: known.classificationId, sortKey: "assetName" },
      { keyword: "星野 电脑", sortKey: "assetName", isASC: true },
      { keyword: "zc2026", minBuyPrice: 1000, sortKey: "assetCoding", isASC: true },
      { keyword: "科技", placeId: known.buildingId, beginBuyDate: "2018-01-01", sortKey: "StaffName" },
    ],
  };
}

/** For a sub-user who sees two of the ten departments. */
export const SCOPED_REQUESTS = [{}, { keyword: "电脑" }, { status: 4, sortKey: "buyPrice" }, { labelOutdated: true }];

/** Texts for GET /api/find. */
export const paletteRequests = (known) =>
  [known.code, known.serial, "zab", "电脑", "3号楼 5层"].map((text) => ({ text }));

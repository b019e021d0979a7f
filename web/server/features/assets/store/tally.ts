import { AssetStatus } from "../../../../common/assets/model.ts";
import { orAdd } from "../../../platform/db/bulk.ts";
import type { WriteScope } from "../../../platform/scope/scope.ts";
import type { AssetExpiryRow, AssetRow, AssetTotalRow } from "../tables.ts";

type Total = Omit<AssetTotalRow, "companyId">;
type Expiry = Omit<AssetExpiryRow, "companyId">;

const TOTAL_SUMS = ["assets", "quantity", "valueFen", "unprinted"] as const;
const ADD_TOTALS = orAdd(
  "assetTotals",
  ["companyId", "departmentId", "classificationId", "status", "storedOn"],
  TOTAL_SUMS,
);
const ADD_EXPIRIES = orAdd("assetExpiries", ["companyId", "month", "departmentId", "storedOn"], ["assets"]);

/** What some changes of assets do to the two summary tables. */
export class Tally {
  readonly #totals = new Map<string, Total>();
  readonly #expiries = new Map<string, Expiry>();

  count(asset: AssetRow, sign: 1 | -1): void {
    if (asset.deletedAt !== null) return;
    const { status, storedOn } = asset;
    const departmentId = asset.departmentId ?? 0;
    const classificationId = asset.classificationId ?? 0;
    const key = `${departmentId} ${classificationId} ${status} ${storedOn}`;
    const total = this.#totals.get(key) ?? {
      departmentId,
      classificationId,
      status,
      storedOn,
      assets: 0,
      quantity: 0,
      valueFen: 0,
      unprinted: 0,
    };
    total.assets += sign;
    total.quantity += sign * asset.quantity;
    total.valueFen += sign * (asset.priceFen ?? 0);
    total.unprinted += asset.printedAt === null ? sign : 0;
    this.#totals.set(key, total);

    if (asset.expiresOn === null || status === AssetStatus.scrapped) return;
    const month = asset.expiresOn.slice(0, 7);
    const monthKey = `${month} ${departmentId} ${storedOn}`;
    const assets = (this.#expiries.get(monthKey)?.assets ?? 0) + sign;
    this.#expiries.set(monthKey, { month, departmentId, storedOn, assets });
  }

  async save(tx: WriteScope): Promise<void> {
    const totals = [...this.#totals.values()].filter((total) => TOTAL_SUMS.some((sum) => total[sum] !== 0));
    const expiries = [...this.#expiries.values()].filter(({ assets }) => assets !== 0);
    await tx.insert("assetTotals", totals, ADD_TOTALS);
    await tx.insert("assetExpiries", expiries, ADD_EXPIRIES);
    if (totals.some(({ assets }) => assets < 0)) await tx.delete("assetTotals").where("assets", "=", 0).execute();
    const months = expiries.filter(({ assets }) => assets < 0).map(({ month }) => month);
    if (months.length === 0) return;
    await tx.delete("assetExpiries").where(tx.among("month", months)).where("assets", "=", 0).execute();
  }
}

// The one way in which an asset that was in the register goes for good. The activity log keeps its code and value.
import { batchesOf } from "../../../common/batches.ts";
import { idsOf } from "../../../common/collections.ts";
import type { Language, Message } from "../../../common/language.ts";
import { formatMoney, toYuan } from "../../../common/money.ts";
import type { WriteScope } from "../../platform/scope/scope.ts";
import { logActivity, THE_SERVER } from "../../platform/writes/activity.ts";
import { releasePictures } from "./pictures.ts";
import { purgeAssets } from "./store/index.ts";
import type { AssetRow } from "./tables.ts";

/** More would make an entry too long to read. */
const ASSETS_AN_ENTRY = 100;

const CAUSES = {
  asked: { zh: "永久删除", en: "Permanently deleted" },
  expired: { zh: "回收站到期，永久删除", en: "Permanently deleted after their time in the recycle bin" },
  undoneImport: { zh: "撤销导入，永久删除", en: "Permanently deleted by undoing their import" },
} satisfies Record<string, Message>;

function describe({ code, name, priceFen }: AssetRow, language: Language): string {
  const value = priceFen === null ? { zh: "无价格", en: "no price" }[language] : formatMoney(toYuan(priceFen));
  return `${code} ${name} (${value})`;
}

/** `rows` are in the recycle bin. */
export async function purgeBinned(
  tx: WriteScope,
  rows: readonly AssetRow[],
  cause: keyof typeof CAUSES,
): Promise<void> {
  tx.require("admin");
  await purgeAssets(tx, idsOf(rows), cause === "undoneImport" ? (rows[0]?.importId ?? undefined) : undefined);
  await releasePictures(
    tx,
    rows.map(({ pictureId }) => pictureId),
  );
  for (const some of batchesOf(rows, ASSETS_AN_ENTRY)) {
    const total = formatMoney(toYuan(some.reduce((sum, { priceFen }) => sum + (priceFen ?? 0), 0)));
    const list = (language: Language): string[] => some.map((row) => describe(row, language));
    const text = {
      zh: `${CAUSES[cause].zh} ${some.length} 项资产，购买价格合计 ${total}：${list("zh").join("；")}`,
      en: `${CAUSES[cause].en}: ${some.length}, bought for ${total} in all. ${list("en").join("; ")}`,
    };
    await logActivity(tx, "asset.purge", text, { by: cause === "expired" ? THE_SERVER : undefined });
  }
}

// A counter asks for a new label for the asset before her. She needs no right to print.
import { apiErrors } from "../../../common/api/errors.ts";
import { askForLabel } from "../../../common/inventory/new-labels.ts";
import { route } from "../../platform/http/route.ts";
import { addToQueue } from "../assets/labels/queue.ts";
import { readOrderToCount } from "./access.ts";

export const askForLabelRoute = route(askForLabel, ({ input, scope }) =>
  scope.commit(async (tx) => {
    const order = await readOrderToCount(tx, input.anlageninventurId);
    const scans = tx.select("inventoryScans").select("assetId").where("orderId", "=", order.id);
    const scan = await scans.where("id", "=", `${tx.actor.userId}:${input.scanId}`).executeTakeFirst();
    if (!scan) throw apiErrors.notFound();
    const assets = tx.companyAssets().select(["id", "printedAt"]);
    const asset = await assets.where("id", "=", scan.assetId ?? 0).executeTakeFirst();
    const askedAt = Math.max(Math.round(tx.now - input.ageMs), order.createdAt);
    // The request may have waited in a phone, or come twice. A label that was printed meanwhile has answered it.
    if (!asset || (asset.printedAt ?? 0) > askedAt) return { isQueued: false };
    const queued = await addToQueue(tx, [asset.id], input.reason, askedAt);
    return { isQueued: queued.length > 0 };
  }),
);

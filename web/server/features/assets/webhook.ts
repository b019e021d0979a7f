// The store queues only the ids of a write's change records. They are read when they are sent, as the webhook's owner.
import { z } from "zod";
import { assetsChanged, RECORDS_AN_EVENT } from "../../../common/assets/webhook.ts";
import { idsOf } from "../../../common/collections.ts";
import type { DeferredEvent } from "../../platform/messages/events.ts";
import { pageOfRecords } from "./details.ts";
import { presentAssets } from "./query/present.ts";
import { readAssets } from "./query/select.ts";

const recordIds = z.object({ from: z.int(), to: z.int() });

export const assetChangeEvent: DeferredEvent<typeof assetsChanged.data> = {
  ...assetsChanged,
  async load(scope, reference) {
    const { from, to } = recordIds.parse(reference);
    const written = scope.select("assetChanges").where("id", ">=", from).where("id", "<=", to);
    const assetIds = (await written.select("assetId").orderBy("id").execute()).map(({ assetId }) => assetId);
    const rows = await readAssets(scope, [...new Set(assetIds)], "both");
    if (rows.length === 0) return undefined;
    const visible = new Set(idsOf(rows));
    const { records } = await pageOfRecords(scope, written, { location: 0, length: RECORDS_AN_EVENT });
    return {
      records: records.filter(({ assetId }) => visible.has(assetId)).reverse(),
      assets: await presentAssets(scope, rows),
    };
  },
};

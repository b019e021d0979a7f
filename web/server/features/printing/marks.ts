import { batchesOf } from "../../../common/batches.ts";
import { readMarks } from "../../../common/printing/api.ts";
import { route } from "../../platform/http/route.ts";
import { withUnknownLabel } from "../assets/unknown-labels.ts";
import { IDS_A_READ } from "./job-assets.ts";

export const marksRoute = route(readMarks, async ({ input, scope }) => {
  const printed: [assetId: number, at: number][] = [];
  const unknown: number[] = [];
  for (const some of batchesOf(input.ids, IDS_A_READ)) {
    // One snapshot, or an asset that is marked between the two reads would be neither.
    await scope.snapshot(async (view) => {
      const rows = await view
        .assets("both")
        .select(["assets.id", "assets.printedAt"])
        .where(view.among("assets.id", some))
        .execute();
      const inJobs = await withUnknownLabel(view, some);
      for (const { id, printedAt } of rows) {
        if (printedAt !== null) printed.push([id, printedAt]);
        else if (inJobs.has(id)) unknown.push(id);
      }
    });
  }
  return { printed, unknown };
});

import { apiErrors } from "../../../common/api/errors.ts";
import { assetPicture, uploadPicture } from "../../../common/assets/api.ts";
import { assetErrors } from "../../../common/assets/rules.ts";
import { DAY } from "../../../common/calendar.ts";
import { distinctIds } from "../../../common/collections.ts";
import { fromBase64 } from "../../platform/files/base64.ts";
import { route, type Services } from "../../platform/http/route.ts";
import { scopeOfCompany } from "../../platform/scope/open.ts";
import type { Scope, WriteScope } from "../../platform/scope/scope.ts";
import { pictureWorkers } from "../attachments/picture-workers.ts";
import { requireAsset } from "./checks.ts";

/** A user may give an asset a picture that they uploaded, or one that they can see already. */
export async function checkPicture(scope: Scope, id: number): Promise<void> {
  const picture = await scope.select("pictures").select("userId").where("id", "=", id).executeTakeFirst();
  if (picture?.userId === scope.actor.userId) return;
  const user = await scope.assets().select("id").where("pictureId", "=", id).limit(1).executeTakeFirst();
  if (!user) throw assetErrors.unknownPicture();
}

/** For pictures that an asset no longer has. Copies of the asset may still have them, so upkeep decides. */
export async function releasePictures(
  tx: WriteScope,
  ids: readonly (number | null)[],
  checkAt = tx.now,
): Promise<void> {
  const released = distinctIds(ids);
  if (released.length > 0) await tx.update("pictures").set({ checkAt }).where(tx.among("id", released)).execute();
}

export async function dropUnusedPictures({ database, stopping }: Services, now = Date.now()): Promise<void> {
  const due = database.reader.selectFrom("pictures").select(["id", "companyId"]).where("checkAt", "<=", now);
  for (const { id, companyId } of await due.limit(200).execute()) {
    if (stopping.aborted) return;
    await (await scopeOfCompany(database, companyId)).write(async (tx) => {
      const user = await tx.companyAssets("both").select("id").where("pictureId", "=", id).limit(1).executeTakeFirst();
      if (user) await tx.update("pictures").set({ checkAt: null }).where("id", "=", id).execute();
      else await tx.delete("pictures").where("id", "=", id).execute();
    });
  }
}

export const pictureRoutes = [
  route(uploadPicture, async ({ input: { fileData }, scope, caller }) => {
    const drawn = await pictureWorkers.run(caller, "redraw", fromBase64(fileData, assetErrors.pictureTooLarge));
    return scope.commit(async (tx) => {
      const id = await tx.newId();
      await tx.insert("pictures", [{ id, userId: tx.actor.userId, checkAt: tx.now + DAY, ...drawn }]);
      return { id };
    });
  }),
  route(assetPicture, async ({ input, scope }) => {
    const { pictureId } = await requireAsset(scope, input.assetId);
    const picture = await scope
      .select("pictures")
      .select(input.thumbnail ? "thumbnail as bytes" : "content as bytes")
      .where("id", "=", pictureId ?? 0)
      .executeTakeFirst();
    if (!picture) throw apiErrors.notFound();
    return { bytes: picture.bytes, type: "image/webp", immutable: input.picture === pictureId };
  }),
];

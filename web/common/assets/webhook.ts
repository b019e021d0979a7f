import { z } from "zod";
import { webhookEvent } from "../messages/events.ts";
import { changeRecord } from "./api.ts";
import { asset } from "./query.ts";

/** A larger write is told in several requests. */
export const RECORDS_AN_EVENT = 200;

export const assetsChanged = webhookEvent({
  name: "assets.changed",
  label: { zh: "资产有变更", en: "Assets have changed" },
  access: "user",
  data: z.object({ records: z.array(changeRecord), assets: z.array(asset) }),
});

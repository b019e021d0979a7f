import type { PluginClient } from "../plugin/client.ts";
import type { JobClient } from "../plugin/feed.ts";
import type { ReadTag } from "./api.ts";

/** Only our own plugin writes tags. */
export type TagClient = JobClient & Partial<Pick<PluginClient, "tags">>;

/** What the printer read back from the labels `from` to `to - 1` of the job with this key. It goes with their count. */
export async function readTags(client: TagClient, key: string, from: number, to: number): Promise<ReadTag[]> {
  return client.tags && to > from ? client.tags(key, from, to) : [];
}

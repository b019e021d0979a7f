import { ofetch } from "ofetch";
import { z } from "zod";
import type { ServiceConfig, SiteConfig } from "../../common/site/api.ts";
import { stored } from "./stored.ts";

type Config = SiteConfig & ServiceConfig;

const NONE: Config = {
  siteName: "",
  language: "zh",
  pluginAddress: "",
  vendorPluginAddresses: [],
  url: "",
  systemFlag: "",
};

/** What an earlier release has stored may lack a field. */
const storedConfig = z.custom<Partial<Config>>().transform((known) => ({ ...NONE, ...known }));

/** config.json and ipConfig.json. The last ones read are kept, for a start with no network. */
export const config = stored<Config>("config", storedConfig, NONE);

export async function loadConfig(): Promise<void> {
  const read = <T>(path: string): Promise<T> => ofetch<T, "json">(path, { timeout: 5000, retry: 0 }) as Promise<T>;
  const files = await Promise.all([read<SiteConfig>("/config.json"), read<ServiceConfig>("/ipConfig.json")]).catch(
    () => null,
  );
  if (files) config.set({ ...NONE, ...files[0], ...files[1] });
}

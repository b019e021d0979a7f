import { config } from "../core/config.ts";
import { useStored } from "../core/stored.ts";
import { useCommonText } from "./text.ts";

export function useSiteName(): string {
  const t = useCommonText();
  return useStored(config).siteName || t("siteName");
}

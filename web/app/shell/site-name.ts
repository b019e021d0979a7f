import { config } from "../core/config.ts";
import { useStored } from "../core/stored.ts";
import { useShellText } from "./text.ts";

export function useSiteName(): string {
  const t = useShellText();
  return useStored(config).siteName || t("siteName");
}

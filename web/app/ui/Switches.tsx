import { Button } from "@blueprintjs/core";
import { Flash, Moon } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useStored } from "../core/stored.ts";
import { language, useLanguage } from "../core/text.ts";
import { dark } from "../core/theme.ts";
import { useCommonText } from "./text.ts";

/** Language, and light or dark. */
export function Switches(): ReactElement {
  const t = useCommonText();
  const isDark = useStored(dark);
  const other = useLanguage() === "zh" ? "en" : "zh";
  const themeLabel = t(isDark ? "toLight" : "toDark");
  return (
    <>
      <Button variant="minimal" lang={other} text={t("otherLanguage")} onClick={() => language.set(other)} />
      <Button
        variant="minimal"
        icon={isDark ? <Flash /> : <Moon />}
        aria-label={themeLabel}
        title={themeLabel}
        onClick={() => dark.set(!isDark)}
      />
    </>
  );
}

// A question about many assets, which names exactly those that its answer will act on.
import { useEffect, useRef } from "react";
import { type SeenAssets, seenOf } from "../../common/assets/query.ts";
import { formatCount } from "../core/format.ts";
import { refreshAll } from "../core/queries.ts";
import { confirm, type Question, showWarning } from "../ui/feedback.tsx";
import type { Ticked } from "./selection.ts";
import { QuestionAbout } from "./Ticks.tsx";
import { useAssetText } from "./text.ts";

/** The assets that a question names and its confirmation acts on: exactly these, as they were. */
export interface AskedAssets {
  readonly seen: SeenAssets;
  /** Those whose names are known. */
  readonly ticked: readonly Ticked[];
  /** How many the screen had shown. */
  readonly shown: number;
}

export const tickedAssets = (ticked: readonly Ticked[]): AskedAssets => ({
  seen: seenOf(ticked),
  ticked,
  shown: ticked.length,
});

/** For "all": `seen` is what the server says that it holds now. */
export const allAssets = (seen: SeenAssets, shown = seen.ids.length): AskedAssets => ({ seen, ticked: [], shown });

/** `words` makes the question from the number of assets. */
export type Ask = (
  asked: AskedAssets,
  words: (params: { count: number; total: string }) => string,
  action: string,
  instead?: Question["instead"],
) => Promise<boolean>;

export function useAskAbout(): Ask {
  const t = useAssetText();
  const isOnScreen = useRef(false);
  useEffect(() => {
    isOnScreen.current = true;
    return () => {
      isOnScreen.current = false;
    };
  }, []);
  return async ({ seen, ticked, shown }, words, action, instead) => {
    // She may have left the page while the server was finding "all".
    if (!isOnScreen.current) return false;
    const count = seen.ids.length;
    if (count !== shown) refreshAll();
    if (count === 0) {
      showWarning(t("noneLeft"));
      return false;
    }
    const question = words({ count, total: formatCount(count) });
    const text = count === shown ? question : `${question} ${t("countChanged", { shown: formatCount(shown) })}`;
    return confirm({ message: <QuestionAbout text={text} assets={ticked} />, action, instead });
  };
}

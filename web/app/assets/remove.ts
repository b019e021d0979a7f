import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../common/api/permissions.ts";
import { deleteAssets } from "../../common/assets/api.ts";
import { AssetStatus } from "../../common/assets/model.ts";
import { BIN_DAYS } from "../../common/assets/rules.ts";
import { TransactionKind } from "../../common/transactions/kinds.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { useMay, useSeesPrices } from "../core/session.ts";
import { type Question, showSuccess } from "../ui/feedback.tsx";
import { useCommonText } from "../ui/text.ts";
import { type Ask, type AskedAssets, useAskAbout } from "./ask-about.tsx";
import { bookEventPath, newTransactionPath } from "./paths.ts";
import { useSteps } from "./steps.tsx";
import { useAssetText } from "./text.ts";

/** Deleting is for a record that should never have been. An asset that has left the company is disposed of. */
function useDisposalOffer(): (asked: AskedAssets) => Question["instead"] {
  const t = useAssetText();
  const may = useMay();
  const navigate = useNavigate();
  return ({ seen, ticked }) => {
    const hasLeft = ticked.some(({ status }) => status === AssetStatus.scrapped);
    if (hasLeft || !may([Permission.scrap])) return undefined;
    const only = seen.ids.length === 1 && may([Permission.seePrices]) ? seen.ids[0] : undefined;
    return {
      hint: t("disposeHint"),
      action: t("disposeInstead"),
      onChoose: () => navigate(only ? bookEventPath(only, "dispose") : newTransactionPath(TransactionKind.scrap, seen)),
    };
  };
}

/** Asks first, and answers with whether any was deleted. */
type Remove = (asked: AskedAssets, isEverything?: boolean) => Promise<boolean>;

export function useRemoveAssets(): [remove: Remove, dialog: ReactNode] {
  const t = useAssetText();
  const common = useCommonText();
  const ask = useAskAbout();
  const disposalOffer = useDisposalOffer();
  const seesPrices = useSeesPrices();
  const [run, dialog] = useSteps();
  const remove: Remove = async (asked, isEverything) => {
    const question = isEverything ? "confirmDeleteAll" : "confirmDelete";
    const instead = isEverything ? undefined : disposalOffer(asked);
    // Tidying scrapped assets away would take their past out of the reports unnoticed.
    const effect = seesPrices && !instead ? ` ${t("leavesBooks")}` : "";
    const words: Parameters<Ask>[1] = (params) => t(question, { ...params, days: BIN_DAYS }) + effect;
    if (!(await ask(asked, words, common("delete"), instead))) return false;
    const done = await run(asked.seen, (selection) => call(deleteAssets, { selection }));
    if (done > 0) showSuccess(t("binned", { total: formatCount(done) }));
    return done > 0;
  };
  return [remove, dialog];
}

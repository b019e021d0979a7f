import { Button, Dialog, DialogBody, DialogFooter, ProgressBar } from "@blueprintjs/core";
import { type ReactNode, useRef, useState } from "react";
import { deleteAssets } from "../../common/assets/api.ts";
import type { AssetSelection } from "../../common/assets/query.ts";
import { BIN_DAYS } from "../../common/assets/rules.ts";
import { call } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { refreshAll } from "../core/queries.ts";
import { confirm, showError, showSuccess } from "../ui/feedback.tsx";
import { useCommonText } from "../ui/text.ts";
import { untickDeleted } from "./selection.ts";
import { useAssetText } from "./text.ts";

const STEP = 10_000;

interface Progress {
  done: number;
  remaining: number;
}

/** Calls `step` until nothing remains or the user stops it, and answers with how many were done. */
type RunSteps = (total: number, step: (limit: number) => Promise<Progress>) => Promise<number>;

/** Long work on many assets, and the dialog that shows how far it is. */
export function useSteps(): [run: RunSteps, dialog: ReactNode] {
  const t = useAssetText();
  const [progress, setProgress] = useState<Progress>();
  const stopped = useRef(false);
  const stop = (): void => {
    stopped.current = true;
  };

  const run: RunSteps = async (total, step) => {
    let done = 0;
    let remaining = total;
    stopped.current = false;
    try {
      do {
        if (total > 500) setProgress({ done, remaining });
        const answer = await step(STEP);
        [done, remaining] = [done + answer.done, answer.remaining];
      } while (remaining > 0 && !stopped.current);
    } catch (error) {
      showError(error);
    }
    setProgress(undefined);
    refreshAll();
    return done;
  };

  const dialog = progress && (
    <Dialog isOpen title={t("working")} isCloseButtonShown={false} canOutsideClickClose={false} onClose={stop}>
      <DialogBody className="stack">
        <ProgressBar
          aria-label={t("working")}
          intent="primary"
          value={progress.done / (progress.done + progress.remaining)}
        />
        {t("progress", { done: formatCount(progress.done), remaining: formatCount(progress.remaining) })}
      </DialogBody>
      <DialogFooter actions={<Button text={t("stop")} onClick={stop} />} />
    </Dialog>
  );
  return [run, dialog];
}

/** Asks first, and answers with whether any was deleted. */
type Remove = (selection: AssetSelection, count: number, isEverything?: boolean) => Promise<boolean>;

export function useRemoveAssets(): [remove: Remove, dialog: ReactNode] {
  const t = useAssetText();
  const common = useCommonText();
  const [run, dialog] = useSteps();
  const remove: Remove = async (selection, count, isEverything) => {
    const params = { count, total: formatCount(count), days: BIN_DAYS };
    const message = t(isEverything ? "confirmDeleteAll" : "confirmDelete", params);
    if (!(await confirm({ message, action: common("delete") }))) return false;
    // Named ids go in one call: a second would name assets that are gone.
    const done = await run(count, async (limit) => {
      const progress = await call(deleteAssets, { selection, limit: selection.ids ? undefined : limit });
      if (selection.ids) untickDeleted(selection.ids);
      return progress;
    });
    if (done > 0) showSuccess(t("binned", { total: formatCount(done) }));
    return done > 0;
  };
  return [remove, dialog];
}

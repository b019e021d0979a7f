import { Button, Dialog, DialogBody, DialogFooter, ProgressBar } from "@blueprintjs/core";
import { type ReactNode, useRef, useState } from "react";
import { z } from "zod";
import type { SeenAssets } from "../../common/assets/query.ts";
import { CallError } from "../core/api.ts";
import { formatCount } from "../core/format.ts";
import { refreshAll } from "../core/queries.ts";
import { showError } from "../ui/feedback.tsx";
import { untick } from "./selection.ts";
import { useAssetText } from "./text.ts";

/** As many as the server changes in one transaction, so that a step is done whole or not at all. */
const STEP = 1000;
/** Fewer assets are done so soon that a dialog would only flash. */
const DIALOG_ABOVE = 500;

interface Progress {
  done: number;
  remaining: number;
}

const refusedAssets = z.object({ ids: z.array(z.number()) });

/** Gives `step` the assets in portions, until none remains, it fails or the user stops it. Answers with the sum of `done`. */
type RunSteps = (assets: SeenAssets, step: (some: SeenAssets) => Promise<{ done: number }>) => Promise<number>;

/** Long work on many assets, and the dialog that shows how far it is. */
export function useSteps(): [run: RunSteps, dialog: ReactNode] {
  const t = useAssetText();
  const [progress, setProgress] = useState<Progress>();
  const stopped = useRef(false);
  const stop = (): void => {
    stopped.current = true;
  };

  const run: RunSteps = async ({ ids, revisions }, step) => {
    let done = 0;
    stopped.current = false;
    try {
      for (let from = 0; from < ids.length && !stopped.current; from += STEP) {
        setProgress({ done: from, remaining: ids.length - from });
        const some = { ids: ids.slice(from, from + STEP), revisions: revisions.slice(from, from + STEP) };
        done += (await step(some)).done;
        untick(some.ids);
      }
    } catch (error) {
      showError(error);
      // She has been told of these. The others stay ticked, for another try.
      const refused = error instanceof CallError && refusedAssets.safeParse(error.details).data;
      if (refused) untick(refused.ids);
    }
    setProgress(undefined);
    refreshAll();
    return done;
  };

  const dialog = progress && progress.done + progress.remaining > DIALOG_ABOVE && (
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

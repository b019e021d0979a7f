import { useEffect, useState } from "react";
import { type LabelSet, Labels } from "../../../common/printing/labels.ts";
import { serverLoaders } from "../server-loaders.ts";
import { sharedPrintThread } from "../threads.ts";

export interface Opened {
  readonly labels?: Labels;
  readonly error?: unknown;
}

/** The set, open in the print thread for as long as it is shown. Empty while it opens. */
export function useLabels(set: LabelSet): Opened {
  const [opened, setOpened] = useState<Opened & { set?: LabelSet }>({});
  useEffect(() => {
    let shown = true;
    const opening = Labels.open(sharedPrintThread().engine, set, serverLoaders);
    opening.then(
      (labels) => shown && setOpened({ set, labels }),
      (error: unknown) => shown && setOpened({ set, error }),
    );
    return () => {
      shown = false;
      opening.then((labels) => labels.close()).catch(() => {});
    };
  }, [set]);
  return opened.set === set ? opened : {};
}

import { useEffect, useState } from "react";
import { Permission } from "../../../common/api/permissions.ts";
import { downloadUpload, type UploadedFile } from "../../../common/files/api.ts";
import type { ImportKind } from "../../../common/import/options.ts";
import { call, isRefusal } from "../../core/api.ts";
import { useMay, useSeesPrices } from "../../core/session.ts";
import { showError } from "../../ui/feedback.tsx";
import { useWizardDrafts } from "./draft.ts";
import { type OpenFile, openFile } from "./open-file.ts";

interface FileInWizard {
  file: OpenFile | undefined;
  /** While it is not yet known whether a draft brings a file back. */
  isRestoring: boolean;
  open(uploaded: UploadedFile, content: Blob): Promise<void>;
  close(): void;
}

/** The file that the wizard works on: a newly chosen one, or that of the user's draft. */
export function useOpenFile(kind: ImportKind): FileInWizard {
  const drafts = useWizardDrafts();
  const mayUpdate = useMay()([Permission.editAsset]);
  const seesPrices = useSeesPrices();
  const [file, setFile] = useState<OpenFile>();
  const [isRestoring, setRestoring] = useState(true);
  useEffect(() => () => file?.close(), [file]);

  useEffect(() => {
    const left = new AbortController();
    const { signal } = left;
    async function restore(): Promise<void> {
      const restored = await drafts.resume(kind);
      if (!restored) return;
      const { fileId } = restored.value;
      const content = await call(downloadUpload, { fileId }, { signal });
      const opened = await openFile({ fileId, name: restored.title }, content, {
        kind,
        mayUpdate,
        seesPrices,
        restored,
      });
      if (signal.aborted) opened.close();
      else setFile(opened);
    }
    function giveUp(error: unknown): void {
      if (signal.aborted) return;
      // After a failure of the network, the next visit tries again.
      if (isRefusal(error, "uploadGone")) void drafts.discard(kind);
      showError(error);
    }
    void restore()
      .catch(giveUp)
      .then(() => signal.aborted || setRestoring(false));
    return () => left.abort();
  }, [drafts, kind, mayUpdate, seesPrices]);

  return {
    file,
    isRestoring,
    open: async (uploaded, content) => setFile(await openFile(uploaded, content, { kind, mayUpdate, seesPrices })),
    close() {
      setFile(undefined);
      void drafts.discard(kind);
    },
  };
}

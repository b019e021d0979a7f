import "./dialogs.css";
import { type ReactElement, useEffect } from "react";
import { FontsDialog } from "../../fonts/FontsDialog.tsx";
import { useEditor, useEditorState } from "../state/editor.ts";
import { PrintDialog } from "./PrintDialog.tsx";
import { ConflictDialog, NameDialog, VersionsDialog } from "./SaveDialogs.tsx";
import { ShortcutsDialog } from "./ShortcutsDialog.tsx";
import { StartDialog } from "./StartDialog.tsx";

export function Dialogs(): ReactElement | undefined {
  const editor = useEditor();
  const dialog = useEditorState((state) => state.dialog);
  useEffect(() => {
    if (!dialog) editor.focus();
  }, [editor, dialog]);

  // One dialog may already have led to the next.
  const onClose = (): void => {
    if (editor.state.dialog === dialog) editor.set({ dialog: undefined });
  };
  switch (dialog?.kind) {
    case "start":
      return <StartDialog onClose={onClose} />;
    case "name":
      return <NameDialog onClose={onClose} onSaved={dialog.onSaved} />;
    case "conflict":
      return <ConflictDialog onClose={onClose} theirs={dialog.theirs} onSaved={dialog.onSaved} />;
    case "versions":
      return <VersionsDialog onClose={onClose} />;
    case "print":
      return <PrintDialog onClose={onClose} />;
    case "fonts":
      return <FontsDialog onClose={onClose} />;
    case "shortcuts":
      return <ShortcutsDialog onClose={onClose} />;
    default:
      return undefined;
  }
}

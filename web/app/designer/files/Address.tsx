import { useEffect, useRef } from "react";
import { useBlocker, useNavigate } from "react-router-dom";
import { confirm } from "../../ui/feedback.tsx";
import { isDirty, templateIdOf, useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";

/** Keeps the address such that a reload comes back to this work, and asks before unsaved work is left. */
export function Address(): null {
  const t = useText();
  const editor = useEditor();
  const navigate = useNavigate();
  const dirty = useEditorState(isDirty);
  const id = useEditorState(templateIdOf);
  const key = useEditorState((state) => state.draftKey);

  const search = String(new URLSearchParams({ ...(id && { id }), ...(dirty && { draft: key }) }));
  const written = useRef(`${key}?${search}`);
  useEffect(() => {
    if (written.current === `${key}?${search}`) return;
    written.current = `${key}?${search}`;
    if (location.pathname.toLowerCase().startsWith("/editor")) void navigate({ search }, { replace: true });
  }, [navigate, key, search]);

  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => isDirty(editor.state) && nextLocation.pathname !== currentLocation.pathname,
  );
  useEffect(() => {
    if (blocker.state !== "blocked") return;
    const question = { message: t("leaveQuestion"), action: t("leave"), intent: "warning" } as const;
    void confirm(question).then((leave) => (leave ? blocker.proceed() : blocker.reset()));
  }, [blocker, t]);

  useEffect(() => {
    if (!dirty) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [dirty]);
  return null;
}

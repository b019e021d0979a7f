import { Button, Callout } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import type { Design } from "../model/document.ts";
import { beforeResize, scaleContent } from "../model/scale.ts";
import { useEditor, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";

/** Shows from a change of the label's size until an element changes, so that width and height can be typed in turn. */
export function ScaleOffer(): ReactElement | undefined {
  const t = useText();
  const editor = useEditor();
  const before = useEditorState((state) => beforeResize(state.history));
  const size = useEditorState(
    ({ history: { present } }) => `${present.design.labelWidth} ${present.design.labelHeight}`,
  );
  const [declined, setDeclined] = useState<{ before: Design; size: string }>();
  if (!before || (declined?.before === before && declined.size === size)) return undefined;
  return (
    <Callout compact intent="primary" icon={null} className="row" role="status">
      <span className="grow">{t("resized", { width: before.labelWidth, height: before.labelHeight })}</span>
      <Button
        size="small"
        text={t("scaleContent")}
        onClick={() => editor.apply((edit) => scaleContent(edit, before))}
      />
      <Button size="small" text={t("leaveContent")} onClick={() => setDeclined({ before, size })} />
    </Callout>
  );
}

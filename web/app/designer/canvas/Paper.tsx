// The engine's picture of the label.
import type { ReactElement } from "react";
import type { Picture } from "../../../common/labels/types.ts";
import { LabelCanvas } from "../../printing/preview/LabelCanvas.tsx";
import { shownEditOf, useEditorState } from "../state/editor.ts";
import { useText } from "../text.ts";
import { toScreen, viewportOf } from "./viewport.ts";

const CORNER_RADIUS = 0.8;
export const FLAG_CORNER_RADIUS = 0.6;

function Lifted({ picture }: { picture: Picture }): ReactElement {
  const transform = useEditorState((state) => {
    const from = state.scene?.lifted?.anchor;
    const to = shownEditOf(state).design.elements.find(({ id }) => id === from?.id);
    const { scale } = viewportOf(state);
    return from && to ? `translate(${(to.x - from.x) * scale}px, ${(to.y - from.y) * scale}px)` : "";
  });
  return <LabelCanvas picture={picture} className="designer-lifted" style={{ transform }} />;
}

export function Paper(): ReactElement | null {
  const t = useText();
  const scene = useEditorState((state) => state.scene);
  const viewport = useEditorState(viewportOf);
  if (!scene?.drawing.picture) return null;
  const { drawing, view, lifted } = scene;
  const { x, y, width, height } = toScreen(viewport, { x: 0, y: 0, width: drawing.width, height: drawing.height });
  const borderRadius = view === "dots" ? 0 : (drawing.flag ? FLAG_CORNER_RADIUS : CORNER_RADIUS) * viewport.scale;
  return (
    <div
      role="img"
      aria-label={t(view === "dots" ? "dotsOfLabel" : "pictureOfLabel")}
      className={`designer-paper designer-${view}`}
      style={{ left: x, top: y, width, height, borderRadius }}
    >
      <LabelCanvas picture={scene.drawing.picture} style={{ borderRadius }} />
      {lifted?.picture && <Lifted picture={lifted.picture} />}
    </div>
  );
}

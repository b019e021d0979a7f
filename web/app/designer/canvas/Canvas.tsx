import "./canvas.css";
import { ContextMenu } from "@blueprintjs/core";
import { type ReactElement, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { Loading } from "../../ui/Loaded.tsx";
import { CanvasMenu } from "../panels/menus.tsx";
import { useEditor, useEditorState } from "../state/editor.ts";
import { Keyboard } from "./Keyboard.tsx";
import { Overlay } from "./Overlay.tsx";
import { Paper } from "./Paper.tsx";
import { RULER, Ruler } from "./Rulers.tsx";
import { usePointer } from "./usePointer.ts";
import { limitZoom, type Px, toPoint, toScreen, viewportOf } from "./viewport.ts";

/** Reports the canvas's size, and zooms about the pointer with Ctrl and the wheel, or else about the middle. */
function useZoom(scroller: RefObject<HTMLDivElement | null>): void {
  const editor = useEditor();
  const viewport = useEditorState(viewportOf);
  const before = useRef({ viewport, left: 0, top: 0 });
  const pivot = useRef<{ x: number; y: number }>(undefined);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      editor.set({ room: { width: element.clientWidth - RULER - 1, height: element.clientHeight - RULER - 1 } });
    });
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      if (editor.state.preview) return;
      const { left, top } = element.getBoundingClientRect();
      pivot.current = { x: event.clientX - left - RULER, y: event.clientY - top - RULER };
      const factor = Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200);
      editor.set({ zoom: limitZoom(viewportOf(editor.state).zoom * factor, editor.state.readOnly) });
    };
    const onScroll = (): void => {
      before.current.left = element.scrollLeft;
      before.current.top = element.scrollTop;
    };
    observer.observe(element);
    element.addEventListener("wheel", onWheel, { passive: false });
    element.addEventListener("scroll", onScroll);
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", onWheel);
      element.removeEventListener("scroll", onScroll);
    };
  }, [editor, scroller]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const { room, zoom } = editor.state;
    const { x, y } = pivot.current ?? { x: room.width / 2, y: room.height / 2 };
    const point = toPoint(before.current.viewport, (before.current.left + x) as Px, (before.current.top + y) as Px);
    const now = toScreen(viewport, { ...point, width: 0, height: 0 });
    if (zoom !== undefined) element.scrollTo(now.x - x, now.y - y);
    before.current = { viewport, left: element.scrollLeft, top: element.scrollTop };
    pivot.current = undefined;
  }, [editor, scroller, viewport]);
}

function Stage(): ReactElement {
  const { width, height } = useEditorState(viewportOf);
  const isWaiting = useEditorState((state) => !state.scene && !state.failure);
  const readOnly = useEditorState((state) => state.readOnly);
  const { hovered, handlers } = usePointer();
  return (
    <div className={`designer-stage ${readOnly ? "designer-still" : ""}`} style={{ width, height }} {...handlers}>
      {isWaiting && <Loading />}
      <Paper />
      <Overlay hovered={hovered} />
      <Keyboard />
    </div>
  );
}

export function Canvas(): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useEditorState(viewportOf);
  const hasMenu = useEditorState((state) => !state.readOnly && !state.typing);
  useZoom(scroller);
  return (
    <ContextMenu className="designer-canvas grow" content={hasMenu ? <CanvasMenu /> : undefined}>
      <div className="designer-scroller" ref={scroller}>
        <div className="designer-ruler designer-unit">mm</div>
        <Ruler axis="x" viewport={viewport} />
        <Ruler axis="y" viewport={viewport} />
        <Stage />
      </div>
    </ContextMenu>
  );
}

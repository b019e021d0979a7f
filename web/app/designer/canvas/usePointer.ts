// Feeds the pointer's events to the gesture that its press began.
import { type ComponentProps, type MouseEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import { choosePicture } from "../files/pictures.ts";
import type { Gesture, Pointer, Press } from "../gestures/gesture.ts";
import { gestureAt } from "../gestures/index.ts";
import { select } from "../model/document.ts";
import { itemAt } from "../model/geometry.ts";
import { record } from "../model/history.ts";
import { isPicture, targetsOf } from "../model/properties.ts";
import { typingTarget } from "../model/typing.ts";
import { type Editor, useEditor } from "../state/editor.ts";
import { elementViewportOf, type Px, showsCentredDots, toMm, toPoint } from "./viewport.ts";

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 3;

function pointerOf(editor: Editor, event: MouseEvent): Pointer {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  const point = toPoint(elementViewportOf(editor.state), (event.clientX - left) as Px, (event.clientY - top) as Px);
  return { point, shift: event.shiftKey, alt: event.altKey, mod: event.ctrlKey || event.metaKey };
}

function pressOf(editor: Editor, event: MouseEvent): Press {
  const { edit, around, state } = editor;
  const pixels = (count: number) => toMm(elementViewportOf(state), count as Px);
  return { ...pointerOf(editor, event), edit, around, snapping: state.snapping, pixels };
}

const hitBy = ({ edit, around, point, pixels }: Press) => itemAt(edit.design, around.measures, point, pixels(5));
const isInField = ({ target }: MouseEvent): boolean => target instanceof HTMLTextAreaElement;

export function usePointer(): { hovered?: number; handlers: ComponentProps<"div"> } {
  const editor = useEditor();
  const active = useRef<{ gesture: Gesture; press: Press }>(undefined);
  const [hovered, setHovered] = useState<number>();

  useEffect(() => {
    // During a drag no key edits the document under it, and Escape gives it up.
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!active.current) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key !== "Escape") return;
      active.current = undefined;
      editor.set({ preview: undefined });
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [editor]);

  function onPointerDown(event: PointerEvent<HTMLElement>): void {
    if (isInField(event) || !event.isPrimary) return;
    // First, so that a number still being typed in the panel goes to the element that it was meant for.
    editor.focus();
    if (editor.state.readOnly) return;
    editor.set({ typing: false });
    if (showsCentredDots(editor.state)) return void editor.set({ view: "color" });
    const press = pressOf(editor, event);
    if (event.button === 2) {
      const hit = hitBy(press);
      if (!hit || !press.edit.selection.ids.includes(hit.id)) editor.apply((edit) => select(edit, hit ? [hit.id] : []));
    }
    if (event.button !== 0) return;
    const gesture = gestureAt(press);
    active.current = { gesture, press };
    event.currentTarget.setPointerCapture(event.pointerId);
    editor.apply(() => gesture.pressed);
  }

  function onPointerMove(event: PointerEvent<HTMLElement>): void {
    if (editor.state.readOnly || !event.isPrimary) return;
    if (!active.current) {
      const press = pressOf(editor, event);
      event.currentTarget.style.cursor = showsCentredDots(editor.state) ? "default" : gestureAt(press).cursor;
      setHovered(hitBy(press)?.id);
      return;
    }
    const { gesture, press } = active.current;
    const pointer = pointerOf(editor, event);
    const distance = Math.hypot(pointer.point.x - press.point.x, pointer.point.y - press.point.y);
    if (editor.state.preview || distance > press.pixels(CLICK_PIXELS)) editor.set({ preview: gesture.drag(pointer) });
  }

  function finish(event: PointerEvent): void {
    if (!active.current) return;
    const { preview, history } = editor.state;
    const result = event.type === "pointerup" && (preview?.edit ?? active.current.gesture.clicked);
    active.current = undefined;
    editor.set({ preview: undefined, history: result ? record(history, result) : history });
  }

  function onDoubleClick(event: MouseEvent): void {
    if (isInField(event) || editor.state.readOnly) return;
    if (typingTarget(editor.edit)) editor.set({ typing: true });
    else if (targetsOf(editor.edit).some(isPicture)) void choosePicture(editor);
  }

  const handlers: ComponentProps<"div"> = {
    onPointerDown,
    onPointerMove,
    onPointerUp: finish,
    onPointerCancel: finish,
    onPointerLeave: () => setHovered(undefined),
    onDoubleClick,
    // The browser would take the focus away from the keyboard's field.
    onMouseDown: (event) => isInField(event) || event.preventDefault(),
  };
  return { hovered, handlers };
}

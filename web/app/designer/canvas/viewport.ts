// Between the label's millimetres and the canvas's pixels.
import type { Box } from "../../../common/labels/types.ts";
import { ANCHOR_RADIUS } from "../gestures/resize.ts";
import { clamp, type Mm, type Point } from "../model/geometry.ts";
import type { EditorState } from "../state/editor.ts";
import { memoize } from "../state/memo.ts";

/** A length on the screen. */
export type Px = number & { readonly unit: "px" };

export interface Viewport {
  readonly zoom: number;
  /** Pixels a millimetre. */
  readonly scale: number;
  /** The whole area that scrolls. */
  readonly width: Px;
  readonly height: Px;
  /** The label's top left corner in it. */
  readonly left: Px;
  readonly top: Px;
}

const TRUE_SCALE = 96 / 25.4;
/** Ten pixels, beyond the handles of an element that fills the label. */
const MARGIN = 10 + ANCHOR_RADIUS;
const MAX_ZOOM = 20;

export const limitZoom = (zoom: number, readOnly: boolean): number => clamp(zoom, readOnly ? 0.25 : 1, MAX_ZOOM);

const computeViewport = memoize(
  (room: EditorState["room"], extent: Box, chosen: number | undefined, readOnly: boolean): Viewport => {
    const fit = Math.min((room.width - 2 * MARGIN) / extent.width, (room.height - 2 * MARGIN) / extent.height);
    const zoom = limitZoom(chosen ?? fit / TRUE_SCALE, readOnly);
    const scale = zoom * TRUE_SCALE;
    const width = Math.max(room.width, Math.floor(extent.width * scale + 2 * MARGIN));
    const height = Math.max(room.height, Math.floor(extent.height * scale + 2 * MARGIN));
    const left = Math.round((width - extent.width * scale) / 2 - extent.x * scale);
    const top = Math.round((height - extent.height * scale) / 2 - extent.y * scale);
    return { zoom, scale, width: width as Px, height: height as Px, left: left as Px, top: top as Px };
  },
);

export const viewportOf = ({ room, extent, zoom, readOnly }: EditorState): Viewport =>
  computeViewport(room, extent, zoom, readOnly);

const scaled = memoize(
  (viewport: Viewport, by: number): Viewport => (by === 1 ? viewport : { ...viewport, scale: viewport.scale * by }),
);

/** For elements and the pointer. The printer's dots have the print scale, which the paper and the colour view lack. */
export function elementViewportOf(state: EditorState): Viewport {
  const printScale = state.scene?.view === "dots" ? state.scene.design.printScale : 1;
  return scaled(viewportOf(state), printScale > 0 ? clamp(printScale, 0.05, 20) : 1);
}

/** Centred dots move with every edit and every row, so no box is drawn over them and nothing is dragged on them. */
export const showsCentredDots = ({ scene }: EditorState): boolean => scene?.view === "dots" && scene.design.autoCenter;

export const toMm = ({ scale }: Viewport, length: Px): Mm => (length / scale) as Mm;

/** From a place in the area that scrolls. */
export function toPoint(viewport: Viewport, x: Px, y: Px): Point {
  return { x: toMm(viewport, (x - viewport.left) as Px), y: toMm(viewport, (y - viewport.top) as Px) };
}

export function toScreen({ scale, left, top }: Viewport, box: Box): Record<keyof Box, Px> {
  const x = left + box.x * scale;
  const y = top + box.y * scale;
  const width = box.width * scale;
  const height = box.height * scale;
  return { x, y, width, height } as Record<keyof Box, Px>;
}

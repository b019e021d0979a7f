// A gesture turns a press and the pointer's later places into edits. It is pure: the canvas feeds it.
import type { Box } from "../../../common/labels/types.ts";
import type { CommandContext, Edit } from "../model/document.ts";
import type { Mm, Point } from "../model/geometry.ts";
import { type Guide, NO_LINES, type SnapLines, snapLines } from "../model/snap.ts";

export interface Pointer {
  readonly point: Point;
  readonly shift: boolean;
  readonly alt: boolean;
  /** Ctrl or ⌘. */
  readonly mod: boolean;
}

export interface Press extends Pointer {
  readonly edit: Edit;
  readonly around: CommandContext;
  readonly snapping: boolean;
  /** So many pixels of the screen, on the label. */
  pixels(count: number): Mm;
}

/** What shows during a drag. */
export interface Preview {
  readonly edit: Edit;
  readonly guides?: readonly Guide[];
  readonly marquee?: Box;
  /** For a move: the edit that it began from, whose selection slides. */
  readonly lifted?: Edit;
  /** The numbers that are changing. */
  readonly readout?: string;
}

export interface Gesture {
  readonly cursor: string;
  /** What the press itself selects. */
  readonly pressed: Edit;
  /** What a release without a drag gives, if that is something else. */
  readonly clicked?: Edit;
  drag(pointer: Pointer): Preview;
}

export const SNAP_PIXELS = 6;

/** The lines to snap to. Ctrl or ⌘ held during the drag leaves them out. */
export function linesFor({ edit, around, snapping }: Press, { mod }: Pointer, except: readonly number[]): SnapLines {
  return snapping && !mod ? snapLines(edit.design, around.measures, except) : NO_LINES;
}

export const showMm = (length: number): string => String(Math.round(length * 100) / 100);

// Elements as text, so that they can be pasted into another tab.
import { z } from "zod";
import type { Defaults, LabelElement } from "../../../common/labels/types.ts";
import { type Edit, type Item, paintOrder } from "./document.ts";

const MARK = { tagstock: "elements", version: 1 } as const;
const clipboardContent = z.object({
  tagstock: z.literal(MARK.tagstock),
  version: z.literal(MARK.version),
  elements: z.array(z.looseObject({ kind: z.string() })),
});

/** The selected elements that can be copied, from the back to the front. */
export function copyableItems({ design, selection }: Edit): Item[] {
  return paintOrder(design).filter(({ id, kind }) => kind !== "unknown" && selection.ids.includes(id));
}

export const toClipboardText = (elements: readonly LabelElement[]): string => JSON.stringify({ ...MARK, elements });

/** Undefined for text that the designer did not copy. */
export function fromClipboardText(text: string, defaults: Defaults): LabelElement[] | undefined {
  const hasAllProperties = (element: { kind: string } & Record<string, unknown>): boolean => {
    const blank = (defaults.elements as Record<string, object | undefined>)[element.kind];
    return !!blank && Object.entries(blank).every(([name, value]) => typeof element[name] === typeof value);
  };
  try {
    const { elements } = clipboardContent.parse(JSON.parse(text));
    return elements.every(hasAllProperties) ? (elements as unknown as LabelElement[]) : undefined;
  } catch {
    return undefined;
  }
}

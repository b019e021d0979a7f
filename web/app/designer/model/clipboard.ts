// Elements as text, so that they can be pasted into another tab.
import { z } from "zod";
import type { Defaults, LabelElement } from "../../../common/labels/types.ts";
import { type Edit, type Item, paintOrder } from "./document.ts";

const MARK = { tagstock: "elements", version: 1 } as const;
const clipping = z.object({
  tagstock: z.literal(MARK.tagstock),
  version: z.literal(MARK.version),
  elements: z.array(z.looseObject({ kind: z.string() })),
});

/** From the back to the front. */
export function copied({ design, selection }: Edit): Item[] {
  return paintOrder(design).filter(({ id, kind }) => kind !== "unknown" && selection.ids.includes(id));
}

export const toClipping = (elements: readonly LabelElement[]): string => JSON.stringify({ ...MARK, elements });

/** Nothing for text that is not ours. */
export function fromClipping(text: string, defaults: Defaults): LabelElement[] | undefined {
  const isWhole = (element: { kind: string } & Record<string, unknown>): boolean => {
    const model = (defaults.elements as Record<string, object | undefined>)[element.kind];
    return !!model && Object.entries(model).every(([name, value]) => typeof element[name] === typeof value);
  };
  try {
    const { elements } = clipping.parse(JSON.parse(text));
    return elements.every(isWhole) ? (elements as unknown as LabelElement[]) : undefined;
  } catch {
    return undefined;
  }
}

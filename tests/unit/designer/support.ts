import { toDesign } from "../../../web/app/designer/model/adopt.ts";
import { labelDefaults, openDesigner } from "../../../web/common/labels/node.ts";

export const defaults = await labelDefaults();
const designer = await openDesigner();

export const around = {
  measures: new Map(),
  defaults,
  language: "zh",
  columns: ["编号", "名称"],
  link: "http://a.example",
};

export const editOf = (document) => ({ design: toDesign(document, defaults), selection: { ids: [] } });
export const blank = (settings = {}) => editOf({ ...defaults.document, ...settings });
export const last = (edit) => edit.design.elements.at(-1);

/** The surroundings with the engine's real answer about this document. */
export async function measured({ design }) {
  const { elements } = await designer.draw(design, { view: "none" });
  return { ...around, measures: new Map(design.elements.map((item, at) => [item.id, { item, layout: elements[at] }])) };
}

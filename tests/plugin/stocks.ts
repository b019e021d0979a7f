// The printers and rolls of the random fault test, and how to read its small labels off what each has printed.
import { findModel, profileFor } from "../../web/common/plugin/catalogue.ts";
import { PRINTER_LANGUAGES } from "../../web/common/plugin/index.ts";
import { numberOf, partOf, range } from "./labels.ts";

/** Each takes the dice, and gives the printer's options, its profile, and the top left of each label in a page. */
export const plain = ({ oneOf }) => ({ printer: { language: oneOf(PRINTER_LANGUAGES) } });

function ofModel(name, roll = null, place = [0, 0]) {
  const model = findModel(name);
  const printer = { language: model.language, model: model.id, roll };
  return () => ({ printer, profile: { ...profileFor(model), roll }, places: [place] });
}

function across(dice) {
  const count = dice.between(2, 3);
  return { ...plain(dice), profile: { across: count, gutterMm: 2 }, places: range(0, count).map((at) => [at * 80, 0]) };
}

const rfid = ({ random }) => ({
  printer: { language: "zpl", rfid: true, dropsVoidLabels: random() < 0.3 },
  profile: { rfid: true },
});

export const WORK_WITHOUT_STATUS = [ofModel("QL-800", "DK-22205", [328, 67]), ofModel("450"), ofModel("550"), across];
export const NEED_STATUS = [ofModel("B1"), ofModel("B21"), ofModel("D110"), rfid, rfid];

/** The numbers of the labels on a page, from the left. */
export function numbersOn(page, places = [[0, 0]]) {
  const cells = places.map(([left, top]) => partOf(page, left, top, 64, 2));
  return cells.filter(({ bits }) => bits.some(Boolean)).map(numberOf);
}

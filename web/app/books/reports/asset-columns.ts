// What each list of assets shows. Every figure of a report leads to a list that has it as a column.
import { DEPRECIATION_METHOD_NAMES } from "../../../common/assets/model.ts";
import { DISPOSAL_WAY_NAMES } from "../../../common/books/events.ts";
import {
  type Balance,
  BLOCKS,
  BOOK_CHANGE_NAMES,
  type BookAsset,
  type BookList,
  type Movement,
} from "../../../common/books/reports.ts";
import type { ColumnType } from "../../../common/spreadsheet/write-xlsx.ts";
import { assetPath } from "../../assets/paths.ts";
import { slipPath } from "../paths.ts";
import { type Column, sumOfYuan } from "../table.ts";
import { gapWords, type Words } from "../words.ts";
import type { Wording } from "./wording.ts";

type Word = Parameters<Words>[0];

/** Of one asset, or of the list's total. */
export interface AmountColumn extends Column<Movement> {
  readonly value: (movement: Movement) => number;
}

export function amountColumns(list: BookList, words: Words): AmountColumn[] {
  const amount = (word: Word, value: AmountColumn["value"]): AmountColumn => ({
    header: words(word),
    type: "money",
    value,
  });
  const blocks = (part: keyof Balance): AmountColumn[] =>
    BLOCKS.map((block) => amount(block, (each) => each[block][part]));
  const charge = amount("charge", (each) => each.charge);
  const added = amount("addedCost", (each) => each.cost.added);
  const impaired = amount("impaired", (each) => each.impairment.added);
  const closingNet = amount("closingNet", (each) => each.closingNet);
  const removedNet = amount("removedNet", ({ cost, depreciation, impairment }) =>
    sumOfYuan([cost.removed, -depreciation.removed, -impairment.removed]),
  );
  switch (list) {
    case "opening":
      return [...blocks("opening"), amount("net", (each) => each.openingNet)];
    case "closing":
      return [...blocks("closing"), amount("net", (each) => each.closingNet)];
    case "added":
      return [added, amount("improved", (each) => each.improved)];
    case "disposed":
      return [
        ...blocks("removed"),
        removedNet,
        amount("proceeds", (each) => each.proceeds),
        amount("vat", (each) => each.vat),
        amount("clearingCosts", (each) => each.clearingCosts),
        amount("gain", (each) => each.gain),
      ];
    case "charged":
      return [
        charge,
        amount("corrected", (each) => each.depreciation.corrected),
        amount("broughtIn", (each) => each.depreciation.broughtIn),
        closingNet,
      ];
    case "impaired":
      return [impaired, closingNet];
    case "moved":
      return blocks("moved");
    case "corrected":
      return blocks("corrected");
    case "changed":
      return [added, charge, impaired, closingNet];
    case "all":
      return [amount("openingNet", (each) => each.openingNet), added, charge, impaired, removedNet, closingNet];
    case "unvalued":
    case "lackingUnits":
      return [];
  }
}

export function assetColumns(list: BookList, { words, language }: Wording): Column<BookAsset>[] {
  const column = (word: Word, type: ColumnType, value: Column<BookAsset>["value"]): Column<BookAsset> => ({
    header: words(word),
    type,
    value,
  });
  const code: Column<BookAsset> = {
    ...column("code", "text", (asset) => asset.code),
    link: ({ assetId, isGone }) => (isGone ? undefined : assetPath(assetId)),
  };
  const department: Column<BookAsset> = {
    ...column("department", "text", (asset) => asset.departmentPath),
    brief: (asset) => asset.departmentLabel,
    departmentId: (asset) => asset.departmentId,
  };
  const way: Column<BookAsset> = {
    ...column("way", "text", ({ disposal }) => {
      if (!disposal) return words("deleted");
      const way = DISPOSAL_WAY_NAMES[disposal.way][language];
      return disposal.isWhole ? way : words("partOf", { way });
    }),
    link: ({ disposal }) => (disposal?.slipId ? slipPath(disposal.slipId) : undefined),
  };
  const changes = column("changes", "text", (asset) =>
    asset.changes.map((change) => BOOK_CHANGE_NAMES[change][language]).join(words("separator")),
  );
  const enteredOn = column("enteredOn", "date", (asset) => asset.enteredOn);
  const terms = [
    column("method", "text", (asset) => DEPRECIATION_METHOD_NAMES[asset.method][language]),
    column("lifeMonths", "number", (asset) => asset.lifeMonths),
    column("monthsUsed", "number", (asset) => asset.monthsUsed),
  ];
  const before: Partial<Record<BookList, Column<BookAsset>[]>> = {
    added: [enteredOn],
    disposed: [column("date", "date", (asset) => asset.disposal?.date), way],
    moved: [changes],
    corrected: [changes],
    changed: [changes],
    unvalued: [column("gaps", "text", (asset) => gapWords(words, asset.gaps))],
    lackingUnits: [column("totalUnits", "number", (asset) => asset.totalUnits)],
  };
  const after: Partial<Record<BookList, Column<BookAsset>[]>> = {
    closing: [enteredOn, ...terms, column("quantity", "number", (asset) => asset.quantity)],
    charged: terms,
  };
  return [
    code,
    column("name", "text", (asset) => asset.name),
    ...(before[list] ?? []),
    ...amountColumns(list, words),
    department,
    column("classification", "text", (asset) => asset.classificationName),
    ...(after[list] ?? []),
  ];
}

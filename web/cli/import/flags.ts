import { AssetStatus } from "../../common/assets/model.ts";
import { month } from "../../common/assets/schemas.ts";
import type { DateOrder } from "../../common/import/doubts.ts";
import { FIELDS, type Target } from "../../common/import/fields.ts";
import { assetVocabulary } from "../../common/import/mapping.ts";
import { recall, type StoredMemory } from "../../common/import/memory.ts";
import type { ImportKind, ImportOptions } from "../../common/import/options.ts";
import { type Answers, questionKey } from "../../common/import/questions.ts";
import { registerLayout } from "../../common/import/sheets.ts";
import { STAFF_TARGETS } from "../../common/import/staff/fields.ts";
import { staffVocabulary } from "../../common/import/staff/mapping.ts";
import type { DecimalMark } from "../../common/import/values/numbers.ts";
import { readWorkbook } from "../../common/spreadsheet/read-workbook.ts";
import { matchKey } from "../../common/spreadsheet/text.ts";
import type { DatabaseFlags } from "../database.ts";

type Shared = Pick<
  ImportOptions,
  | "ignoreRemembered"
  | "skipHiddenRows"
  | "encoding"
  | "generateCodes"
  | "splitQuantities"
  | "update"
  | "blankClears"
  | "treatment"
  | "openingMonth"
>;

export interface ImportFlags extends DatabaseFlags, Shared {
  staff?: boolean;
  dryRun?: boolean;
  account?: string;
  sheet?: string[];
  headerRow?: string;
  map?: string[];
  status?: string[];
  answer?: string[];
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

export const kindOf = ({ staff }: ImportFlags): ImportKind => (staff ? "staff" : "assets");

/** Parts each KEY=VALUE at its last equals sign, since a header may hold one. Without one, the key is blank. */
function pairs(texts: readonly string[] = []): [key: string, value: string][] {
  return texts.map((text) => {
    const equals = text.lastIndexOf("=");
    return equals < 0 ? ["", text] : [text.slice(0, equals), text.slice(equals + 1)];
  });
}

/** The values of `--answer KEY=ANSWER`. */
function answersOfFlags(flags: readonly string[] | undefined): Answers {
  const answers = pairs(flags);
  if (answers.some(([key, answer]) => !key || !answer)) {
    throw new Error("--answer must be QUESTION=ANSWER, as the dry run prints it, with one of the answers.");
  }
  return Object.fromEntries(answers);
}

/** The remembered or suggested mapping with the user's changes. A column that is named is also the answer where several claim its field. */
async function withMapping(
  bytes: Uint8Array,
  options: ImportOptions,
  changes: readonly string[],
  memories: readonly StoredMemory[],
): Promise<ImportOptions> {
  const workbook = await readWorkbook(bytes, options.encoding);
  const { sheets, headerRow, mapping: remembered } = recall(memories, workbook, options).options;
  const { columns, mapping: suggested } = registerLayout(workbook, { ...options, sheets, headerRow });
  const mapping = remembered ?? suggested;
  const isStaff = options.kind === "staff";
  const targets: Target[] = isStaff ? [...STAFF_TARGETS, "ignore"] : [...FIELDS, "custom", "ignore"];
  const vocabulary = isStaff ? staffVocabulary : assetVocabulary;
  const chosen = new Map<number, Target>();
  const answers = { ...options.answers };
  for (const [header, name] of pairs(changes)) {
    const column = header ? columns.findIndex((each) => matchKey(each) === matchKey(header)) : -1;
    const target = targets.find((each) => each === name) ?? vocabulary.match(name)?.field;
    if (column < 0) {
      throw new Error(`--map: no column is named "${header}". They are: ${columns.filter(Boolean).join(", ")}.`);
    }
    if (!target) throw new Error(`--map: there is no field "${name}". They are: ${targets.join(", ")}.`);
    chosen.set(column, target);
    answers[questionKey("column", target)] = columns[column] ?? "";
  }
  const taken = [...chosen.values()];
  const changed = mapping.map(
    (target, column) => chosen.get(column) ?? (target !== "ignore" && taken.includes(target) ? "custom" : target),
  );
  return { ...options, sheets, headerRow, mapping: changed, askAboutColumns: true, answers };
}

export async function optionsOf(
  flags: ImportFlags,
  bytes: Uint8Array,
  memories: readonly StoredMemory[] = [],
): Promise<ImportOptions> {
  const { dateOrder, decimalMark } = flags;
  if (flags.headerRow !== undefined && !/^[1-9]\d{0,5}$/.test(flags.headerRow)) {
    throw new Error("--header-row must be a row number, from 1.");
  }
  if (flags.openingMonth !== undefined && !month.safeParse(flags.openingMonth).success) {
    throw new Error("--opening-month must be a month as yyyy-MM, such as 2025-12.");
  }
  const statuses = pairs(flags.status).map(([word, name]): [string, AssetStatus] => {
    if (word && Object.hasOwn(AssetStatus, name)) return [word, AssetStatus[name as keyof typeof AssetStatus]];
    throw new Error(`--status must be WORD=STATUS, with one of: ${Object.keys(AssetStatus).join(", ")}.`);
  });
  const options: ImportOptions = {
    kind: kindOf(flags),
    sheets: flags.sheet,
    ignoreRemembered: flags.ignoreRemembered,
    skipHiddenRows: flags.skipHiddenRows,
    encoding: flags.encoding,
    generateCodes: flags.generateCodes,
    splitQuantities: flags.splitQuantities,
    update: flags.update,
    blankClears: flags.blankClears,
    treatment: flags.treatment,
    openingMonth: flags.openingMonth,
    headerRow: flags.headerRow === undefined ? undefined : Number(flags.headerRow),
    answers: answersOfFlags(flags.answer),
    statuses: Object.fromEntries(statuses),
    dateOrders: dateOrder && { "*": dateOrder },
    decimalMarks: decimalMark && { "*": decimalMark },
  };
  return flags.map ? withMapping(bytes, options, flags.map, memories) : options;
}

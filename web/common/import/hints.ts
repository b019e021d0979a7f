// What a row says about its asset outside the column for it: 已报废 in a remark or a heading, 是 under 是否报废.
import { AssetStatus } from "../assets/model.ts";
import { countBelow } from "../collections.ts";
import { cellText, type Row } from "../spreadsheet/sheet.ts";
import { doubts, type Hinted } from "./doubts.ts";
import type { Target } from "./fields.ts";
import { headerKey } from "./headers.ts";
import type { Layout } from "./layout.ts";
import { Fault, type Problem } from "./problems.ts";
import { wordColumns } from "./row-kinds.ts";
import type { DataRows } from "./rows.ts";
import type { SheetAsset } from "./sheet-asset.ts";
import type { Column } from "./values/column.ts";

const GONE =
  /(?<![未待不拟非])(报废|处置(?![室车台间])|核销|被盗|失窃|丢失|遗失|盘亏|已出?售|变卖)|(?<!not )\b(scrapped|disposed|disposals|stolen|lost|sold|written.off|retired)\b/i;
/** A longer text tells a story, which may be of another asset. */
const LONGEST_HINT = 40;
const YES = /^(是|√|✓|x|y|yes|true|1)$/i;
const NO = /^(否|×|n|no|false|0)$/i;

/** Columns of yes and no, by `headerKey`, with the answer that matters. */
const FLAGS: { header: RegExp; cell: RegExp; means: Hinted }[] = [
  {
    header: /^(是否)?已?(报废|处置|核销|丢失)$|^(is)?(scrapped|disposed|retired|writtenoff|sold|lost)$/,
    cell: YES,
    means: "scrapped",
  },
  { header: /^(是否)?(在用|使用中?)$|^(is)?(inuse|active)$/, cell: NO, means: "idle" },
  { header: /^(是否)?闲置$/, cell: YES, means: "idle" },
  { header: /^是否需?(计?提)?折旧$|^计提折旧$|^(is)?depreci(able|ate)$/, cell: NO, means: "none" },
];

const TEXT_TARGETS: readonly Target[] = ["custom", "remark", "location", "department", "staff"];

/** What registers write in the user's column for an asset that is nobody's. */
const NOBODY: { words: RegExp; status?: AssetStatus }[] = [
  {
    words: /^(闲置|空闲|库存|在库|备用|待分配|未分配|待领用|未领用|unassigned|spare|vacant|available|(in )?stock)$/i,
    status: AssetStatus.idle,
  },
  { words: /^(公用|共用|公共|shared)$/i, status: AssetStatus.inUse },
  { words: /^[(（]?(人员|员工)?已?(离职|退休)(人员|员工)?[)）]?$/ },
  // Whether these are gone is asked.
  { words: /^(已?(报废|处置|丢失)|scrapped|disposed|lost|stolen)$/i },
];

const saysGone = (text: string): boolean => text.length <= LONGEST_HINT && GONE.test(text);

/** For each entry, the title or the heading above it, if that speaks of disposed assets. Undefined where none does. */
export function goneHeadings({ sheet, headerRow }: Layout, data: DataRows): Row | undefined {
  const textOf = (row: Row = []): string => {
    const texts = new Set(wordColumns(row).map((column) => cellText(row[column])));
    const text = [...texts].join(" ");
    return texts.size <= 2 && saysGone(text) ? text : "";
  };
  const title =
    sheet.rows
      .slice(0, Math.max(headerRow - 1, 0))
      .map(textOf)
      .find(Boolean) ?? "";
  const headings = data.skipped.filter(({ reason }) => reason === "heading");
  const texts = headings.map(({ number }) => textOf(sheet.rows[number - 1]));
  if (!title && !texts.some(Boolean)) return undefined;
  const starts = headings.map(({ number }) => number);
  return data.numbers.map((number) => texts[countBelow(starts, number) - 1] || title);
}

interface Source {
  column: Column;
  meaningOf(text: string): Hinted | undefined;
}

export class Hints {
  readonly #sources: Source[];

  constructor(columns: readonly { column: Column; target: Target }[]) {
    const texts = columns.filter(({ target }) => TEXT_TARGETS.includes(target));
    this.#sources = texts.map(({ column }): Source => {
      const flag = FLAGS.find(({ header }) => header.test(headerKey(column.header)));
      function meaningOf(text: string): Hinted | undefined {
        if (flag?.cell.test(text)) return flag.means;
        return saysGone(text) ? "scrapped" : undefined;
      }
      return { column, meaningOf };
    });
  }

  /** A status or a method that the row states itself is never doubted. */
  apply(draft: SheetAsset, at: number, errors: Problem[]): void {
    for (const { column, meaningOf } of this.#sources) {
      const text = cellText(column.cells[at]).trim();
      const meaning = text === "" ? undefined : meaningOf(text);
      if (!meaning || (meaning === "none" ? draft.depreciationMethod : draft.status || draft.scrappedOn)) continue;
      const answer = column.ask(doubts.hint(column.header, text, meaning), at);
      if (answer instanceof Fault) errors.push(answer.at(draft.row, column.header));
      else if (answer === "none") draft.depreciationMethod = answer;
      else if (answer === "scrapped") draft.status = AssetStatus.scrapped;
      else if (answer === "idle") Object.assign(draft, { status: AssetStatus.idle, isSurelyIdle: true });
    }
  }
}

/** Takes a word such as 闲置 or "Unassigned", or the row's department, for what it says: it is nobody's name. */
export function dropNobody(draft: SheetAsset, column: Column, at: number): void {
  const { staff, jobNumber, department } = draft;
  if (!staff || jobNumber) return;
  const nobody = NOBODY.find(({ words }) => words.test(staff));
  if (!nobody && staff !== department) return;
  column.warn("placeholder", at, { value: staff });
  draft.staff = null;
  if (nobody?.status && !draft.scrappedOn) draft.status ??= nobody.status;
}

// The roll-forward as the notes to the accounts have it, and the charge by department.
import { BLOCKS, type Block, type BookList, type Movement, type RollForward } from "../../../common/books/reports.ts";
import { ofClassification, ofDepartment, reportPath } from "../paths.ts";
import { type Column, rowOf, sumOfYuan, type Table, type TableRow, tableOf } from "../table.ts";
import { type Period, periodOf, type ReportRequest } from "./request.ts";
import type { Wording } from "./wording.ts";

interface Line {
  readonly name: string;
  readonly amount: (movement: Movement) => number;
  /** The assets behind it. */
  readonly list: BookList;
  readonly look?: TableRow["look"];
  /** It shows only where some column has an amount. */
  readonly isRare?: boolean;
}

const ADDED_LISTS: Record<Block, BookList> = { cost: "added", depreciation: "charged", impairment: "impaired" };

function linesOf(block: Block, { t }: Wording): Line[] {
  const list = ADDED_LISTS[block];
  const detail = { look: "detail", isRare: true } as const;
  const partsOfCost: Line[] = [
    { name: t("line_purchased"), amount: (each) => sumOfYuan([each.cost.added, -each.improved]), list, ...detail },
    { name: t("line_improved"), amount: (each) => each.improved, list, ...detail },
  ];
  return [
    { name: t("line_opening"), amount: (each) => each[block].opening, list: "opening" },
    { name: t("line_added"), amount: (each) => each[block].added, list },
    ...(block === "cost" ? partsOfCost : []),
    { name: t("line_corrected"), amount: (each) => each[block].corrected, list: "corrected", ...detail },
    { name: t("line_broughtIn"), amount: (each) => each[block].broughtIn, list, ...detail },
    { name: t("line_removed"), amount: (each) => each[block].removed, list: "disposed" },
    { name: t("line_moved"), amount: (each) => each[block].moved, list: "moved", isRare: true },
    { name: t("line_closing"), amount: (each) => each[block].closing, list: "closing", look: "total" },
  ];
}

interface Group {
  readonly header: string;
  readonly movement: Movement;
  readonly filter: Period;
}

function groupsOf({ groups, total }: RollForward, request: ReportRequest, { words }: Wording): Group[] {
  const period = periodOf(request);
  const named = groups.map((movement): Group => {
    if (request.by === "department") {
      const header = movement.departmentLabel || words("noDepartment");
      return { header, movement, filter: { ...period, ...ofDepartment(movement.departmentId) } };
    }
    const header = movement.classificationName || words("noClassification");
    return { header, movement, filter: { ...period, ...ofClassification(movement.classificationId) } };
  });
  return [...named, { header: words("total"), movement: total, filter: period }];
}

export function rollForwardTable(answer: RollForward, request: ReportRequest, wording: Wording): Table {
  const { t, words } = wording;
  const groups = groupsOf(answer, request, wording);
  const rowOfLine = ({ name, amount, list, look }: Line): TableRow => {
    const amounts = groups.map(({ movement, filter }) => ({
      value: amount(movement),
      link: reportPath({ report: list, ...filter }),
    }));
    return { cells: [{ value: name }, ...amounts], look };
  };
  const section = (heading: string, lines: Line[]): TableRow[] => {
    const shown = lines.filter(
      ({ isRare, amount }) => !isRare || groups.some(({ movement }) => amount(movement) !== 0),
    );
    return [{ cells: [{ value: heading }], look: "heading" }, ...shown.map(rowOfLine)];
  };
  const carrying: Line[] = [
    { name: t("line_closingNet"), amount: (each) => each.closingNet, list: "closing", look: "total" },
    { name: t("line_openingNet"), amount: (each) => each.openingNet, list: "opening" },
  ];
  return {
    name: t(request.by === "department" ? "rollForwardByDepartment" : "rollForward"),
    columns: [
      { header: words("item"), type: "text" },
      ...groups.map(({ header }) => ({ header, type: "money" as const })),
    ],
    rows: [
      ...BLOCKS.flatMap((block) => section(t(`block_${block}`), linesOf(block, wording))),
      ...section(t("block_net"), carrying),
    ],
    isWide: true,
  };
}

interface Charged {
  readonly departmentId: number | null;
  readonly departmentPath: string;
  readonly assetCount: number;
  readonly charge: number;
}

interface Allocated {
  readonly departmentId?: number | null;
  readonly name: string;
  readonly assetCount: number;
  readonly charge: number;
  readonly filter: Period;
}

export function allocationTable(departments: readonly Charged[], period: Period, { t, words }: Wording): Table {
  const columns: Column<Allocated>[] = [
    {
      header: words("department"),
      type: "text",
      value: (row) => row.name,
      departmentId: (row) => row.departmentId ?? null,
    },
    {
      header: words("assetCount"),
      type: "number",
      value: (row) => row.assetCount,
      link: ({ filter }) => reportPath({ report: "closing", ...filter }),
    },
    {
      header: words("charge"),
      type: "money",
      value: (row) => row.charge,
      link: ({ filter }) => reportPath({ report: "charged", ...filter }),
    },
  ];
  const rows = departments.map(({ departmentId, departmentPath, assetCount, charge }) => ({
    name: departmentPath || words("noDepartment"),
    departmentId,
    assetCount,
    charge,
    filter: { ...period, ...ofDepartment(departmentId) },
  }));
  const total = rowOf(columns, {
    name: words("total"),
    assetCount: rows.reduce((sum, { assetCount }) => sum + assetCount, 0),
    charge: sumOfYuan(rows.map(({ charge }) => charge)),
    filter: period,
  });
  const table = tableOf(t("allocation"), columns, rows);
  return { ...table, rows: [...table.rows, { ...total, look: "total" }] };
}

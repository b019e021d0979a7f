// From a workbook to people and departments. It needs no database.
import { ENCODING_NAMES, isDoubtful } from "../../decode-text.ts";
import type { Workbook } from "../../spreadsheet/sheet.ts";
import { matchKey } from "../../spreadsheet/text.ts";
import { FileAccounting } from "../account.ts";
import type { Target } from "../fields.ts";
import { sheetsBesides } from "../layout.ts";
import { answersOf, type ImportOptions } from "../options.ts";
import { byRow, Fault, type Problem, problem, Warnings } from "../problems.ts";
import { Questions } from "../questions.ts";
import type { Outline } from "../read-register.ts";
import { rowId, rowNumberOf } from "../row-ids.ts";
import { warnOfOmissions } from "../rows.ts";
import { registerLayout } from "../sheets.ts";
import { isStaffTarget, STAFF_HEADERS, STAFF_TARGETS } from "./fields.ts";
import { Parents } from "./parents.ts";
import { StaffSheet, type StatedPerson } from "./sheet.ts";
import type { SheetPerson } from "./sheet-person.ts";

export interface StaffList {
  outline: Outline;
  people: SheetPerson[];
  errors: Problem[];
  rowNumbers: number[];
  readers: StaffSheet[];
}

function mappingBlockers({ layout, mapping, firstId }: StaffSheet): Problem[] {
  const row = firstId + layout.headerRow;
  if (!mapping.includes("name") && !mapping.includes("department")) {
    const headers = layout.columns.filter(Boolean).slice(0, 12).join(", ").slice(0, 200);
    return [problem("noPeopleColumn", row, null, { headers })];
  }
  return STAFF_TARGETS.filter((field) => field !== "name" && field !== "department")
    .filter((field) => mapping.indexOf(field) !== mapping.lastIndexOf(field))
    .map((field) =>
      problem("mappedTwice", row, layout.columns[mapping.lastIndexOf(field)] ?? null, { field: STAFF_HEADERS[field] }),
    );
}

function readRows(sheets: readonly StaffSheet[], errors: Problem[]): StatedPerson[] {
  const people: StatedPerson[] = [];
  const rowOfNumber = new Map<string, number>();
  for (const sheet of sheets) {
    for (const at of sheet.data.rows.keys()) {
      const overflow = sheet.overflowAt(at);
      if (overflow) {
        errors.push(overflow.at(sheet.idAt(at), null));
        continue;
      }
      const person = sheet.read(at, errors);
      people.push(person);
      if (!person.jobNumber) continue;
      const earlier = rowOfNumber.get(matchKey(person.jobNumber));
      const params = { value: person.jobNumber, row: rowNumberOf(earlier ?? 0) };
      if (earlier) errors.push(problem("repeatedJobNumber", person.row, sheet.headerOf("jobNumber"), params));
      else rowOfNumber.set(matchKey(person.jobNumber), person.row);
    }
  }
  return people;
}

/** Gives each department its whole path. A tree that is too deep is wrong as a whole: that is the answer. */
function placeDepartments(people: StatedPerson[], parents: Parents, errors: Problem[]): Problem | undefined {
  for (const { department, parent } of people) if (department && parent) parents.add(department, parent);
  for (const person of people) {
    const { department, parent, row } = person;
    const path = department && parents.pathOf(department, parent, row);
    if (!(path instanceof Fault)) person.department = path;
    else if (path.kind === "tooDeep") return path.at(row, parents.column);
    else errors.push(path.at(row, parents.column));
  }
  return undefined;
}

export function readStaff(workbook: Workbook, options: ImportOptions): StaffList {
  const { sheets, columns, mapping: suggested } = registerLayout(workbook, options);
  const mapping = columns.map((header, index): Target => {
    const target = (options.mapping ?? suggested)[index] ?? "ignore";
    return header && isStaffTarget(target) ? target : "ignore";
  });
  const questions = new Questions(answersOf(options));
  const warnings = new Warnings();
  if (workbook.encoding && isDoubtful(workbook.encoding) && !options.encoding) {
    warnings.add("guessedEncoding", null, null, { encoding: ENCODING_NAMES[workbook.encoding] });
  }
  const readers = sheets.map(({ layout, places }, index) => {
    const own = places.map((place) => mapping[place] ?? "ignore");
    return new StaffSheet(layout, own, rowId(index, 0), questions, warnings, options.skipHiddenRows);
  });

  const read = sheets.map(({ layout }) => layout.sheet);
  const names = read.map(({ name }) => name);
  const accounting = new FileAccounting(names, options.skipHiddenRows ?? false, warnings);
  for (const { layout, data, firstId } of readers) {
    accounting.addRows(layout, data, firstId);
    warnOfOmissions(layout, data, warnings, firstId);
  }
  for (const sheet of sheetsBesides(workbook, read)) accounting.leaveOut(sheet);

  const { headerRow } = sheets[0].layout;
  const rowNumbers = readers.flatMap(({ data, firstId }) => data.numbers.map((number) => firstId + number));
  const blockers = readers.flatMap(mappingBlockers);
  if (blockers.length === 0 && rowNumbers.length === 0) blockers.push(problem("noRows", headerRow, null));
  const errors: Problem[] = [];
  const stated = blockers.length > 0 ? [] : readRows(readers, errors);
  const parents = new Parents(questions, columns[mapping.indexOf("parent")] ?? null);
  const tooDeep = placeDepartments(stated, parents, errors);
  if (tooDeep) blockers.push(tooDeep);
  const refused = new Set(errors.map(({ row }) => row));
  const people = (tooDeep ? [] : stated).map(
    ({ parent, ...person }): SheetPerson => (refused.has(person.row) ? { ...person, isRefused: true } : person),
  );

  const hasWholePaths =
    mapping.includes("parent") || mapping.indexOf("department") !== mapping.lastIndexOf("department");
  const outline: Outline = {
    sheetNames: workbook.sheets.map(({ name }) => name),
    sheets: sheets.map(({ layout, places }) => ({ name: layout.sheet.name, places })),
    headerRow,
    encoding: workbook.encoding,
    columns,
    mapping,
    spellings: [],
    statusWords: [],
    rowCount: rowNumbers.length,
    fileRows: accounting.finish(),
    departmentCells: hasWholePaths ? undefined : [...new Set(people.flatMap(({ department }) => department ?? []))],
    blockers,
    warnings: warnings.list(),
    questions: questions.list(),
  };
  return { outline, people, errors: errors.sort(byRow), rowNumbers, readers };
}

import { Scrolling } from "../ui/Scrolling.tsx";
import "./books.css";
import { HTMLSelect, HTMLTable } from "@blueprintjs/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "react-router-dom";
import type { GridColumn } from "../ui/Grid.tsx";
import { DepartmentLink, PersonLink } from "../ui/HolderLinks.tsx";
import { ListTable } from "../ui/ListTable.tsx";
import { usePhone } from "../ui/phone.ts";
import { type Cell, type Column, cellText, isNumeric, type Table, withOnlyColumn } from "./table.ts";

const MOST_TEXTS_ON_A_PHONE = 3;
const GRID_WIDTHS = { text: 150, number: 110, money: 140, date: 130, dateTime: 150 };

/** A zero has no assets behind it. */
const linked = (text: string, link: string | undefined): ReactNode =>
  link && text !== "" && text !== "0.00" ? <Link to={link}>{text}</Link> : text;

export function gridColumn<Row>(column: Column<Row>, at: number): GridColumn<Row> {
  const { header, type, value, brief, link, personId, departmentId } = column;
  const textOf = (row: Row): string => brief?.(row) || cellText(type, value(row));
  function cell(row: Row): ReactNode {
    const text = textOf(row);
    if (text === "") return "—";
    if (personId) return <PersonLink id={personId(row)} text={text} tabIndex={-1} />;
    if (departmentId) return <DepartmentLink id={departmentId(row)} text={text} tabIndex={-1} />;
    return linked(text, link?.(row));
  }
  return {
    id: `${at} ${header}`,
    title: header,
    numeric: isNumeric(type),
    width: GRID_WIDTHS[type],
    text: personId || departmentId ? textOf : undefined,
    cell,
  };
}

/** A code is hard to read over two lines, so one of a usual length is kept on one. */
const isCode = (value: unknown): boolean => typeof value === "string" && /^[\w./-]{1,24}$/.test(value);

function linkedCell(text: string, cell: Cell | undefined): ReactNode {
  return cell?.departmentId ? <DepartmentLink id={cell.departmentId} text={text} /> : linked(text, cell?.link);
}

interface TableRowsProps {
  table: Table;
  /** A line above the column heads, which paper repeats on every sheet. */
  caption?: string;
  withLinks?: boolean;
  /** The last cell of a row, by the row's index. */
  action?: (at: number) => ReactNode;
}

export function TableRows({ table: { columns, rows }, caption, withLinks, action }: TableRowsProps): ReactElement {
  const classes = columns.map(({ type }) => (isNumeric(type) ? "number" : `cell-${type}`));
  return (
    <>
      <thead>
        {caption && (
          <tr>
            <td colSpan={columns.length} className="slip-plain">
              {caption}
            </td>
          </tr>
        )}
        <tr>
          {columns.map(({ header }, at) => (
            <th key={at} className={classes[at]}>
              {header}
            </th>
          ))}
          {action && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, look }, index) => (
          <tr key={index} className={look && `row-${look}`}>
            {columns.map(({ type }, at) => (
              <td key={at} className={type === "text" && isCode(cells[at]?.value) ? "cell-code" : classes[at]}>
                {linkedCell(cellText(type, cells[at]?.value), withLinks ? cells[at] : undefined)}
              </td>
            ))}
            {action && <td className="number">{action(index)}</td>}
          </tr>
        ))}
      </tbody>
    </>
  );
}

type TableViewProps = Pick<TableRowsProps, "table" | "action">;

function WholeTable({ table, action }: TableViewProps): ReactElement {
  // A table of figures is read down its columns, and scrolls sideways on a phone. One of texts becomes cards.
  const textCount = table.columns.filter(({ type }) => !isNumeric(type)).length;
  const Element = textCount > MOST_TEXTS_ON_A_PHONE || action ? ListTable : HTMLTable;
  return (
    <Scrolling className="book-table">
      <Element compact aria-label={table.name}>
        <TableRows table={table} action={action} withLinks />
      </Element>
    </Scrolling>
  );
}

/** Shows the total of a wide table, and offers each of its other columns instead. */
function OneColumnAtATime({ table }: { table: Table }): ReactElement {
  const [shown, setShown] = useState(table.columns.length - 1);
  const options = table.columns.map(({ header }, value) => ({ value, label: header })).slice(1);
  return (
    <>
      <div className="book-column-choice">
        {table.name}
        <HTMLSelect
          aria-label={table.name}
          value={shown}
          options={options}
          onChange={({ target }) => setShown(Number(target.value))}
        />
      </div>
      <WholeTable table={withOnlyColumn(table, shown)} />
    </>
  );
}

/** A whole table on the screen. Long lists of assets go in a `Grid`. */
export function TableView({ table, action }: TableViewProps): ReactElement {
  const isPhone = usePhone();
  if (!isPhone || !table.isWide) return <WholeTable table={table} action={action} />;
  // Another filter brings other columns, and the choice starts again.
  return <OneColumnAtATime key={table.columns.map(({ header }) => header).join()} table={table} />;
}

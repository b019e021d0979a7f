import "@blueprintjs/table/lib/css/table.css";
import "./grid.css";
import { Checkbox, type Props } from "@blueprintjs/core";
import { CaretDown, CaretUp } from "@blueprintjs/icons";
import {
  Cell,
  type CellProps,
  Column,
  ColumnHeaderCell,
  Regions,
  RenderMode,
  SelectionModes,
  Table,
} from "@blueprintjs/table";
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { defineText } from "../core/text.ts";

const useText = defineText("grid", {
  selectPage: { zh: "选择本页", en: "Select this page" },
  selectRow: { zh: "选择 {{name}}", en: "Select {{name}}" },
  selected: { zh: "已选择", en: "selected" },
  sortedUp: { zh: "{{title}}，升序", en: "{{title}}, ascending" },
  sortedDown: { zh: "{{title}}，降序", en: "{{title}}, descending" },
});

export interface GridColumn<Row, SortKey extends string = string> {
  readonly id: string;
  readonly title: string;
  /** In pixels. Spare room is shared out, and the user can drag the edge. */
  readonly width?: number;
  /** Text also becomes the cell's tooltip. */
  readonly cell: (row: Row) => ReactNode;
  /** Aligns it right. */
  readonly numeric?: boolean;
  readonly sortKey?: SortKey;
  /** Keeps its width, and its place while the rest scrolls. Only for the first columns. */
  readonly frozen?: boolean;
}

export interface GridSort<SortKey extends string = string> {
  readonly sortKey?: SortKey;
  readonly isASC?: boolean;
}

export interface GridSelection<Row> {
  has(row: Row): boolean;
  set(rows: readonly Row[], selected: boolean): void;
}

interface GridProps<Row, SortKey extends string> {
  /** What the rows are, for a screen reader. */
  label: string;
  rows: readonly Row[];
  columns: readonly GridColumn<Row, SortKey>[];
  /** Names a row to a screen reader, and in its check box. */
  rowName: (row: Row) => string;
  sort?: GridSort<SortKey>;
  onSort?: (sort: GridSort<SortKey>) => void;
  selection?: GridSelection<Row>;
  /** Enter, or a double click. */
  onOpen?: (row: Row) => void;
  /** Shown when there are no rows. */
  empty?: ReactNode;
  /** When it changes, as with a new page, the grid goes back to its top. */
  pageKey?: string | number;
}

const ROW_HEIGHT = 32;
const DEFAULT_WIDTH = 120;
const CHECK_WIDTH = 36;
const SCROLLBAR_ROOM = 18;
const SCROLLER = ".bp6-table-quadrant-main .bp6-table-quadrant-scroll-container";
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e6, Home: -1e6 };

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((last) => element.current?.clientWidth || last);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return width;
}

function shareWidth<Row>(columns: readonly GridColumn<Row>[], dragged: Record<string, number>, room: number): number[] {
  const wanted = columns.map(({ id, width }) => dragged[id] ?? width ?? DEFAULT_WIDTH);
  const stretches = columns.map(({ id, frozen }) => !frozen && !(id in dragged));
  const spare = Math.max(room - wanted.reduce((sum, width) => sum + width, 0), 0);
  const stretchable = wanted.reduce((sum, width, index) => sum + (stretches[index] ? width : 0), 0);
  return wanted.map((width, index) => (stretches[index] ? Math.floor(width * (1 + spare / stretchable)) : width));
}

function SortButton<SortKey extends string>(props: {
  title: string;
  sortKey: SortKey;
  sort?: GridSort<SortKey>;
  onSort: (sort: GridSort<SortKey>) => void;
}): ReactElement {
  const { title, sortKey, sort, onSort } = props;
  const t = useText();
  const sortedWay = sort?.isASC ? "up" : "down";
  const direction = sort?.sortKey === sortKey ? sortedWay : "none";
  const next = {
    none: { sortKey, isASC: true },
    up: { sortKey, isASC: false },
    down: { sortKey: undefined, isASC: undefined },
  };
  const labels = { none: title, up: t("sortedUp", { title }), down: t("sortedDown", { title }) };
  return (
    <button type="button" className="grid-sort" aria-label={labels[direction]} onClick={() => onSort(next[direction])}>
      {title}
      {direction === "up" && <CaretUp />}
      {direction === "down" && <CaretDown />}
    </button>
  );
}

/**
 * A page of rows that fills a `Page`. Only the cells in view are drawn.
 * Keys: arrows move, Shift extends the selection, Space selects, Ctrl+A selects the page, Enter opens.
 */
export function Grid<Row, SortKey extends string = string>(props: GridProps<Row, SortKey>): ReactElement {
  const { label, rows, rowName, sort, onSort, selection, onOpen, empty, pageKey } = props;
  const t = useText();
  const frame = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);
  const anchor = useRef(0);
  const shownPage = useRef(pageKey);
  const [active, setActive] = useState(-1);
  const [dragged, setDragged] = useState<Record<string, number>>({});
  const room = useWidth(frame);
  const isMeasured = room > 0;
  const scroller = (): HTMLElement | null | undefined => frame.current?.querySelector<HTMLElement>(SCROLLER);

  // The part that scrolls takes the focus, in place of Blueprint's outer frame.
  useEffect(() => {
    if (!isMeasured) return;
    frame.current?.querySelector(".bp6-table-container")?.removeAttribute("tabindex");
    const attributes = Object.entries({ tabindex: "0", role: "group", "aria-label": label });
    for (const [name, value] of attributes) frame.current?.querySelector(SCROLLER)?.setAttribute(name, value);
  }, [label, isMeasured]);

  useEffect(() => {
    // Effects also run when a cached screen comes back, which must keep its place.
    if (shownPage.current === pageKey) return;
    shownPage.current = pageKey;
    scroller()?.scrollTo({ top: 0 });
    setActive(-1);
    anchor.current = 0;
  }, [pageKey]);

  const chosen = selection ? rows.filter((row) => selection.has(row)).length : 0;
  const toggle = (row: Row, extend: boolean): void => {
    const index = rows.indexOf(row);
    const from = extend ? anchor.current : index;
    selection?.set(rows.slice(Math.min(from, index), Math.max(from, index) + 1), !selection.has(row));
    anchor.current = index;
    setActive(index);
  };

  const checkColumn: GridColumn<Row, SortKey> = {
    id: "grid-check",
    title: "",
    width: CHECK_WIDTH,
    frozen: true,
    cell: (row) => (
      <Checkbox
        aria-label={t("selectRow", { name: rowName(row) })}
        tabIndex={-1}
        checked={selection?.has(row)}
        onChange={({ nativeEvent }) => toggle(row, (nativeEvent as MouseEvent).shiftKey)}
      />
    ),
  };
  const columns = selection ? [checkColumn, ...props.columns] : props.columns;
  const classesOf = ({ numeric, frozen }: GridColumn<Row, SortKey>): string =>
    `${numeric ? "number" : ""} ${frozen ? "grid-frozen" : ""}`;

  function heading(column: GridColumn<Row, SortKey>): ReactElement<Props> {
    const { title, sortKey } = column;
    if (column !== checkColumn) {
      return sortKey && onSort ? (
        <SortButton title={title} sortKey={sortKey} sort={sort} onSort={onSort} />
      ) : (
        <span>{title}</span>
      );
    }
    return (
      <Checkbox
        aria-label={t("selectPage")}
        checked={chosen > 0 && chosen === rows.length}
        indeterminate={chosen > 0 && chosen < rows.length}
        onChange={() => selection?.set(rows, chosen < rows.length)}
      />
    );
  }

  function cell(column: GridColumn<Row, SortKey>, index: number): ReactElement<CellProps> {
    const row = rows[index];
    if (row === undefined) return <Cell />;
    const content = column.cell(row);
    const state = `${selection?.has(row) ? "grid-chosen" : ""} ${index === active ? "grid-active" : ""}`;
    return (
      <Cell
        interactive
        className={`${classesOf(column)} ${state}`}
        tooltip={typeof content === "string" ? content : ""}
      >
        <div className="grid-content" data-row={index}>
          {content}
        </div>
      </Cell>
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== scroller()) return;
    const step = STEPS[event.key];
    const row = rows[active];
    if (step && rows.length > 0) {
      const next = Math.min(Math.max(active + step, 0), rows.length - 1);
      const passed = rows.slice(Math.max(Math.min(active, next), 0), Math.max(active, next) + 1);
      if (event.shiftKey) selection?.set(passed, true);
      setActive(next);
      table.current?.scrollToRegion(Regions.row(Math.max(next - 5, 0)));
    } else if (event.key === " " && row !== undefined) toggle(row, event.shiftKey);
    else if (event.key === "Enter" && row !== undefined) onOpen?.(row);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey)) selection?.set(rows, chosen < rows.length);
    else return;
    event.preventDefault();
  }

  /** The row that was clicked; -1 when the click was on a control, which handles it itself. */
  function indexAt(target: EventTarget): number {
    const hit = (target as Element).closest<HTMLElement>("a, button, label, [data-row]");
    return Number(hit?.dataset.row ?? -1);
  }

  const activeRow = rows[active];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the events of the focusable grid inside it
    <div
      className="grid grow"
      ref={frame}
      onKeyDown={onKeyDown}
      onClick={({ target }) => indexAt(target) >= 0 && setActive(indexAt(target))}
      onDoubleClick={({ target }) => indexAt(target) >= 0 && onOpen?.(rows[indexAt(target)] as Row)}
    >
      {isMeasured && (
        <Table
          ref={table}
          numRows={rows.length}
          numFrozenColumns={columns.filter(({ frozen }) => frozen).length}
          columnWidths={shareWidth(columns, dragged, room - SCROLLBAR_ROOM)}
          onColumnWidthChanged={(index, width) => setDragged({ ...dragged, [columns[index]?.id ?? ""]: width })}
          minColumnWidth={CHECK_WIDTH}
          defaultRowHeight={ROW_HEIGHT}
          enableRowHeader={false}
          enableRowResizing={false}
          selectionModes={SelectionModes.NONE}
          renderMode={RenderMode.NONE}
          cellRendererDependencies={[rows, props.columns, selection, active, sort]}
        >
          {columns.map((column) => (
            <Column
              key={column.id}
              id={column.id}
              cellRenderer={(index) => cell(column, index)}
              columnHeaderCellRenderer={() => (
                <ColumnHeaderCell
                  className={classesOf(column)}
                  name={column.title}
                  nameRenderer={() => heading(column)}
                />
              )}
            />
          ))}
        </Table>
      )}
      {rows.length === 0 && <div className="grid-empty">{empty}</div>}
      <div className="grid-voice" aria-live="polite">
        {activeRow !== undefined && `${rowName(activeRow)} ${selection?.has(activeRow) ? t("selected") : ""}`}
      </div>
    </div>
  );
}

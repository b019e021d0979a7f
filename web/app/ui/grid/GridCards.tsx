import { Button, Checkbox, HTMLSelect } from "@blueprintjs/core";
import { type MouseEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import type { GridColumn, GridProps } from "./model.ts";
import { PageTick } from "./parts.tsx";
import { useGridText } from "./text.ts";
import { textOf } from "./widths.ts";

/** Every card is drawn, so a list without pages is shown in steps. */
const CARDS_AT_ONCE = 100;

/** How many Latin letters fit in one of a card's three columns. A Chinese character is as wide as two. */
const LETTERS_IN_A_COLUMN = 14;

function factClass<Row>(column: GridColumn<Row>, row: Row): string | undefined {
  if (column.id === "actions") return "card-actions";
  if (column.id === "progress") return "card-long";
  const letters = (textOf(column, row) ?? "").replace(/\p{Script=Han}/gu, "xx").length;
  return letters > LETTERS_IN_A_COLUMN ? "card-long" : undefined;
}

function OrderSelect<Row, SortKey extends string>({ columns, sort, onSort }: GridProps<Row, SortKey>): ReactNode {
  const t = useGridText();
  const orders = columns.flatMap(({ title, sortKey }) =>
    sortKey === undefined
      ? []
      : [
          { sortKey, isASC: true, label: t("sortedUp", { title }) },
          { sortKey, isASC: false, label: t("sortedDown", { title }) },
        ],
  );
  if (!onSort || orders.length === 0) return null;
  const current = orders.findIndex(({ sortKey, isASC }) => sortKey === sort?.sortKey && isASC === Boolean(sort.isASC));
  return (
    <HTMLSelect
      minimal
      aria-label={t("order")}
      value={current}
      options={[{ value: -1, label: t("usualOrder") }, ...orders.map(({ label }, value) => ({ value, label }))]}
      onChange={({ target }) => {
        const order = orders[Number(target.value)];
        onSort({ sortKey: order?.sortKey, isASC: order?.isASC });
      }}
    />
  );
}

function Card<Row, SortKey extends string>(props: GridProps<Row, SortKey> & { row: Row }): ReactElement {
  const { row, columns, rowName, selection, onOpen } = props;
  const t = useGridText();
  const buttons = columns.filter(({ title }) => title === "");
  const titled = columns.filter(({ title }) => title !== "");
  const heading = titled.filter(({ heads }, index) => heads || index === 0);
  const facts = titled.filter((column) => !heading.includes(column) && textOf(column, row)?.trim() !== "");
  const plainCell = ({ id, cell }: GridColumn<Row>): ReactElement => <span key={id}>{cell(row)}</span>;

  function onClick({ target, currentTarget }: MouseEvent): void {
    // React also sends it the clicks in a menu that one of its buttons has opened.
    const isOnCard = target instanceof Element && currentTarget.contains(target);
    if (isOnCard && !target.closest("a, button, label")) onOpen?.(row);
  }

  return (
    <li
      className={selection?.has(row) ? "card card-chosen" : "card"}
      tabIndex={onOpen && 0}
      onClick={onClick}
      onKeyDown={({ key, target, currentTarget }) => key === "Enter" && target === currentTarget && onOpen?.(row)}
    >
      <div className="card-top">
        {selection && (
          <Checkbox
            aria-label={t("selectRow", { name: rowName(row) })}
            checked={selection.has(row)}
            onChange={() => selection.set([row], !selection.has(row))}
          />
        )}
        <div className="card-heading">{heading.map(plainCell)}</div>
        {buttons.map(plainCell)}
      </div>
      {facts.length > 0 && (
        <dl className="card-facts">
          {facts.map((column) => (
            <div key={column.id} className={factClass(column, row)}>
              <dt>{column.title}</dt>
              <dd>{column.cell(row)}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

/** The rows as cards, which leave out what is blank. */
export function GridCards<Row, SortKey extends string>(props: GridProps<Row, SortKey>): ReactElement {
  const { label, rows, selection, empty, pageKey } = props;
  const t = useGridText();
  const frame = useRef<HTMLDivElement>(null);
  const shownPage = useRef(pageKey);
  const [shown, setShown] = useState(CARDS_AT_ONCE);

  useEffect(() => {
    if (shownPage.current === pageKey) return;
    shownPage.current = pageKey;
    const isScrolledPast = (frame.current?.getBoundingClientRect().top ?? 0) < 0;
    if (isScrolledPast) frame.current?.scrollIntoView();
  }, [pageKey]);

  if (rows.length === 0) return <div className="grid grid-cards grid-cards-empty">{empty}</div>;
  return (
    <div className="grid grid-cards" ref={frame}>
      <div className="card-tools">
        {selection && <PageTick rows={rows} selection={selection} showsLabel />}
        <OrderSelect {...props} />
      </div>
      <ul aria-label={label}>
        {rows.slice(0, shown).map((row, index) => (
          <Card key={`${index} ${props.rowName(row)}`} {...props} row={row} />
        ))}
      </ul>
      {shown < rows.length && <Button text={t("showMore")} onClick={() => setShown(shown + CARDS_AT_ONCE)} />}
    </div>
  );
}

import "./grid/grid.css";
import type { ReactElement } from "react";
import { GridCards } from "./grid/GridCards.tsx";
import { GridTable } from "./grid/GridTable.tsx";
import type { GridProps } from "./grid/model.ts";
import { usePhone } from "./phone.ts";

export type { GridColumn, GridSelection } from "./grid/model.ts";

/** A page of rows that fills a `Page`: a table at a desk, and cards on a phone. */
export function Grid<Row, SortKey extends string = string>(props: GridProps<Row, SortKey>): ReactElement {
  return usePhone() ? <GridCards {...props} /> : <GridTable {...props} />;
}

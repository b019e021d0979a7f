// This file must import nothing heavy.
import type { AssetSelection } from "../../common/assets/query.ts";
import { selectionQuery } from "../assets/selection-address.ts";

export function printPath(selection: AssetSelection): string {
  return `/asset/print?${selectionQuery(selection)}`;
}

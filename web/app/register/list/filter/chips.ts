// What each filter in use says of itself.
import type { AssetFilter } from "../../../../common/assets/filter.ts";
import { STATUS_NAMES } from "../../../../common/assets/model.ts";
import { useContradictionText } from "../../../assets/contradictions.ts";
import { useListText } from "../../../assets/list-text.ts";
import { formatCount } from "../../../core/format.ts";
import { useLanguage } from "../../../core/text.ts";
import { parameterColumn, useFieldColumns } from "../columns.tsx";
import {
  clearing,
  type FilterField,
  filterColumns,
  filteredParameters,
  isOn,
  parameterFilterOf,
  presenceOf,
  TICKS,
} from "./fields.ts";
import { useRecordNames } from "./names.ts";
import { useFilterText } from "./text.ts";

export interface Chip {
  readonly key: string;
  readonly text: string;
  /** Where the panel has a control for it. */
  readonly columnId?: string;
  /** It names a record that is deleted or outside the user's scope, so nothing matches. */
  readonly isGone?: boolean;
  /** The change that takes it away. */
  readonly removal: AssetFilter;
}

/** Blank for a range with no ends. */
function rangeText(from: string | number | undefined, to: string | number | undefined): string {
  const written = (end: string | number): string => (typeof end === "number" ? formatCount(end) : end);
  if (from === undefined) return to === undefined ? "" : `≤ ${written(to)}`;
  return to === undefined ? `≥ ${written(from)}` : `${written(from)} – ${written(to)}`;
}

export function useChips(filter: AssetFilter): Chip[] {
  const t = useFilterText();
  const list = useListText();
  const contradictionName = useContradictionText();
  const language = useLanguage();
  const names = useRecordNames(filter);
  const columns = filterColumns([
    ...useFieldColumns(),
    ...[...new Set(filteredParameters(filter))].map(parameterColumn),
  ]);
  const containing = (text: string | undefined): string => (text ? t("containing", { text }) : "");

  function conditionsOf(field: FilterField): (string | undefined)[] {
    switch (field.kind) {
      case "text":
        return [containing(filter[field.keys[0]])];
      case "dates":
      case "numbers":
        return [rangeText(filter[field.keys[0]], filter[field.keys[1]])];
      case "record":
        return filter[field.keys[0]] ? [names[field.keys[0]] ?? t("gone")] : [];
      case "status":
        return filter.status ? [STATUS_NAMES[filter.status][language]] : [];
      case "label":
        return field.keys.filter((key) => filter[key]).map((key) => list(key));
      case "picture":
        return [];
      case "parameter": {
        const { is, contains, from, to } = parameterFilterOf(filter, field.name) ?? {};
        return [is, containing(contains), rangeText(from, to)];
      }
    }
  }

  const chips = columns
    .filter(({ field }) => isOn(field, filter))
    .map(({ id, title, field }): Chip => {
      const presence = presenceOf(field, filter);
      const what = [...conditionsOf(field), presence && t(presence)].filter(Boolean).join(", ");
      return {
        key: id,
        text: t("chip", { title, what }),
        columnId: id,
        isGone: field.kind === "record" && names[field.keys[0]] === null && !presence,
        removal: clearing(field, filter),
      };
    });

  function add(key: keyof AssetFilter, text: string, isGone = false): void {
    if (filter[key]) chips.push({ key, text, isGone, removal: { [key]: undefined } });
  }
  add("codes", t("pastedList"));
  add("placeId", t("chip", { title: t("place"), what: names.placeId ?? t("gone") }), names.placeId === null);
  for (const key of TICKS) add(key, list(key));
  add("importId", list("oneImport"));
  add("changedBy", list("changedBy"));
  if (filter.contradiction) add("contradiction", contradictionName(filter.contradiction));
  return chips;
}

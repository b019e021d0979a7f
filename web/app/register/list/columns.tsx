// The columns that the asset list can show, and those that are chosen.
import { Tag } from "@blueprintjs/core";
import { type ReactElement, useMemo } from "react";
import { z } from "zod";
import { assetExtension } from "../../../common/assets/api.ts";
import { ownParameters } from "../../../common/assets/field-parameters.ts";
import { readAttributes } from "../../../common/assets/model.ts";
import { type Asset, parameterSort } from "../../../common/assets/query.ts";
import { listClassifications } from "../../../common/classifications/api.ts";
import { isAmountColumn, parameterColumnId, parameterOfColumn } from "../../../common/views/amounts.ts";
import { type AssetColumn, useAssetColumns } from "../../assets/columns.tsx";
import { useListText } from "../../assets/list-text.ts";
import { formatMoney } from "../../core/format.ts";
import { useLookup } from "../../core/queries.ts";
import { useSeesPrices } from "../../core/session.ts";
import { stored, useStored } from "../../core/stored.ts";
import type { ListAddress } from "./list-address.ts";

export const DEFAULT_COLUMNS = [
  "code",
  "name",
  "status",
  "classificationId",
  "departmentId",
  "staffId",
  "location",
  "priceFen",
  "boughtOn",
  "netValue",
  "label",
];
const remembered = stored("assetColumns", z.array(z.string()), DEFAULT_COLUMNS);

export interface ChosenColumns {
  readonly ids: readonly string[];
  set(ids: readonly string[]): void;
}

/** A view's columns are in the address, so that opening one leaves the user's own choice as it was. */
export function useChosenColumns({ columns, setColumns }: ListAddress): ChosenColumns {
  const own = useStored(remembered);
  const seesPrices = useSeesPrices();
  const ids = new Set(["code", ...(columns ?? own)]);
  return {
    ids: [...ids].filter((id) => seesPrices || !isAmountColumn(id)),
    set: columns ? setColumns : (chosen) => remembered.set([...chosen]),
  };
}

export function parameterColumn(name: string): AssetColumn {
  const cell = ({ attributeValues }: Asset): string =>
    new Map(Object.entries(readAttributes(attributeValues))).get(name) ?? "";
  return { id: parameterColumnId(name), title: name, sortKey: parameterSort(name), cell };
}

export function parametersAmong(columnIds: readonly string[]): string[] {
  return columnIds.flatMap((id) => parameterOfColumn(id) || []);
}

/** All but the parameters. */
export function useFieldColumns(): AssetColumn[] {
  const t = useListText();
  const fields = useAssetColumns();
  const seesPrices = useSeesPrices();
  return useMemo(() => {
    const label = ({ printTime, printUnknown, labelOutdated }: Asset): ReactElement => {
      if (printUnknown) return <span title={t("printUnknown")}>{t("labelUnknown")}</span>;
      if (labelOutdated) {
        return (
          <Tag minimal intent="warning">
            {t("outdated")}
          </Tag>
        );
      }
      return printTime ? <span>{t("printed")}</span> : <span className="muted">{t("unprinted")}</span>;
    };
    const net = ({ netValue }: Asset): string => (netValue === null ? "—" : formatMoney(netValue));
    const all: AssetColumn[] = [
      ...Object.values(fields),
      { id: "netValue", title: t("netValue"), sortKey: "netValue", numeric: true, cell: net },
      { id: "label", title: t("label"), cell: label },
    ];
    return all.filter(({ id }) => seesPrices || !isAmountColumn(id));
  }, [fields, t, seesPrices]);
}

/** Those of the categories, of the newest assets and of these, with `more`. */
export function useParameterNames(shown: readonly Asset[], more: readonly string[]): string[] {
  const seesPrices = useSeesPrices();
  const classifications = useLookup(listClassifications, {}).data?.assetClassifys ?? [];
  const names = new Set([
    ...classifications.flatMap(({ attributes }) => attributes.map(({ name }) => name)),
    ...(useLookup(assetExtension, {}).data?.attributeNames ?? []),
    ...shown.flatMap(ownParameters).map(([name]) => name),
    ...more,
  ]);
  return [...names].filter((name) => seesPrices || !isAmountColumn(parameterColumnId(name)));
}

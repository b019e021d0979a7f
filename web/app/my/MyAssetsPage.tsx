import { NonIdealState } from "@blueprintjs/core";
import { type ReactElement, useState } from "react";
import { optional, text } from "../../common/api/fields.ts";
import { myAssets } from "../../common/my/assets.ts";
import { useMe } from "../core/employee.ts";
import { useCall } from "../core/queries.ts";
import { pageField, useAddressFilters } from "../ui/address.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { usePaging } from "../ui/Pager.tsx";
import { SearchField } from "../ui/SearchField.tsx";
import { useCommonText } from "../ui/text.ts";
import { AssetCard } from "./AssetCard.tsx";
import { MyPager } from "./MyPager.tsx";
import { useMyText } from "./text.ts";
import { Waiting } from "./Waiting.tsx";

const ADDRESS = { keyword: optional(text(100)), ...pageField };
/** Fewer are found by eye. */
const SEARCHED_FROM = 8;

export default function MyAssetsPage(): ReactElement {
  const t = useMyText();
  const common = useCommonText();
  const { staffId } = useMe();
  const [{ keyword, page }, change] = useAddressFilters(ADDRESS);
  const query = useCall(myAssets, { keyword, ...usePaging(page) }, { keep: true });
  // Once it is there it stays, so that it does not vanish under her fingers.
  const [hasSearch, setHasSearch] = useState(false);
  if (!hasSearch && (keyword || (query.data?.total ?? 0) >= SEARCHED_FROM)) setHasSearch(true);
  return (
    <Page title={t("myAssets")}>
      <Waiting />
      {hasSearch && (
        <SearchField
          label={common("search")}
          placeholder={t("searchHint")}
          value={keyword}
          onChange={(word) => change({ keyword: word })}
        />
      )}
      <Loaded query={query}>
        {({ assets, total }) => (
          <>
            {total === 0 && (
              <NonIdealState
                title={t(keyword ? "noMatch" : "holdsNothing")}
                description={staffId === null && t("noPerson")}
              />
            )}
            {assets.map((asset) => (
              <AssetCard key={asset.id} asset={asset} />
            ))}
            <MyPager page={page} total={total} onPage={(to) => change({ page: to })} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

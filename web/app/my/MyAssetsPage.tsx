import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { myAssets } from "../../common/my/assets.ts";
import { useCall } from "../core/queries.ts";
import { Loaded } from "../ui/Loaded.tsx";
import { Page } from "../ui/Page.tsx";
import { AssetCard } from "./AssetCard.tsx";
import { useMyText } from "./text.ts";

export default function MyAssetsPage(): ReactElement {
  const t = useMyText();
  const query = useCall(myAssets, {});
  return (
    <Page title={t("myAssets")}>
      <Loaded query={query}>
        {({ assets }) => (
          <>
            {assets.length === 0 && <NonIdealState title={t("holdsNothing")} />}
            {assets.map((asset) => (
              <AssetCard key={asset.id} asset={asset} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

import type { ReactElement } from "react";
import { assetDetails } from "../../../common/assets/api.ts";
import { useCall } from "../../core/queries.ts";
import { useAddressId } from "../../ui/address.ts";
import { WithDraft } from "../../ui/draft-form.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { Page } from "../../ui/Page.tsx";
import { AssetForm } from "./AssetForm.tsx";
import { useFormText } from "./text.ts";
import { ASSET_DRAFTS } from "./values.ts";

export default function EditAssetPage(): ReactElement {
  const t = useFormText();
  const query = useCall(assetDetails, { assetId: useAddressId() });
  return (
    <Page title={t("edit")}>
      <Loaded query={query} staysUsable>
        {(asset) => (
          <WithDraft kind={ASSET_DRAFTS} record={String(asset.id)}>
            {(draft) => <AssetForm asset={asset} draft={draft} />}
          </WithDraft>
        )}
      </Loaded>
    </Page>
  );
}

import { NonIdealState } from "@blueprintjs/core";
import type { ReactElement } from "react";
import { Permission } from "../../../common/api/permissions.ts";
import { useMay } from "../../core/session.ts";
import { WithDraft } from "../../ui/draft-form.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Page } from "../../ui/Page.tsx";
import { useAssetText } from "../text.ts";
import { AssetForm } from "./AssetForm.tsx";
import { useFormText } from "./text.ts";
import { ASSET_DRAFTS } from "./values.ts";

export default function NewAssetPage(): ReactElement {
  const t = useFormText();
  const assets = useAssetText();
  const may = useMay();
  if (!may([Permission.addAsset])) {
    return <NonIdealState title={t("editOnly")} action={<LinkButton to="/asset/list" text={assets("list")} />} />;
  }
  return (
    <Page title={t("add")}>
      <WithDraft kind={ASSET_DRAFTS} record="new">
        {(draft) => <AssetForm draft={draft} />}
      </WithDraft>
    </Page>
  );
}

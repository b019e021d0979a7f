import { NonIdealState } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useLocation } from "react-router-dom";
import { findAsset } from "../../../common/assets/api.ts";
import { codeOfScan } from "../../../common/inventory/model.ts";
import { listPath } from "../../assets/paths.ts";
import { useAssetText } from "../../assets/text.ts";
import { isRefusal } from "../../core/api.ts";
import { useCall } from "../../core/queries.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { AssetView } from "./AssetView.tsx";
import { usePageText } from "./text.ts";

/** Where the link on a label leads. */
export default function AssetLinkPage(): ReactElement {
  const t = usePageText();
  const assets = useAssetText();
  // From the path itself: the router's parameters mistake a code with "%2F" in it for one with a slash.
  const code = codeOfScan(origin + useLocation().pathname);
  const query = useCall(findAsset, { code });
  if (isRefusal(query.error, "unknownCode")) {
    return (
      <NonIdealState
        icon={<Search size={48} />}
        title={t("notFound")}
        description={t("notFoundWhy", { code })}
        action={<LinkButton to={listPath({ keyword: code })} text={assets("list")} />}
      />
    );
  }
  return (
    <Loaded query={query}>
      {({ id, isFormerCode }) => (
        <AssetView key={id} id={id} notice={isFormerCode && t("formerCode", { former: code })} />
      )}
    </Loaded>
  );
}

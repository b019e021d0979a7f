import { NonIdealState } from "@blueprintjs/core";
import { Search } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useLocation } from "react-router-dom";
import { findAsset } from "../../../common/assets/api.ts";
import { CallError } from "../../core/api.ts";
import { useCall } from "../../core/queries.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { Loaded } from "../../ui/Loaded.tsx";
import { listPath } from "../paths.ts";
import { useAssetText } from "../text.ts";
import { AssetView } from "./AssetView.tsx";
import { usePageText } from "./text.ts";

/** From the path itself: the router's parameters mistake an encoded "%2F" in a code for a slash. */
function codeIn(pathname: string): string {
  const encoded = pathname.slice("/a/".length);
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

/** Where the link on a label leads. */
export default function AssetLinkPage(): ReactElement {
  const [t, assets] = [usePageText(), useAssetText()];
  const code = codeIn(useLocation().pathname);
  const query = useCall(findAsset, { code }, { enabled: code !== "" });
  if (code === "" || (query.error instanceof CallError && query.error.code === "unknownCode")) {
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

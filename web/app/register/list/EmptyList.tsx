import { Button, NonIdealState } from "@blueprintjs/core";
import { Box, Search } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { Permission } from "../../../common/api/permissions.ts";
import type { AssetFilter } from "../../../common/assets/query.ts";
import { useListText } from "../../assets/list-text.ts";
import { useNamedCategories } from "../../assets/named-categories.ts";
import { listPath } from "../../assets/paths.ts";
import { useAssetText } from "../../assets/text.ts";
import { useMay } from "../../core/session.ts";
import { LinkButton } from "../../ui/LinkButton.tsx";

export function EmptyList({ filter, onReset }: { filter: AssetFilter; onReset: () => void }): ReactElement {
  const t = useAssetText();
  const list = useListText();
  const may = useMay();
  const categories = useNamedCategories(filter.keyword ?? "");
  if (Object.keys(filter).length > 0) {
    return (
      <NonIdealState
        icon={<Search size={48} />}
        title={list("noMatch")}
        action={<Button text={list("showAll")} onClick={onReset} />}
      >
        {categories.map(({ id, name }) => (
          <LinkButton key={id} to={listPath({ assetClassify: id })} text={list("showCategory", { name })} />
        ))}
      </NonIdealState>
    );
  }
  const mayAdd = may([Permission.addAsset]);
  return (
    <NonIdealState
      icon={<Box size={48} />}
      title={t("noAssets")}
      description={mayAdd && list("firstStep")}
      action={mayAdd ? <LinkButton to="/asset/import" intent="primary" text={t("import")} /> : undefined}
    />
  );
}

import { Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { Duplicate, Edit, History, Print, Trash } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../common/api/permissions.ts";
import type { Asset } from "../../common/assets/query.ts";
import { KIND_ORDER, KINDS } from "../../common/transactions/kinds.ts";
import { useMay } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { printPath } from "../printing/link.ts";
import { useCommonText } from "../ui/text.ts";
import { assetPath, editPath, newTransactionPath } from "./paths.ts";
import { useAssetText } from "./text.ts";

interface AssetMenuProps {
  asset: Asset;
  onCopy: () => void;
  onDelete: () => void;
}

/** All that this user can do with one asset in its present status. */
export function AssetMenu({ asset, onCopy, onDelete }: AssetMenuProps): ReactElement {
  const [t, common, language, may, navigate] = [
    useAssetText(),
    useCommonText(),
    useLanguage(),
    useMay(),
    useNavigate(),
  ];
  const selection = { ids: [asset.id] };
  const kinds = KIND_ORDER.filter((kind) => may(KINDS[kind].access) && KINDS[kind].from.includes(asset.status));
  return (
    <Menu>
      {may([Permission.editAsset]) && (
        <MenuItem icon={<Edit />} text={common("edit")} onClick={() => navigate(editPath(asset.id))} />
      )}
      {may([Permission.addAsset]) && <MenuItem icon={<Duplicate />} text={t("copy")} onClick={onCopy} />}
      <MenuItem icon={<History />} text={t("record")} onClick={() => navigate(`${assetPath(asset.id)}#history`)} />
      {may([Permission.printLabels]) && (
        <MenuItem icon={<Print />} text={t("print")} onClick={() => navigate(printPath(selection))} />
      )}
      {kinds.length > 0 && <MenuDivider />}
      {kinds.map((kind) => (
        <MenuItem
          key={kind}
          text={KINDS[kind].name[language]}
          onClick={() => navigate(newTransactionPath(kind, selection))}
        />
      ))}
      {may([Permission.deleteAsset]) && (
        <>
          <MenuDivider />
          <MenuItem icon={<Trash />} intent="danger" text={common("delete")} onClick={onDelete} />
        </>
      )}
    </Menu>
  );
}

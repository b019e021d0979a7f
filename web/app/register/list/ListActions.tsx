import { Button, Menu, MenuItem } from "@blueprintjs/core";
import { Add, CaretDown, History, Trash } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../../common/api/permissions.ts";
import type { AssetSelection } from "../../../common/assets/query.ts";
import { BULK_EDITS_PATH, PURCHASE_PATH } from "../../assets/paths.ts";
import { useAssetText } from "../../assets/text.ts";
import { useMay } from "../../core/session.ts";
import { ExportAssetsButton } from "../../export/ExportAssetsButton.tsx";
import { LinkButton } from "../../ui/LinkButton.tsx";
import { MenuPopover } from "../../ui/MenuPopover.tsx";

interface ListActionsProps {
  /** What is selected, or else all that match. */
  exported: AssetSelection;
  isEmpty: boolean;
  onDeleteAll: () => void;
}

/** The buttons beside the list's title. */
export function ListActions({ exported, isEmpty, onDeleteAll }: ListActionsProps): ReactElement {
  const t = useAssetText();
  const may = useMay();
  const navigate = useNavigate();
  const more = (
    <Menu>
      {may([Permission.editAsset]) && (
        <MenuItem icon={<History />} text={t("bulkEdits")} onClick={() => navigate(BULK_EDITS_PATH)} />
      )}
      {may([Permission.deleteAsset]) && (
        <>
          <MenuItem icon={<Trash />} text={t("bin")} onClick={() => navigate("/asset/bin")} />
          <MenuItem intent="danger" text={t("deleteAll")} onClick={onDeleteAll} />
        </>
      )}
    </Menu>
  );
  return (
    <>
      {may([Permission.addAsset]) && <LinkButton to="/asset/info" intent="primary" icon={<Add />} text={t("entry")} />}
      {may([Permission.addAsset]) && <LinkButton to={PURCHASE_PATH} text={t("purchaseEntry")} />}
      {may([Permission.exportData]) && !isEmpty && <ExportAssetsButton selection={exported} />}
      {may([Permission.editAsset, Permission.deleteAsset]) && (
        <MenuPopover content={more} placement="bottom-end">
          <Button text={t("more")} endIcon={<CaretDown />} />
        </MenuPopover>
      )}
    </>
  );
}

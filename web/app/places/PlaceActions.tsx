import { Button, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { CaretDown, Print, Truck } from "@blueprintjs/icons";
import { type ReactElement, useState } from "react";
import { useNavigate } from "react-router-dom";
import { Permission } from "../../common/api/permissions.ts";
import { deletePlace, PLACE_CHANGES, type PlaceChangeKind, type PlaceDetails } from "../../common/places/api.ts";
import { placeAddress } from "../../common/places/label.ts";
import { useMay } from "../core/session.ts";
import { placeLabelsPath } from "../printing/link.ts";
import { LinkButton } from "../ui/LinkButton.tsx";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { useRemove } from "../ui/remove.ts";
import { useCommonText } from "../ui/text.ts";
import { AddPlaceDialog } from "./AddPlaceDialog.tsx";
import { ChangeDialog } from "./ChangeDialog.tsx";
import { RelocateDialog } from "./RelocateDialog.tsx";
import { usePlaceText } from "./text.ts";

type OpenDialog = PlaceChangeKind | "add" | "relocate";

export function PlaceActions({ place }: { place: PlaceDetails }): ReactElement {
  const t = usePlaceText();
  const common = useCommonText();
  const may = useMay();
  const navigate = useNavigate();
  const remove = useRemove(deletePlace);
  const [dialog, setDialog] = useState<OpenDialog>();
  const close = (): void => setDialog(undefined);
  const { id, path, parentId, revision, mayChange } = place;
  const mayPrint = may([Permission.printLabels]);
  const offersBranchLabels = mayPrint && place.placeCount > 0;

  async function onDelete(): Promise<void> {
    const isGone = await remove({ id, revision }, t("confirmDelete", { path }));
    if (isGone) await navigate(parentId === null ? "/places" : placeAddress(parentId), { replace: true });
  }

  const menu = (
    <Menu>
      {offersBranchLabels && <MenuItem text={t("printBranch")} onClick={() => navigate(placeLabelsPath({ id }))} />}
      {mayChange && (
        <>
          <MenuItem text={t("addBelow")} onClick={() => setDialog("add")} />
          {PLACE_CHANGES.map((kind) => (
            <MenuItem key={kind} text={t(kind)} onClick={() => setDialog(kind)} />
          ))}
          {place.assetCount === 0 && (
            <>
              <MenuDivider />
              <MenuItem intent="danger" text={common("delete")} onClick={onDelete} />
            </>
          )}
        </>
      )}
    </Menu>
  );
  return (
    <>
      {place.assetCount > 0 && may([Permission.alter]) && (
        <Button intent="primary" icon={<Truck />} text={t("relocate")} onClick={() => setDialog("relocate")} />
      )}
      {mayPrint && <LinkButton icon={<Print />} text={t("printLabel")} to={placeLabelsPath({ id, alone: true })} />}
      {(mayChange || offersBranchLabels) && (
        <MenuPopover placement="bottom-end" content={menu}>
          <Button text={t("more")} endIcon={<CaretDown />} />
        </MenuPopover>
      )}
      {dialog === "add" && <AddPlaceDialog parent={place} onClose={close} />}
      {dialog === "relocate" && <RelocateDialog place={place} onClose={close} />}
      {PLACE_CHANGES.map(
        (kind) => dialog === kind && <ChangeDialog key={kind} place={place} kind={kind} onClose={close} />,
      )}
    </>
  );
}

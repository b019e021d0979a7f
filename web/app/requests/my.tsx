import { Button } from "@blueprintjs/core";
import { Confirm } from "@blueprintjs/icons";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { AssetStatus } from "../../common/assets/model.ts";
import type { MyAsset } from "../../common/my/assets.ts";
import { MY_REQUESTS_PATH, requestOptions } from "../../common/requests/api.ts";
import type { MyPart } from "../core/employee.ts";
import { useLookup } from "../core/queries.ts";
import { MyTab } from "../ui/MyTab.tsx";
import type { HeldKind } from "./HeldAssetDialog.tsx";
import { useText } from "./text.ts";

const HeldAssetDialog = lazy(() => import("./HeldAssetDialog.tsx"));

function Tab(): ReactNode {
  const t = useText();
  const options = useLookup(requestOptions, {}).data;
  return (
    options?.isInUse && <MyTab to={MY_REQUESTS_PATH} icon={<Confirm />} text={t("tab")} count={options.toDecide} />
  );
}

function AssetActions({ asset }: { asset: MyAsset }): ReactNode {
  const t = useText();
  const [asked, setAsked] = useState<HeldKind>();
  const openKinds = useLookup(requestOptions, {}).data?.openKinds ?? [];
  const possible: HeldKind[] = asset.status === AssetStatus.maintenance ? ["alter"] : ["return", "alter", "maintain"];
  return (
    <>
      {possible
        .filter((kind) => openKinds.includes(kind))
        .map((kind) => (
          <Button key={kind} size="small" text={t(`askTo_${kind}`)} onClick={() => setAsked(kind)} />
        ))}
      {asked && (
        <Suspense>
          <HeldAssetDialog kind={asked} asset={asset} onClose={() => setAsked(undefined)} />
        </Suspense>
      )}
    </>
  );
}

export const my: MyPart = { order: 20, Tab, AssetActions };

import { Button, Menu, MenuDivider, MenuItem } from "@blueprintjs/core";
import { CaretDown, Export } from "@blueprintjs/icons";
import type { ReactElement } from "react";
import type { AssetSelection } from "../../common/assets/query.ts";
import { batchesOf } from "../../common/batches.ts";
import { exportAssetIds, exportAssets } from "../../common/export/api.ts";
import { AssetSheet, type ParameterMode } from "../../common/export/asset-sheet.ts";
import { call } from "../core/api.ts";
import { useSeesPrices } from "../core/session.ts";
import { useLanguage } from "../core/text.ts";
import { MenuPopover } from "../ui/MenuPopover.tsx";
import { useExportText } from "./text.ts";
import { useExport } from "./useExport.tsx";

const PAGE = 2000;

export function ExportAssetsButton({ selection }: { selection: AssetSelection }): ReactElement {
  const t = useExportText();
  const language = useLanguage();
  const seesPrices = useSeesPrices();
  const { start, dialog } = useExport();
  const exportAs = (mode: ParameterMode): void =>
    start(t("assetList"), async (report, signal) => {
      const all = await call(exportAssetIds, selection, { signal });
      const sheet = new AssetSheet(mode, language, seesPrices);
      let done = 0;
      for (const ids of batchesOf(all, PAGE)) {
        sheet.add(await call(exportAssets, { ids }, { signal }));
        done += ids.length;
        report(done, all.length);
      }
      return [sheet.finish(t("assetList"))];
    });
  const menu = (
    <Menu>
      <MenuDivider title={t("parameters")} />
      <MenuItem text={t("expansion")} onClick={() => exportAs("expansion")} />
      {/* One column stands for all of an asset's parameters, so it must not lack those that are amounts. */}
      {seesPrices && <MenuItem text={t("merge")} onClick={() => exportAs("merge")} />}
    </Menu>
  );
  return (
    <>
      <MenuPopover content={menu} placement="bottom-end">
        <Button icon={<Export />} endIcon={<CaretDown />} text={t("export")} />
      </MenuPopover>
      {dialog}
    </>
  );
}

import { type ReactElement, useMemo, useState } from "react";
import { assetDetails } from "../../common/assets/api.ts";
import { type Asset, listAssets } from "../../common/assets/query.ts";
import { useLookup } from "../core/queries.ts";
import { Picker, type PickerControl } from "../ui/Picker.tsx";
import { useSettled } from "../ui/settled.ts";

const MATCHES = 30;
const MAX_KEYWORD = 100;

const textOf = ({ assetCoding, assetName }: Asset): string => `${assetCoding} ${assetName}`;

interface AssetPickerProps extends PickerControl {
  value: number | null;
  onChange: (id: number | null) => void;
}

/** One asset, searched on the server. */
export function AssetPicker({ value, onChange, ...control }: AssetPickerProps): ReactElement {
  const [typed, setTyped] = useState("");
  const keyword = typed.trim().slice(0, MAX_KEYWORD);
  const isSettled = useSettled(keyword) === keyword;
  // An earlier search's answer is not kept, since Enter would take its first asset.
  const { data } = useLookup(listAssets, { keyword, length: MATCHES }, { enabled: isSettled });
  const chosen = useLookup(assetDetails, { assetId: value ?? 0 }, { enabled: value !== null }).data;
  const choices = useMemo(
    () => (data?.assets ?? []).map((asset) => ({ id: asset.id, text: textOf(asset), note: asset.StaffName })),
    [data],
  );
  return (
    <Picker
      {...control}
      chosen={value === null ? null : { id: value, text: chosen ? textOf(chosen) : "…" }}
      choices={choices}
      total={data?.filterAssetCount ?? 0}
      onQuery={setTyped}
      onChoose={onChange}
    />
  );
}

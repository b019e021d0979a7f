import type { ReactElement } from "react";
import { useAddressId } from "../../ui/address.ts";
import { AssetView } from "./AssetView.tsx";

export default function AssetPage(): ReactElement {
  const id = useAddressId();
  return <AssetView key={id} id={id} />;
}

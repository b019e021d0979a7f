import type { ReactElement } from "react";
import { useSearchParams } from "react-router-dom";
import { AssetView } from "./AssetView.tsx";

export default function AssetPage(): ReactElement {
  const id = useSearchParams()[0].get("id") ?? "0";
  return <AssetView key={id} id={id} />;
}

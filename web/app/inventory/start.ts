import { useNavigate } from "react-router-dom";
import type { AssetSelection } from "../../common/assets/query.ts";

/** Opens the dialog for a new order of these assets. */
export function useStartInventory(): (selection: AssetSelection) => void {
  const navigate = useNavigate();
  return (selection) => void navigate("/inventory/list", { state: { selection } });
}

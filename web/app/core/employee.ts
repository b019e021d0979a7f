import { type ComponentType, createContext, use } from "react";
import type { Me, MyAsset } from "../../common/my/assets.ts";

export const MeContext = createContext<Me | null>(null);

/** For a screen whose access is `employee`. It may have no login, so `useSession` is not for it. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("This belongs on the employee's pages.");
  return me;
}

/** What a feature adds to the employee's pages. It is `my` in the feature's my.tsx, which imports nothing heavy. */
export interface MyPart {
  readonly order: number;
  /** A `MyTab`, or nothing. */
  readonly Tab?: ComponentType;
  /** Buttons on the card of an asset that she holds. */
  readonly AssetActions?: ComponentType<{ asset: MyAsset }>;
}

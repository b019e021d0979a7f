import { linkErrors } from "../../../common/organization/personal-links.ts";
import type { Scope } from "../../platform/scope/scope.ts";

/** The id of the staff member who is calling, by her link or by her login. */
export function personOf({ actor }: Scope): number {
  if (actor.staffId === null) throw linkErrors.noPerson();
  return actor.staffId;
}

export function requireMyAssets({ actor }: Scope): void {
  if (!actor.settings.myAssets) throw linkErrors.myAssetsOff();
}

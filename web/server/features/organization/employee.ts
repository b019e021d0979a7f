import { linkErrors } from "../../../common/organization/personal-links.ts";
import type { Scope } from "../../platform/scope/scope.ts";

/** The id of the staff member who is calling, by her link or by her login. */
export function personOf({ actor }: Scope): number {
  if (actor.staffId === null) throw linkErrors.noPerson();
  return actor.staffId;
}

/** A login may go by another name than its person. */
export async function nameOfPerson(scope: Scope): Promise<string> {
  return (await scope.select("staff").select("name").where("id", "=", personOf(scope)).executeTakeFirstOrThrow()).name;
}

export function requireMyAssets({ actor }: Scope): void {
  if (!actor.settings.myAssets) throw linkErrors.myAssetsOff();
}

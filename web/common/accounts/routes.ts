import { type Access, allows, Permission, type Rights } from "../api/permissions.ts";

/** The main screens, for a program that builds its own menu from the login result. */
export const MAIN_SCREENS: Record<string, Access> = {
  "/dashboard": "user",
  "/asset/list": "user",
  "/asset/info": [Permission.addAsset, Permission.editAsset],
  "/asset/import": [Permission.addAsset],
  "/asset/classify": [Permission.classifications],
  "/asset/business": "user",
  "/inventory/list": "user",
  "/organization/organization-list": [Permission.organization],
  "/permission/role-list": "admin",
  "/permission/sub-users": [Permission.organization],
  "/template/public": "user",
  "/template/private": [Permission.designLabels],
  "/uesr/information": "user",
  "/uesr/consultation": "user",
};

export function routesFor(rights: Rights): string[] {
  return Object.entries(MAIN_SCREENS).flatMap(([path, access]) => (allows(rights, access) ? path : []));
}

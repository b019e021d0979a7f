/** A permission's flag is also its id; its group is the hundreds. */
export const Permission = {
  addAsset: 101,
  editAsset: 102,
  deleteAsset: 103,
  alter: 104,
  receive: 105,
  borrow: 106,
  maintain: 107,
  scrap: 108,
  seePrices: 109,
  exportData: 110,
  keepBooks: 111,
  reopenBooks: 112,
  inventory: 201,
  classifications: 301,
  organization: 302,
  designLabels: 401,
  printLabels: 402,
} as const;
export type Permission = (typeof Permission)[keyof typeof Permission];

export const ALL_PERMISSIONS: readonly Permission[] = Object.values(Permission);

/**
 * Who may make a call or open a screen: anyone, any logged-in user or holder of a personal link (`employee`), any
 * logged-in user, the admin, or a holder of any listed permission.
 */
export type Access = "public" | "employee" | "user" | "admin" | readonly Permission[];

export interface Rights {
  readonly isAdmin: boolean;
  readonly permissions: readonly number[];
  /** She has a personal link, and no login. */
  readonly byLink?: true;
}

export function allows(rights: Rights, access: Access): boolean {
  if (access === "public" || access === "employee") return true;
  if (rights.byLink) return false;
  if (rights.isAdmin || access === "user") return true;
  return access !== "admin" && access.some((permission) => rights.permissions.includes(permission));
}

export function seesPrices(rights: Rights): boolean {
  return allows(rights, [Permission.seePrices]);
}

/** Which assets a sub-user sees. A department includes those below it. */
export const AssetScope = { all: 0, ownDepartment: 1, custom: 2 } as const;
export type AssetScope = (typeof AssetScope)[keyof typeof AssetScope];

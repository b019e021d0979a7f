import { Permission } from "../../../../web/common/api/permissions.ts";
import * as api from "../../../../web/common/roles/api.ts";
import { ANYONE, rule } from "../rule.ts";

const readers = { needs: [Permission.organization], outsider: "allowed" };
const newRole = ({ admin, shared }) => admin.call(api.saveRole, { roleName: shared("role"), permissionIds: [] });

export const rules = [
  rule(api.listRoles, { ...readers, stranger: "blind", input: newRole }),
  rule(api.readRole, { ...readers, input: async (world) => ({ roleId: (await newRole(world)).id }) }),
  rule(api.saveRole, {
    needs: "admin",
    input: async (world) => ({ ...(await newRole(world)), roleName: world.unique(), permissionIds: "101*****102" }),
  }),
  rule(api.deleteRole, { needs: "admin", input: newRole }),
  rule(api.listPermissions, { needs: "user", ...ANYONE }),
  rule(api.readPermission, { needs: "user", ...ANYONE, input: () => ({ permissionId: Permission.scrap }) }),
];
